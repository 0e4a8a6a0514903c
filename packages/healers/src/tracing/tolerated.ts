import { ancestorsOf, calleeName, isFunction, parentOf, receiverOf, type Node } from '@stably/syntax';
import { callAt, covers, nodesAt, type Frame } from './frames';

function rethrows(handler: Node): boolean {
  const body = 'body' in handler && !Array.isArray(handler.body) ? handler.body : undefined;
  if (typeof body !== 'object' || body?.type !== 'BlockStatement') return false;
  const last = body.body.find(({ type }) =>
    ['ThrowStatement', 'ReturnStatement', 'IfStatement'].includes(type),
  );
  return last?.type === 'ThrowStatement';
}

function handlerOf(node: Node): Node | undefined {
  if (node.type === 'TryStatement') return node.handler ?? undefined;
  if (node.type !== 'CallExpression') return undefined;
  const name = calleeName(node);
  return name === 'catch' ? node.arguments[0] : name === 'then' ? node.arguments[1] : undefined;
}

function isRace(node: Node): boolean {
  const receiver = receiverOf(node);
  const isPromise = receiver?.type === 'Identifier' && receiver.name === 'Promise';
  return isPromise && ['race', 'any', 'allSettled'].includes(calleeName(node) ?? '');
}

/** `toPass` and `expect.poll` expect their callback to fail for a while. */
function isRetried(node: Node): boolean {
  return ['toPass', 'poll'].includes(calleeName(node) ?? '');
}

function isExpectedToFail(node: Node): boolean {
  return (
    node.type === 'MemberExpression' &&
    node.property.type === 'Identifier' &&
    node.property.name === 'rejects'
  );
}

/** What surrounds a frame when it runs. A callback runs inside its call, and any other function elsewhere. */
function surroundings(frame: Frame): Node[] {
  const [pointed] = nodesAt(frame);
  const start = (pointed?.type === 'AwaitExpression' && callAt(frame)) || pointed;
  const around = start ? [start, ...ancestorsOf(start)] : [];
  const border = around.findIndex((node) => isFunction(node) && parentOf(node)?.type !== 'CallExpression');
  return border < 0 ? around : around.slice(0, border);
}

export function isTolerated(frames: Frame[]): boolean {
  return frames.some((frame) =>
    surroundings(frame).some((node) => {
      const handler = handlerOf(node);
      if (!handler) return isRace(node) || isRetried(node) || isExpectedToFail(node);
      if (node.type === 'TryStatement' && !covers(node.block, frame.offset)) return false;
      const isHandling = frames.some(
        ({ module, offset }) => module === frame.module && covers(handler, offset),
      );
      return !isHandling && !rethrows(handler);
    }),
  );
}
