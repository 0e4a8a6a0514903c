import { diffArrays } from 'diff';

/** Past this many edits, a file is one run. */
const MOST_EDITS = 2000;

/** The lines `[start, end)` of a text, which stand where the earlier text had `old`. */
export interface LineRun {
  start: number;
  end: number;
  old: string[];
}

export function linesOf(text: string): string[] {
  return text.replace(/^\uFEFF/, '').split(/\r?\n/);
}

export function runsBetween(before: string[], after: string[]): LineRun[] {
  const changes = diffArrays(before, after, { maxEditLength: MOST_EDITS });
  if (!changes) return [{ start: 0, end: after.length, old: before }];
  const runs: LineRun[] = [];
  let at = 0;
  for (const { added, removed, value } of changes) {
    const start = at;
    if (!removed) at += value.length;
    if (!added && !removed) continue;
    const last = runs.at(-1);
    const old = removed ? value : [];
    if (last?.end === start) Object.assign(last, { end: at, old: [...last.old, ...old] });
    else runs.push({ start, end: at, old });
  }
  return runs;
}
