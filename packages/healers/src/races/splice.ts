import type { Edit } from '@stably/contracts';
import { ancestorsOf, applyEdits, isFunction, parentOf, type Module, type Node } from '@stably/syntax';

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
export function splice({ file, text }: Module, range: Range, pieces: Piece[], earlier: Edit[] = []): Edit[] {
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
    } else {
      const within = earlier
        .filter((edit) => edit.file === file && piece.start <= edit.start && edit.end <= piece.end)
        .map((edit) => ({ ...edit, start: edit.start - piece.start, end: edit.end - piece.start }));
      gap.text += applyEdits(text.slice(piece.start, piece.end), within);
    }
  }
  close(range.end);
  return edits;
}

export function pointAt(offset: number): Range {
  return { start: offset, end: offset };
}

/** Takes the statement's line too, where nothing else is on it. */
export function removal({ file, text }: Module, { start, end }: Node): Edit {
  const lineStart = text.lastIndexOf('\n', start) + 1;
  const [rest = ''] = /^[ \t]*(\r?\n)?/.exec(text.slice(end)) ?? [];
  const alone = rest.endsWith('\n') && text.slice(lineStart, start).trim() === '';
  return {
    file,
    start: alone ? lineStart : start,
    end: end + (alone ? rest : rest.replace(/\r?\n/, '')).length,
    text: '',
  };
}

/** How a new statement ends, and what parts it from the next, in the manner of this one. */
export function mannerOf({ text }: Module, { start, end }: Node): { stop: string; newline: string } {
  const lead = text.slice(text.lastIndexOf('\n', start) + 1, start);
  return {
    stop: text[end - 1] === ';' ? ';' : '',
    newline: `${text.includes('\r\n') ? '\r\n' : '\n'}${/^[ \t]*/.exec(lead)?.[0]}`,
  };
}

/** The innermost statement of a block that holds the node, in the node's own function. */
export function statementOf(node: Node): Node | undefined {
  const found = [node, ...ancestorsOf(node)].find(
    (each) => isFunction(each) || parentOf(each)?.type === 'BlockStatement',
  );
  return found && !isFunction(found) ? found : undefined;
}

/** The statements of the same block that come first, in order. */
export function statementsBefore(statement: Node): Node[] {
  const block = parentOf(statement);
  return block?.type === 'BlockStatement' ? block.body.filter(({ end }) => end <= statement.start) : [];
}
