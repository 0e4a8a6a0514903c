import { compareSources } from '@stably/changes';
import { escapeRegExp, HOLE, type Edit, type Rename } from '@stably/contracts';
import { applyEdits } from '@stably/syntax';
import type { Revision } from './commit-trail';
import { linesOf, runsBetween, type LineRun } from './line-runs';

/** Puts a committed hunk back as it was before `commit`. */
export interface Revert {
  commit: string;
  edit: Edit;
  /** The first and last line that it replaces in the working tree. */
  line: number;
  lastLine: number;
  /** The same revert, line by line, where its lines pair up. */
  parts: Revert[];
}

interface Texts {
  head: string;
  working: string;
}

/** The ways to take back what happened to a file since a revision, sparing uncommitted lines and meant renames. */
export function revertsOf(
  { commit, file, before }: Revision,
  { head, working }: Texts,
  isMeant: (rename: Rename) => boolean,
): Revert[] {
  const meantBetween = (before: string, after: string): Rename[] =>
    compareSources([{ file, before, after }]).renames.filter(isMeant);
  const renames = meantBetween(before, head);
  const lines = linesOf(head);
  // In HEAD's lines, as the committed runs are.
  const uncommitted = runsBetween(linesOf(working), lines);

  const revertOf = (run: LineRun): Revert[] => {
    if (uncommitted.some((other) => touch(run, other))) return [];
    const shift = uncommitted
      .filter(({ end }) => end <= run.start)
      .reduce((sum, { start, end, old }) => sum + old.length - (end - start), 0);
    const [start, end] = [run.start + shift, run.end + shift];
    const edit = editOf(file, working, { start, end, old: run.old });
    if (renames.length > 0 && meantBetween(applyEdits(working, [edit]), working).length > 0) return [];
    return [{ commit, edit, line: start + 1, lastLine: Math.max(end, start + 1), parts: [] }];
  };

  return runsBetween(linesOf(before), lines)
    .flatMap((run) => keepingRenames(run, lines, renames))
    .flatMap((run) => {
      const pairsUp = run.old.length > 1 && run.old.length === run.end - run.start;
      const parts = (pairsUp ? run.old : []).flatMap((line, at) =>
        revertOf({ start: run.start + at, end: run.start + at + 1, old: [line] }),
      );
      const [whole] = revertOf(run);
      return whole ? [{ ...whole, parts }] : parts;
    });
}

function touch(a: LineRun, b: LineRun): boolean {
  return (a.start < b.end && b.start < a.end) || (a.start === b.start && a.end === b.end);
}

/** What is left of a run once its old lines have the new names too. */
function keepingRenames({ start, end, old }: LineRun, lines: string[], renames: Rename[]): LineRun[] {
  const now = lines.slice(start, end);
  const pieces = (text: string): string[] => text.split(HOLE).map((piece) => piece.trim());
  const swaps = renames
    .flatMap(({ before, after }) => pieces(before).map((from, at) => ({ from, to: pieces(after)[at] })))
    .flatMap(({ from, to }) => (from && to && now.some((line) => line.includes(to)) ? [{ from, to }] : []));
  const renamed = old.map((line) =>
    swaps.reduce((text, { from, to }) => {
      // Where the word is also a name in code, only the literal follows.
      const literal = new RegExp(`(?<![\\w.{(-])${escapeRegExp(from)}(?![\\w(=-])`);
      return now.includes(text) ? text : text.replace(literal, () => to);
    }, line),
  );
  return runsBetween(renamed, now).map((run) => ({ ...run, start: start + run.start, end: start + run.end }));
}

function editOf(file: string, text: string, { start, end, old }: LineRun): Edit {
  const breaks = [...text.matchAll(/\r?\n/g)];
  const newline = (breaks[start] ?? breaks.at(-1))?.[0] ?? '\n';
  const endOf = (line: number): number => breaks[line]?.index ?? text.length;
  const startOf = (line: number): number =>
    line === 0 ? Number(text.startsWith('\uFEFF')) : endOf(line - 1) + (breaks[line - 1]?.[0].length ?? 0);
  if (end > start && old.length > 0)
    return { file, start: startOf(start), end: endOf(end - 1), text: old.join(newline) };
  // Whole lines come and go with the break after them. The last line has only the one before it.
  return end <= breaks.length
    ? { file, start: startOf(start), end: startOf(end), text: old.map((line) => line + newline).join('') }
    : { file, start: endOf(start - 1), end: text.length, text: old.map((line) => newline + line).join('') };
}
