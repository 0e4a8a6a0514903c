import { unique, type Edit } from '@stably/contracts';

/** Whether two edits cannot both be made. Equal edits can: they are made once. */
export function collide(a: Edit, b: Edit): boolean {
  if (a.file !== b.file || (a.start === b.start && a.end === b.end && a.text === b.text)) return false;
  return a.start < b.end && b.start < a.end;
}

function inOrder(edits: readonly Edit[]): Edit[] {
  return unique(edits, ({ start, end, text }) => `${start}:${end}:${text}`).sort(
    (a, b) => a.start - b.start || a.end - b.end,
  );
}

/** Makes one file's edits. Insertions at one offset keep the order in which they are given. */
export function applyEdits(text: string, edits: readonly Edit[]): string {
  let result = '';
  let done = 0;
  for (const edit of inOrder(edits)) {
    if (edit.start < done || edit.end < edit.start || edit.end > text.length) {
      throw new RangeError(`An edit of ${edit.file} at ${edit.start} overlaps another or leaves the file`);
    }
    result += text.slice(done, edit.start) + edit.text;
    done = edit.end;
  }
  return result + text.slice(done);
}

/** Where an offset of the original text is after the edits. */
export function offsetAfter(offset: number, edits: readonly Edit[]): number {
  return inOrder(edits)
    .filter((edit) => edit.end <= offset)
    .reduce((moved, edit) => moved + edit.text.length - (edit.end - edit.start), offset);
}

/** Where an offset of the edited text was before. One inside new text gives the start of its edit. */
export function offsetBefore(offset: number, edits: readonly Edit[]): number {
  let shift = 0;
  for (const edit of inOrder(edits)) {
    if (offset < edit.start + shift) break;
    if (offset < edit.start + shift + edit.text.length) return edit.start;
    shift += edit.text.length - (edit.end - edit.start);
  }
  return offset - shift;
}
