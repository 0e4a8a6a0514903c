import type { Edit } from '@stably/contracts';
import { applyEdits, type Module } from '@stably/syntax';

export interface Range {
  start: number;
  end: number;
}

/** New text, or text that the file already has. */
export type Piece = string | Range;

/**
 * Makes a range read as the pieces do. Pieces that can stay where they are get no edit, so that another repair may
 * still change a literal in them. Those that must be copied take the `earlier` edits along.
 */
export function splice(module: Module, range: Range, pieces: Piece[], earlier: Edit[] = []): Edit[] {
  const { file, text } = module;
  const edits: Edit[] = [];
  let gap = { start: range.start, text: '' };
  const close = (end: number): void => {
    if (text.slice(gap.start, end) !== gap.text) edits.push({ file, start: gap.start, end, text: gap.text });
  };
  for (const piece of pieces) {
    if (typeof piece === 'string') gap.text += piece;
    else if (gap.start <= piece.start && piece.end <= range.end) {
      close(piece.start);
      gap = { start: piece.end, text: '' };
    } else gap.text += copyOf(module, piece, earlier);
  }
  close(range.end);
  return edits;
}

/** The text of a range, as the `earlier` edits leave it. */
export function copyOf({ file, text }: Module, { start, end }: Range, earlier: Edit[] = []): string {
  const within = earlier
    .filter((edit) => edit.file === file && start <= edit.start && edit.end <= end)
    .map((edit) => ({ ...edit, start: edit.start - start, end: edit.end - start }));
  return applyEdits(text.slice(start, end), within);
}

export function pointAt(offset: number): Range {
  return { start: offset, end: offset };
}
