import { parseSync, visitorKeys, type Node, type Program } from 'oxc-parser';

export type { Node };
export type NodeOf<T extends Node['type']> = Extract<Node, { type: T }>;

export interface Module {
  file: string;
  text: string;
  program: Program;
  /** Every node, parents before their children. */
  nodes: Node[];
  comments: { value: string; start: number; end: number }[];
  /** The first syntax error, if any. */
  error?: { message: string; offset: number };
}

// A WeakMap with the millions of nodes of a large diff takes longer than parsing them.
const PARENT = Symbol('parent');
type Child = Node & { [PARENT]?: Node };

export function isScript(file: string): boolean {
  return /\.[cm]?[jt]sx?$/.test(file);
}

/** Offsets in the result index `text` as it is, BOM and CRs included. */
export function parseModule(file: string, text: string): Module {
  const lang = /\.[cm]?ts$/.test(file) ? 'ts' : 'tsx';
  const { program, comments, errors } = parseSync(file, text, { lang, preserveParens: false });
  const nodes = descendants(program);
  for (const node of nodes) for (const child of childrenOf(node) as Child[]) child[PARENT] = node;
  const error = errors[0] && { message: errors[0].message, offset: errors[0].labels[0]?.start ?? 0 };
  return { file, text, program, nodes, comments, error };
}

export function childrenOf(node: Node): Node[] {
  const fields = node as unknown as Record<string, Node | (Node | null)[] | null | undefined>;
  const children: Node[] = [];
  for (const key of visitorKeys[node.type] ?? []) {
    const field = fields[key];
    for (const child of Array.isArray(field) ? field : [field]) if (child) children.push(child);
  }
  return children;
}

/** The node and everything below it, parents first. */
export function descendants(root: Node): Node[] {
  const found: Node[] = [];
  const pending = [root];
  for (let node = pending.pop(); node; node = pending.pop()) {
    found.push(node);
    for (const child of childrenOf(node).reverse()) pending.push(child);
  }
  return found;
}

export function parentOf(node: Node): Node | undefined {
  return (node as Child)[PARENT];
}

/** Innermost first. */
export function ancestorsOf(node: Node): Node[] {
  const found: Node[] = [];
  for (let parent = parentOf(node); parent; parent = parentOf(parent)) found.push(parent);
  return found;
}

export function sourceOf(module: Module, node: Node): string {
  return module.text.slice(node.start, node.end);
}

/** The expression without type assertions, `!` and optional chaining. */
export function unwrap(node: Node): Node {
  switch (node.type) {
    case 'TSAsExpression':
    case 'TSSatisfiesExpression':
    case 'TSNonNullExpression':
    case 'TSTypeAssertion':
    case 'ChainExpression':
      return unwrap(node.expression);
    default:
      return node;
  }
}

/** `b` for `a.b(…)` and for `b(…)`. */
export function calleeName(node: Node): string | undefined {
  if (node.type !== 'CallExpression' && node.type !== 'NewExpression') return undefined;
  const callee = unwrap(node.callee);
  const name = callee.type === 'MemberExpression' && !callee.computed ? callee.property : callee;
  return name.type === 'Identifier' ? name.name : undefined;
}

/** `a` for `a.b(…)`. */
export function receiverOf(node: Node): Node | undefined {
  const callee = node.type === 'CallExpression' ? unwrap(node.callee) : undefined;
  return callee?.type === 'MemberExpression' ? unwrap(callee.object) : undefined;
}

export function isFunction(node: Node): boolean {
  return ['ArrowFunctionExpression', 'FunctionExpression', 'FunctionDeclaration'].includes(node.type);
}
