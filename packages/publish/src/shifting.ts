import type { Edit } from '@stably/contracts';
import { collide, offsetAfter } from '@stably/syntax';
import { diffLines } from 'diff';

function isSame(a: Edit, b: Edit): boolean {
  return a.start === b.start && a.end === b.end && a.text === b.text;
}

/** What is left to do of `edits` once `made` are made in the same text. Undefined where they collide. */
export function shifted(edits: Edit[], made: Edit[]): Edit[] | undefined {
  if (edits.some((edit) => made.some((other) => collide(edit, other)))) return undefined;
  return edits
    .filter((edit) => !made.some((other) => isSame(edit, other)))
    .map((edit) => {
      const start = offsetAfter(edit.start, made);
      return { ...edit, start, end: start + edit.end - edit.start };
    });
}

/** The edits of whole lines that turn one text into another. */
export function lineEdits(file: string, from: string, to: string): Edit[] {
  const edits: Edit[] = [];
  let at = 0;
  for (const { value, added, removed } of diffLines(from, to)) {
    const start = at;
    if (!added) at += value.length;
    const last = edits.at(-1);
    if (added && last?.end === start) last.text += value;
    else if (added || removed) edits.push({ file, start, end: at, text: added ? value : '' });
  }
  return edits;
}

export function withLf(text: string): string {
  return text.replaceAll('\r\n', '\n');
}

/** An edit of a file that git checked out with CRLF, as an edit of its blob. */
export function inBlob(edit: Edit, checkedOut: string): Edit {
  const place = (at: number): number => at - (checkedOut.slice(0, at).match(/\r/g)?.length ?? 0);
  return { ...edit, start: place(edit.start), end: place(edit.end), text: withLf(edit.text) };
}
