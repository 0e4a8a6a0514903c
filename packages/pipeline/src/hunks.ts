import { unique, type Evidence } from '@stably/contracts';
import { readBaseline } from '@stably/workspace';
import { structuredPatch } from 'diff';
import type { Context } from './job';

const CONTEXT = 2;
const MOST_EDITS = 2000;
/** A longer hunk is cut down to the lines around the one that the evidence names. */
const LONGEST = 24;

type Hunk = ReturnType<typeof structuredPatch>['hunks'][number];

/** The change at a line of the new text, or of the old one. */
export function hunkAt(before: string, after: string, line: number, isOld: boolean): string | undefined {
  const options = { context: CONTEXT, maxEditLength: MOST_EDITS, stripTrailingCr: true };
  const hunk = structuredPatch('', '', before, after, '', '', options)?.hunks.find((one) => {
    const [start, length] = isOld ? [one.oldStart, one.oldLines] : [one.newStart, one.newLines];
    return start <= line && line < start + Math.max(length, 1);
  });
  return hunk && around(hunk, line, isOld);
}

/** How many of the lines beside a change are shown with it. */
function contextIn(signs: string[]): number {
  return [...signs.slice(0, CONTEXT), ''].findIndex((sign) => sign !== ' ');
}

function around({ oldStart, newStart, lines: all }: Hunk, line: number, isOld: boolean): string {
  const lines = all.filter((text) => !text.startsWith('\\'));
  const count = (some: string[], without: string): number =>
    some.filter((text) => text[0] !== without).length;
  let next = isOld ? oldStart : newStart;
  const at = lines.findIndex((text) => text[0] !== (isOld ? '+' : '-') && next++ === line);
  // Changes that are close together share a hunk, but only the nearest is meant.
  const signs = lines.map((text) => text[0]).join('');
  const [first = 0, end = 0] = [...signs.matchAll(/[-+]+/g)]
    .map(({ 0: run, index }) => ({ index, after: index + run.length }))
    .toSorted((a, b) => Math.max(a.index - at, at + 1 - a.after) - Math.max(b.index - at, at + 1 - b.after))
    .flatMap(({ index, after }) => [
      index - contextIn([...signs.slice(0, index)].reverse()),
      after + contextIn([...signs.slice(after)]),
    ]);
  const from = Math.max(Math.min(at - LONGEST / 2, end - LONGEST), first);
  const [skipped, shown] = [lines.slice(0, from), lines.slice(from, Math.min(from + LONGEST, end))];
  const range = (start: number, without: string): string =>
    `${start + count(skipped, without)},${count(shown, without)}`;
  return [`@@ -${range(oldStart, '+')} +${range(newStart, '-')} @@`, ...shown].join('\n');
}

/** Finds the change that a piece of evidence names. `states` are the commits at which the tests may have passed. */
export function hunkFinder(
  { repository, sources, redactor, root, project }: Context,
  states: string[],
): (evidence: Evidence) => string | undefined {
  const green = readBaseline(root, project)?.commit;
  const texts = new Map<string, string | undefined>();
  // Redacted before it is cut: half of a secret would escape. If that moves lines, no hunk can be trusted.
  const textAt = (commit: string | undefined, file: string): string | undefined => {
    const key = `${commit}:${file}`;
    if (!texts.has(key)) {
      const text = (commit ? repository.read(commit, [file])[0] : sources.read(file))?.replace(/^\uFEFF/, '');
      const redacted = text && redactor.text(text);
      texts.set(key, redacted?.split('\n').length === text?.split('\n').length ? redacted : undefined);
    }
    return texts.get(key);
  };

  return ({ kind, summary, file, line, commit }) => {
    if ((kind !== 'diff' && kind !== 'removal') || !file || !line || textAt(undefined, file) === undefined)
      return undefined;
    const spans = commit
      ? [[`${commit}^`], [`${commit}^`, commit]]
      : unique([repository.head, ...states, ...(green ? [green] : [])]).map((state) => [state]);
    const hunks = spans.flatMap(([from, to]) => {
      const [before, after] = [textAt(from, file), textAt(to, file)];
      return (before && after && hunkAt(before, after, line, kind === 'removal')) || [];
    });
    // Evidence does not say which two states it compared, but it quotes the change.
    const words = unique(summary.match(/[\p{L}\p{N}]+/gu) ?? []);
    const fit = (hunk: string): number => {
      const changed = new Set(
        hunk
          .match(/^[-+].*/gm)
          ?.join(' ')
          .match(/[\p{L}\p{N}]+/gu),
      );
      return words.filter((word) => changed.has(word)).length;
    };
    return hunks.toSorted((a, b) => fit(b) - fit(a))[0];
  };
}
