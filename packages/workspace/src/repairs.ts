import { groupBy, type Category, type Edit, type Repair, type Sources } from '@stably/contracts';
import { applyEdits } from '@stably/syntax';
import { createPatch, OMIT_HEADERS } from 'diff';
import { standingsIn } from './made-edits';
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
  const standings = standingsIn(text, edits, hash);
  return !!standings && [...standings.values()].every(({ made }) => made);
}

/** A unified diff that `git apply` takes at the workspace root. */
export function diffOf(sources: Sources, edits: Edit[]): string {
  const options = { context: 3, headerOptions: OMIT_HEADERS };
  return [...groupBy(edits, (edit) => edit.file)]
    .map(([file, own]) => {
      const before = sources.read(file) ?? '';
      const after = applyEdits(before, own);
      if (after === before) return '';
      // The library's own header spells every letter beyond ASCII in octal.
      return `--- a/${file}\n+++ b/${file}\n${createPatch(file, before, after, undefined, undefined, options)}`;
    })
    .join('');
}
