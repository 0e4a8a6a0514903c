import { groupBy, unique, type Category, type Edit, type Repair, type Sources } from '@stably/contracts';
import { applyEdits } from '@stably/syntax';
import { createTwoFilesPatch, FILE_HEADERS_ONLY } from 'diff';
import { hashText } from './sources';

/** An edit with the text that it replaces, where that is known. */
export type ReversibleEdit = Edit & { replaced?: string };

/** Records edits with what the applier needs to know about the text that they were made against. */
export function repairOf(sources: Sources, issue: string, category: Category, edits: Edit[]): Repair {
  const textOf = (file: string): string => sources.read(file) ?? '';
  return {
    issue,
    category,
    edits,
    hashes: Object.fromEntries(edits.map(({ file }) => [file, hashText(textOf(file))])),
    replaced: edits.map(({ file, start, end }) => textOf(file).slice(start, end)),
  };
}

/** Whether `text` is exactly what the edits make of the text that has this hash. */
export function isResultOf(text: string, edits: ReversibleEdit[], hash: string): boolean {
  const ordered = unique(edits, (edit) => `${edit.start}:${edit.end}:${edit.text}`).sort(
    (a, b) => a.start - b.start || a.end - b.end,
  );
  let original = '';
  let done = 0;
  for (const edit of ordered) {
    const start = done + edit.start - original.length;
    if (edit.replaced === undefined || start < done || !text.startsWith(edit.text, start)) return false;
    original += text.slice(done, start) + edit.replaced;
    done = start + edit.text.length;
  }
  return hashText(original + text.slice(done)) === hash;
}

/** A unified diff that `git apply` takes at the workspace root. */
export function diffOf(sources: Sources, edits: Edit[]): string {
  const options = { context: 3, headerOptions: FILE_HEADERS_ONLY };
  return [...groupBy(edits, (edit) => edit.file)]
    .map(([file, own]) => {
      const before = sources.read(file) ?? '';
      const after = applyEdits(before, own);
      if (after === before) return '';
      return createTwoFilesPatch(`a/${file}`, `b/${file}`, before, after, undefined, undefined, options);
    })
    .join('');
}
