import type { Site } from '@stably/contracts';
import {
  ancestorsOf,
  isFunction,
  offsetAt,
  unwrap,
  type Module,
  type Node,
  type NodeOf,
} from '@stably/syntax';
import type { Suite } from './suite';

type Call = NodeOf<'CallExpression'>;

export interface Frame {
  module: Module;
  offset: number;
}

export function framesOf(suite: Suite, stack: readonly Site[]): Frame[] {
  return stack.flatMap((site) => {
    const module = suite.module(site.file);
    return module ? { module, offset: offsetAt(module.text, site) } : [];
  });
}

export function covers(node: Node, offset: number): boolean {
  return node.start <= offset && offset < node.end;
}

/** The nodes around a frame, innermost first. */
export function nodesAt({ module, offset }: Frame): Node[] {
  const node = module.nodes.findLast((candidate) => covers(candidate, offset));
  return node ? [node, ...ancestorsOf(node)] : [];
}

export function isStatement(node: Node): boolean {
  return /(Statement|Declaration|Definition)$/.test(node.type);
}

function nameStart(call: Call): number {
  const callee = unwrap(call.callee);
  return (callee.type === 'MemberExpression' ? callee.property : callee).start;
}

/** V8 points at a call's name or its parenthesis. An async frame points at `await`, or only at the line. */
export function callAt(frame: Frame): Call | undefined {
  const { module, offset } = frame;
  const calls = module.nodes.filter((node) => node.type === 'CallExpression');
  const named = calls.findLast(
    (call) =>
      nameStart(call) <= offset && offset < (call.arguments[0]?.start ?? call.end) && isHead(call, offset),
  );
  if (named) return named;

  const [node] = nodesAt(frame);
  const awaited = node?.type === 'AwaitExpression' ? unwrap(node.argument) : undefined;
  if (awaited?.type === 'CallExpression') return awaited;

  const between = (call: Call): string => module.text.substring(nameStart(call), offset);
  return calls
    .filter((call) => !between(call).includes('\n'))
    .sort((a, b) => between(a).length - between(b).length)[0];
}

/** The body of a function that is called where it is written is no part of that call's name. */
function isHead(call: Call, offset: number): boolean {
  return !isFunction(unwrap(call.callee)) || offset >= call.callee.end;
}
