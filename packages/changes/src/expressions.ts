import { collapse, HOLE, memoize } from '@stably/contracts';
import { calleeName, childrenOf, sourceOf, unwrap, type Module, type Node } from '@stably/syntax';
import { canonical } from './code';
import { lineFinder, type Draft, type Expression, type Lines, type Literal, type Token } from './reading';

export interface Script {
  module: Module;
  lineAt: (offset: number) => number;
  codeOf: (node: Node) => string;
  /** Strings that already belong to an element or to a longer string. */
  taken: Set<Node>;
  /** The control flow of templates in strings. */
  blocks: Token[];
  /** The outermost markup in a node. */
  markupIn: (node: Node) => { node: Node; drafts: Draft[] }[];
}

export function scriptOf(
  module: Module,
  firstLine: number,
  markupIn: (script: Script, node: Node) => ReturnType<Script['markupIn']>,
): Script {
  const script: Script = {
    module,
    lineAt: lineFinder(module.text, firstLine),
    codeOf: memoize((node) => canonical(sourceOf(module, node))),
    taken: new Set(),
    blocks: [],
    markupIn: (node) => markupIn(script, node),
  };
  return script;
}

export function linesOf(script: Script, node: Node): Lines {
  return { line: script.lineAt(node.start), endLine: script.lineAt(node.end) };
}

export function stringValue(node: Node): string | undefined {
  if (node.type === 'Literal') return typeof node.value === 'string' ? node.value : undefined;
  if (node.type !== 'TemplateLiteral' || node.expressions.length > 0) return undefined;
  return node.quasis[0]?.value.cooked ?? undefined;
}

export function keyName(key: Node): string {
  return key.type === 'Identifier' ? key.name : key.type === 'Literal' ? String(key.value) : '';
}

/** The pieces of a string, a template or a concatenation, or undefined for any other node. */
export function piecesOf(wrapped: Node): (string | Node)[] | undefined {
  const node = unwrap(wrapped);
  const value = stringValue(node);
  if (value !== undefined) return [value];
  if (node.type === 'TemplateLiteral') {
    return node.quasis.flatMap(({ value: { cooked, raw } }, at) => [
      cooked ?? raw,
      ...node.expressions.slice(at, at + 1),
    ]);
  }
  if (node.type === 'TaggedTemplateExpression') return piecesOf(node.quasi);
  if (node.type !== 'BinaryExpression' || node.operator !== '+') return undefined;
  const [left, right] = [piecesOf(node.left), piecesOf(node.right)];
  return left || right ? [...(left ?? [node.left]), ...(right ?? [node.right])] : undefined;
}

/** Marks a string and the strings that it is joined from. */
export function take(script: Script, node: Node): void {
  script.taken.add(node);
  const isJoined = node.type !== 'TemplateLiteral';
  if (isJoined) for (const child of childrenOf(node)) if (piecesOf(child)) take(script, child);
}

/** The condition that leads from a node to its child. */
export function guardOf(script: Script, parent: Node, child: Node): string {
  if ((parent.type === 'ConditionalExpression' || parent.type === 'IfStatement') && child !== parent.test) {
    return `${script.codeOf(parent.test)} ${child === parent.consequent ? '?' : ':'} `;
  }
  if (parent.type === 'LogicalExpression' && child === parent.right) {
    return `${script.codeOf(parent.left)} ${parent.operator === '&&' ? '?' : ':'} `;
  }
  if (parent.type === 'SwitchCase' && child !== parent.test) {
    return `case ${parent.test ? script.codeOf(parent.test) : ''} `;
  }
  return '';
}

function branchesOf(node: Node): Node[] {
  if (node.type === 'ConditionalExpression') return [node.consequent, node.alternate];
  return node.type === 'LogicalExpression' ? [node.right] : [];
}

function shapeOf(script: Script, wrapped: Node): string {
  const node = unwrap(wrapped);
  const pieces = piecesOf(node);
  if (pieces)
    return pieces.map((piece) => (typeof piece === 'string' ? '' : shapeOf(script, piece))).join('');
  const branches = branchesOf(node);
  if (branches.length === 0) return script.codeOf(node);
  return branches.map((branch) => guardOf(script, node, branch) + shapeOf(script, branch)).join(' ');
}

function literalsOf(script: Script, wrapped: Node, guard: string): Literal[] {
  const node = unwrap(wrapped);
  if (script.taken.has(node)) return [];
  const pieces = piecesOf(node);
  if (!pieces) {
    return branchesOf(node).flatMap((branch) =>
      literalsOf(script, branch, guard + guardOf(script, node, branch)),
    );
  }
  take(script, node);
  const inner = pieces.filter((piece) => typeof piece !== 'string');
  const text = collapse(pieces.map((piece) => (typeof piece === 'string' ? piece : HOLE)).join(''));
  return [
    { text, holes: inner.map((hole) => shapeOf(script, hole)), guard, line: script.lineAt(node.start) },
    ...inner.flatMap((hole) => literalsOf(script, hole, guard)),
  ];
}

function classesOf(script: Script, wrapped: Node, guard: string): Literal[] {
  const node = unwrap(wrapped);
  const within = (children: Node[]): Literal[] =>
    children.flatMap((child) => classesOf(script, child, guard + guardOf(script, node, child)));
  const named = (text: string, when = ''): Literal[] => [
    { text, holes: [], guard: guard + when, line: script.lineAt(node.start) },
  ];
  const pieces = piecesOf(node);
  if (pieces) {
    take(script, node);
    const text = pieces.map((piece) => (typeof piece === 'string' ? piece : HOLE)).join('');
    return [...named(text), ...within(pieces.filter((piece) => typeof piece !== 'string'))];
  }
  switch (node.type) {
    case 'MemberExpression':
      if (!/(styles?|classes|css|^s)$/i.test(script.codeOf(node.object))) return [];
      return node.computed ? within([node.property]) : named(keyName(node.property));
    case 'CallExpression':
      return ['join', 'filter', 'trim'].includes(calleeName(node) ?? '')
        ? within(childrenOf(node.callee).slice(0, 1))
        : within(node.arguments);
    case 'ArrayExpression':
    case 'ObjectExpression':
      return within(childrenOf(node));
    case 'Property':
      return node.computed ? within([node.key]) : named(keyName(node.key), script.codeOf(node.value));
    default:
      return within(branchesOf(node));
  }
}

/** `slot` is the attribute that the expression fills, if any. */
export function expressionOf(script: Script, node: Node, slot = ''): Expression {
  const markup = script.markupIn(node);
  const { text } = script.module;
  const gaps = [...markup.map((found) => found.node), { start: node.end }].map((next, at) =>
    text.slice(markup[at - 1]?.node.end ?? node.start, next.start),
  );
  const code = canonical(gaps.join('<>'));
  return {
    source: sourceOf(script.module, node),
    code,
    shape: markup.length > 0 || slot === 'class' ? '' : shapeOf(script, node),
    literals: (slot === 'class' ? classesOf : literalsOf)(script, node, ''),
    nested: markup.flatMap((found) => found.drafts),
    ...linesOf(script, node),
  };
}
