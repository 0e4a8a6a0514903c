import { unique, type Edit } from '@stably/contracts';
import type { ReversibleEdit } from './repairs';
import { hashText } from './sources';

/** Whether an edit is in a text, and the edit of that text which would make or undo it. */
export interface Standing {
  made: boolean;
  toggle: Edit;
}

export function keyOfEdit({ start, end, text }: Edit): string {
  return `${start}:${end}:${text}`;
}

/** Which of the edits turned the text that has this hash into `text`, by `keyOfEdit`. Undefined where something else had a part. */
export function standingsIn(
  text: string,
  edits: ReversibleEdit[],
  hash: string,
): Map<string, Standing> | undefined {
  const standings = new Map<string, Standing>();
  let original = '';
  let done = 0;
  for (const edit of unique(edits, keyOfEdit).sort((a, b) => a.start - b.start || a.end - b.end)) {
    const start = done + edit.start - original.length;
    const { replaced } = edit;
    if (replaced === undefined || start < done) return undefined;
    // One may begin with the other, and then the longer one is there.
    const [longer = '', shorter = ''] = [edit.text, replaced].sort((a, b) => b.length - a.length);
    const there = text.startsWith(longer, start) ? longer : shorter;
    if (!text.startsWith(there, start)) return undefined;
    const made = there === edit.text;
    original += text.slice(done, start) + replaced;
    done = start + there.length;
    standings.set(keyOfEdit(edit), {
      made,
      toggle: { file: edit.file, start, end: done, text: made ? replaced : edit.text },
    });
  }
  return hashText(original + text.slice(done)) === hash ? standings : undefined;
}
