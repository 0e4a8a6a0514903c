import type { Edit } from '@stably/contracts';
import { ancestorsOf, isFunction, parentOf, type Module, type Node } from '@stably/syntax';

const ENDS_WITH_STOP = /^(Expression|Return|Throw)Statement$|^(Variable|Import)Declaration$/;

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

function leadOf(text: string, offset: number): string {
  return text.slice(text.lastIndexOf('\n', offset - 1) + 1, offset);
}

/** How a new statement ends, and what parts it from the next, in the manner of this one. */
export function mannerOf({ text, nodes }: Module, statement: Node): { stop: string; newline: string } {
  const model = [statement, ...nodes].find(
    (node) => ENDS_WITH_STOP.test(node.type) && !parentOf(node)?.type.startsWith('For'),
  );
  // Without a semicolon, a line that opens with a bracket would continue the new one.
  const stops = (model && text[model.end - 1] === ';') || /[([`]/.test(text.charAt(statement.start));
  return {
    stop: stops ? ';' : '',
    newline: `${text.includes('\r\n') ? '\r\n' : '\n'}${/^[ \t]*/.exec(leadOf(text, statement.start))?.[0]}`,
  };
}

/** Where a statement starts, with the comments on the lines just above it. */
function topOf({ text, comments }: Module, statement: Node): number {
  return comments.reduceRight((top, { start, end }) => {
    const touches = end <= top && /^[^\S\n]*\n?[^\S\n]*$/.test(text.slice(end, top));
    return touches && leadOf(text, start).trim() === '' ? start : top;
  }, statement.start);
}

/** Lines of code beside a statement and its comments. A leading tab and a final `;` take the file's style. */
export function beside(module: Module, statement: Node, side: 'before' | 'after', ...lines: string[]): Edit {
  const { file, text } = module;
  const { stop, newline } = mannerOf(module, statement);
  const unit = /^(\t| +)(?=[^\s*])/m.exec(text)?.[0] ?? '  ';
  const styled = lines.map((line) => line.replace(/^\t/, unit).replace(/;$/, stop));
  const trailing = /^([ \t]*(\/\/.*|\/\*.*?\*\/))*/.exec(text.slice(statement.end))?.[0] ?? '';
  const at = side === 'before' ? topOf(module, statement) : statement.end + trailing.length;
  const parts = side === 'before' ? [...styled, ''] : ['', ...styled];
  return { file, start: at, end: at, text: parts.join(newline).replace(/(?<=\n)[ \t]+(?=\r?\n)/g, '') };
}

/** Takes the statement's line too, where nothing else is on it. */
export function removal({ file, text }: Module, { start, end }: Node): Edit {
  const lead = leadOf(text, start);
  const [, spaces = '', newline] = /^([ \t]*)(\r?\n)?/.exec(text.slice(end)) ?? [];
  if (!newline) return { file, start, end: end + spaces.length, text: '' };
  const indent = /[ \t]*$/.exec(lead)?.[0] ?? '';
  const rest = lead.trim() === '' ? spaces + newline : spaces;
  return { file, start: start - indent.length, end: end + rest.length, text: '' };
}
