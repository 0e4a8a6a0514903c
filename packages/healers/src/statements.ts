import type { Edit, Site } from '@stably/contracts';
import {
  ancestorsOf,
  calleeName,
  descendants,
  isFunction,
  parentOf,
  receiverOf,
  sourceOf,
  unwrap,
  type Module,
  type Node,
  type NodeOf,
} from '@stably/syntax';
import type { Tracer } from './tracing';

/** A call of the test, in a statement beside which another can be awaited. */
export interface Spot {
  module: Module;
  call: NodeOf<'CallExpression'>;
  statement: Node;
  owner: Node;
}

export function spotAt(tracer: Tracer, site: Site): Spot | undefined {
  const found = tracer.callAt(site);
  const around = found ? ancestorsOf(found.call) : [];
  const owner = around.find(isFunction);
  const statement = around.find((node) => parentOf(node)?.type === 'BlockStatement');
  if (!found || !owner || !statement || around.indexOf(statement) > around.indexOf(owner)) return undefined;
  return 'async' in owner && owner.async ? { ...found, statement, owner } : undefined;
}

/** The locator or page that a call acts on or makes a claim about. */
export function subjectOf(call: Node): Node | undefined {
  let receiver = receiverOf(call);
  while (receiver?.type === 'MemberExpression' && calleeName(unwrap(receiver.object)))
    receiver = unwrap(receiver.object);
  const asserts = receiver?.type === 'CallExpression' && /^(expect|soft)$/.test(calleeName(receiver) ?? '');
  return asserts && receiver?.type === 'CallExpression' ? receiver.arguments[0] : receiverOf(call);
}

/** An expression for the page, valid at the spot. `innermost` says that its call is Playwright's own. */
export function pageAt({ module, call, owner }: Spot, innermost: boolean): string | undefined {
  const subject = subjectOf(call);
  let root = subject;
  while (root && receiverOf(root)) root = receiverOf(root);
  if (innermost && root && /(^|\.)_?(page|popup)\d?$/i.test(sourceOf(module, root)))
    return sourceOf(module, root);
  const functions = [owner, ...ancestorsOf(owner).filter(isFunction)];
  const parameters = functions
    .flatMap((node) => ('params' in node ? (node.params as Node[]) : []))
    .flatMap(descendants);
  if (parameters.some((node) => node.type === 'Identifier' && node.name === 'page')) return 'page';
  const type = ancestorsOf(owner).find((node) => node.type === 'ClassBody');
  if (type && /\bthis\.page\b/.test(sourceOf(module, type))) return 'this.page';
  return innermost && subject && calleeName(call) !== 'goto'
    ? `${sourceOf(module, subject)}.page()`
    : undefined;
}

function layoutOf({ text }: Module, statement: Node): { indent: string; newline: string; end: string } {
  const lineStart = text.lastIndexOf('\n', statement.start) + 1;
  return {
    indent: /^[ \t]*/.exec(text.slice(lineStart))?.[0] ?? '',
    newline: text.includes('\r\n') ? '\r\n' : '\n',
    end: text[statement.end - 1] === ';' ? ';' : '',
  };
}

/** Lines of code beside a statement, in the file's style. A `;` at the end of a line is kept only where the file has them. */
export function beside(module: Module, statement: Node, side: 'before' | 'after', ...lines: string[]): Edit {
  const { indent, newline, end } = layoutOf(module, statement);
  const unit = /^\t/m.test(module.text) ? '\t' : (/^ +(?=[^ *])/m.exec(module.text)?.[0] ?? '  ');
  const styled = lines.map((line) => line.replace(/^\t/, unit).replace(/;$/, end));
  if (side === 'before') {
    const text = styled
      .map((line, index) => `${line}${newline}${styled[index + 1] === '' ? '' : indent}`)
      .join('');
    return { file: module.file, start: statement.start, end: statement.start, text };
  }
  // After any comment that ends the statement's line.
  const at = statement.end + (/^[ \t]*\/\/[^\r\n]*/.exec(module.text.slice(statement.end))?.[0].length ?? 0);
  return {
    file: module.file,
    start: at,
    end: at,
    text: styled.map((line) => `${newline}${indent}${line}`).join(''),
  };
}

export function without(module: Module, statement: Node): Edit {
  const lead =
    /[ \t]*$/.exec(
      module.text.slice(module.text.lastIndexOf('\n', statement.start) + 1, statement.start),
    )?.[0] ?? '';
  const rest = /^[ \t]*(\/\/.*)?\r?\n/.exec(module.text.slice(statement.end))?.[0];
  return {
    file: module.file,
    start: statement.start - (rest ? lead.length : 0),
    end: statement.end + (rest?.length ?? 0),
    text: '',
  };
}
