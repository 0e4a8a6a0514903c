import { calleeName, descendants, isFunction, parentOf, receiverOf, sourceOf } from '@stably/syntax';
import type { Node, NodeOf } from '@stably/syntax';
import { constructorOf, lineageOf } from './classes';
import type { Flow } from './flow';
import { callAt, covers, isStatement, nodesAt, type Frame } from './frames';
import { required } from './imports';
import { laidOut, rowsOf } from './lists';
import { member, plainName, type Key } from './members';
import { absent, at, bind, inRows, unknown, type Ref } from './ref';
import { functionAround } from './scopes';

const TRANSPARENT = new Set(['String', 'Object.freeze', 'Promise.resolve', 'structuredClone']);

export function returnsOf(flow: Flow, callee: Ref): Ref[] {
  const { node } = callee;
  if (node.type === 'ArrowFunctionExpression' && node.expression) return flow.resolve(at(callee, node.body));
  const values = descendants(node)
    .flatMap(
      (child) => (child.type === 'ReturnStatement' && functionAround(child) === node && child.argument) || [],
    )
    .flatMap((value) => flow.resolve(at(callee, value)));
  return values.length > 0 ? values : [absent(callee)];
}

/** The functions or constructors that a call runs, with their arguments bound. */
function entered(flow: Flow, call: Ref): Ref[] {
  const { node } = call;
  if (node.type === 'NewExpression') {
    return lineageOf(flow, call).map((owner) => at(owner, constructorOf(owner.node) ?? owner.node));
  }
  if (node.type !== 'CallExpression') return [];
  return flow
    .resolve(at(call, node.callee))
    .filter((callee) => !callee.gap && isFunction(callee.node))
    .map((callee) => bind(callee, callee.node, laidOut(flow, call, node.arguments)));
}

/** A call into code that is not the user's, such as `page.getByRole(…)`, stands for itself. */
export function resultOf(flow: Flow, ref: Ref, call: NodeOf<'CallExpression'>): Ref[] {
  const callees = entered(flow, ref);
  if (callees.length > 0) return callees.flatMap((callee) => returnsOf(flow, callee));
  const [argument] = call.arguments;
  const callee = sourceOf(ref.module, call.callee);
  if (argument && callee === 'require') return required(flow, ref, argument);
  if (argument && TRANSPARENT.has(callee)) return flow.resolve(at(ref, argument));
  const list = ['find', 'at'].includes(calleeName(call) ?? '') && receiverOf(call);
  return list ? [...rowsOf(flow, at(ref, list), call).filter((row) => !row.gap), ref] : [ref];
}

/** What a call was given at `path`: an argument's index, then keys into it. */
export function argumentAt(flow: Flow, call: Ref, path: readonly Key[]): Ref[] {
  const args = call.node.type === 'CallExpression' ? laidOut(flow, call, call.node.arguments) : [];
  const [index, ...keys] = path;
  return keys.reduce(
    (owners, key) => owners.flatMap((owner) => member(flow, owner, key)),
    flow.resolve(args[Number(index)] ?? (args.at(-1)?.gap ? unknown(call) : absent(call))),
  );
}

/** The frames that led into a function or a class. */
export function framesAbove({ frames = [] }: Flow, { module, node }: Ref): Frame[] {
  const inside = frames.findIndex((frame) => frame.module === module && covers(node, frame.offset));
  return inside < 0 ? [] : frames.slice(inside + 1);
}

function nameOf(callee: Node): string | undefined {
  const parent = parentOf(callee);
  const name =
    ('id' in callee && callee.id) || (parent && ('key' in parent ? parent.key : 'id' in parent && parent.id));
  return name ? plainName(name) : undefined;
}

function passedBy(flow: Flow, callee: Ref, calls: Ref[]): Ref[][] {
  return calls
    .flatMap((call) => entered(flow, call))
    .filter(({ node }) => node === callee.node)
    .map((found) => (found.bound.get(callee.node) ?? []).map((arg) => inRows(arg, found)));
}

function isCall(node: Node): boolean {
  return node.type === 'CallExpression' || node.type === 'NewExpression';
}

function passedAt(flow: Flow, callee: Ref, frame: Frame): Ref[][] {
  const refAt = (node: Node): Ref => ({ ...at(callee, node), module: frame.module });
  const around = nodesAt(frame);
  const pointed = around[0]?.type === 'NewExpression' ? around[0] : callAt(frame);
  const exact = passedBy(flow, callee, pointed ? [refAt(pointed)] : []);
  if (exact.length > 0) return exact;

  // An async frame may point at `await Promise.all([…])`, with the call somewhere inside.
  const statement = around.find(isStatement);
  const calls = (statement ? descendants(statement) : []).filter(isCall).map(refAt);
  const nearby = passedBy(flow, callee, calls);
  if (nearby.length > 0) return nearby;

  // The stack shows that the call was made, even where its receiver cannot be followed.
  const name = nameOf(callee.node);
  const isNamed = pointed && name !== undefined && calleeName(pointed) === name;
  return isNamed && entered(flow, refAt(pointed)).length === 0
    ? [laidOut(flow, refAt(pointed), pointed.arguments)]
    : [];
}

function passedAnywhere(flow: Flow, callee: Ref): Ref[][] {
  const name = nameOf(callee.node);
  if (name === undefined) return [];
  const calls = flow.suite
    .testModules()
    .flatMap((module) =>
      module.nodes
        .filter((node) =>
          name === 'constructor' ? node.type === 'NewExpression' : calleeName(node) === name,
        )
        .map((node) => ({ ...at(callee, node), module })),
    );
  return passedBy(flow, callee, calls);
}

/** The argument lists that a function may have had: from the way to it, else the stack, else any caller. */
export function argumentsFor(flow: Flow, callee: Ref): Ref[][] {
  const bound = callee.bound.get(callee.node);
  if (bound) return [bound];
  if (!flow.frames) return [];
  for (const frame of framesAbove(flow, callee)) {
    const passed = passedAt(flow, callee, frame);
    if (passed.length > 0) return passed;
  }
  return passedAnywhere(flow, callee);
}
