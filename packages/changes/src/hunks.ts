import { groupBy, type Hunk } from '@stably/contracts';
import { diffArrays } from 'diff';
import type { Lines, Token } from './reading';

/** Past this many edits the diff's quadratic cost is not worth its detail, and the file is one hunk. */
const MAX_EDITS = 1500;

export interface Side {
  text: string;
  tokens: Token[];
  /** Code in markup that the other version's element does not have. */
  changedCode: Lines[];
}

interface Run {
  start: number;
  end: number;
}

function linesOf(text: string): string[] {
  return text === '' ? [] : text.replace(/\n$/, '').split('\n');
}

/** Lines that only one side has cannot match, so the diff is spared them. */
function changedRuns(before: string[], after: string[]): [Run, Run][] {
  const shared = (own: string[], other: string[]): { text: string; at: number }[] => {
    const known = new Set(other);
    return own.map((text, at) => ({ text, at })).filter(({ text }) => known.has(text));
  };
  const [old, now] = [shared(before, after), shared(after, before)];
  const changes = diffArrays(
    old.map(({ text }) => text),
    now.map(({ text }) => text),
    { maxEditLength: MAX_EDITS },
  );
  const runs: [Run, Run][] = [];
  let [oldAt, nowAt, oldStart, start] = [0, 0, 0, 0];
  const close = (oldEnd = before.length, end = after.length): void => {
    if (oldEnd > oldStart || end > start)
      runs.push([
        { start: oldStart, end: oldEnd },
        { start, end },
      ]);
    [oldStart, start] = [oldEnd + 1, end + 1];
  };
  for (const { added, removed, count } of changes ?? []) {
    if (added) nowAt += count;
    else if (removed) oldAt += count;
    else for (let left = count; left > 0; left--) close(old[oldAt++]?.at, now[nowAt++]?.at);
  }
  close();
  return runs;
}

function sideReader({ tokens, changedCode }: Side): (run: Run) => { code: string; isChanged: boolean } {
  const byLine = groupBy(tokens, ({ line }) => line);
  const changed = new Set(
    changedCode.flatMap(({ line, endLine }) =>
      Array.from({ length: endLine - line + 1 }, (_, at) => line + at),
    ),
  );
  return ({ start, end }) => {
    const lines = Array.from({ length: end - start }, (_, at) => start + at + 1);
    const codes = lines.flatMap((line) => byLine.get(line) ?? []).map(({ code }) => code);
    return { code: codes.join(' '), isChanged: lines.some((line) => changed.has(line)) };
  };
}

export function hunksOf(file: string, before: Side, after: Side): Hunk[] {
  const [oldLines, lines] = [linesOf(before.text), linesOf(after.text)];
  const [readOld, readNew] = [sideReader(before), sideReader(after)];
  const [oldCode, code] = [before, after].map(({ tokens }) => tokens.map((token) => token.code).join(' '));
  const hasOtherCode = oldCode !== code;
  return changedRuns(oldLines, lines).map(([oldRun, run]) => {
    const [old, now] = [readOld(oldRun), readNew(run)];
    return {
      file,
      line: run.start + 1,
      before: oldLines.slice(oldRun.start, oldRun.end).join('\n'),
      after: lines.slice(run.start, run.end).join('\n'),
      logic: old.isChanged || now.isChanged || (hasOtherCode && old.code !== now.code),
    };
  });
}
