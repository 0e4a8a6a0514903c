import { posix } from 'node:path';
import { isPattern } from '@stably/contracts';
import {
  ancestorsOf,
  calleeName,
  descendants,
  isFunction,
  parentOf,
  unwrap,
  type Node,
} from '@stably/syntax';
import { bind, bindAll, forgetItems } from './bindings';
import { condition, define, guarded, guardsOf, nested, type Construct, type Context } from './context';
import { awaited, evaluate, evaluateAll, keyName, pattern } from './expressions';
import { runsInPage } from './hazards';
import { instantiate, propertyOf } from './members';
import { record } from './record';
import { roundsOf, runAll } from './statements';
import { nameOf } from './suite';
import { either, entriesOf, literal, object, stringOf, term, termsIn, type Place, type Term } from './term';
import { declare } from './tests';

type CallNode = Extract<Node, { type: 'CallExpression' | 'NewExpression' }>;
type FunctionNode = Extract<Node, { type: 'ArrowFunctionExpression' }>;

/** Calls that run a callback once and pass its failure on. */
const TRANSPARENT = new Set(['step', 'then', 'finally', 'Promise', 'expect']);
const MUTATORS = new Set(['push', 'pop', 'shift', 'unshift', 'splice']);

/** Past this, each function is traced only once: helpers that call each other would take exponential time. */
const CALLS_PER_TRACE = 1000;

/** Traces a function's body. Without `args`, each parameter stands for itself. */
export function invoke(callee: Term, args: Term[] | undefined, caller: Context, self?: Term): Term {
  const { at } = callee;
  if (callee.kind !== 'function') return callee;
  const { functions } = caller.trace;
  const traced = functions.length < CALLS_PER_TRACE ? caller.stack : functions;
  if (traced.some(({ node }) => node === at.node)) return term('operation', 'again', at, args);
  const { params, body } = at.node as FunctionNode;
  const guards = guardsOf(caller);
  const context = nested({
    ...caller,
    module: at.module,
    scope: callee.closure ?? caller.scope,
    guards,
    frame: { inherited: guards.length, results: [], exits: [] },
    stack: [...caller.stack, at],
  });
  caller.suite.reached.add(at.node);
  functions.push(at);
  if (self && at.node.type === 'FunctionExpression') define('this', self, context.scope);
  if (args) bindAll(params, term('array', '', at, args), context);
  else params.forEach((each, index) => bind(each, term('name', nameOf(each) || `#${index}`, at), context));
  if (body.type !== 'BlockStatement') return evaluate(body, context);
  runAll(body.body, context);
  const { results } = context.frame;
  return results.length > 1 ? either(results, at) : (results[0] ?? literal(undefined, at));
}

export function evaluateCall(node: CallNode, outer: Context): Term {
  const at = { module: outer.module, node };
  const context = swallows(node) ? swallowing(at, outer) : outer;
  const target = unwrap(node.callee);
  const receiver = target.type === 'MemberExpression' ? evaluate(target.object, context) : undefined;
  const method =
    target.type === 'MemberExpression'
      ? keyName({ key: target.property, computed: target.computed }, context)
      : '';
  const callee = receiver ? propertyOf(receiver, method, at, context) : evaluate(target, context);
  const args = evaluateAll(node.arguments, context);
  if (callee.kind === 'class') return instantiate(callee, args, context);
  if (target.type === 'Super') return invoke(callee.fields?.get('constructor') ?? callee, args, context);
  if (callee.kind === 'function') {
    const self = receiver?.kind === 'object' ? receiver : undefined;
    return invoke(callee, args, isDiscarded(node) ? floating(callee, at, context) : context, self);
  }
  if (callee.name === 'use-fixture') callee.parts.push(...args);
  const named = ['name', 'member'].includes(callee.kind);
  const call: Term = {
    ...term('call', method || (named ? callee.name : ''), at, args),
    receiver: receiver?.kind === 'namespace' ? undefined : (receiver ?? (named ? callee.receiver : callee)),
  };
  if (declare(call, context)) return call;
  const known = builtIn(call, context);
  if (known) return known;
  runCallbacks(call, context);
  record(call, context);
  return call;
}

function swallows(node: CallNode): boolean {
  const name = calleeName(node) ?? '';
  if (name === 'catch' || (name === 'then' && node.arguments.length > 1)) return true;
  const callee = unwrap(node.callee);
  const ofPromise = callee.type === 'MemberExpression' && nameOf(callee.object) === 'Promise';
  return ofPromise && ['allSettled', 'race', 'any'].includes(name);
}

function swallowing(at: Place, context: Context): Context {
  const guard: Construct = { rule: 'swallowed-error', label: calleeName(at.node) ?? '', at };
  context.trace.constructs.push(guard);
  return guarded(context, guard);
}

export function unawaited(at: Place): Construct {
  return { rule: 'dropped-await', label: 'await', at, mild: true };
}

function floating(callee: Term, at: Place, context: Context): Context {
  const { async, body } = callee.at.node as FunctionNode;
  const promised = async || body.type !== 'BlockStatement' || body.body.at(-1)?.type === 'ReturnStatement';
  return promised ? guarded(context, unawaited(at)) : context;
}

/** Whether nothing can wait for the expression's promise. */
export function isDiscarded(node: Node): boolean {
  const parent = parentOf(node);
  if (!parent || parent.type === 'ExpressionStatement' || parent.type === 'UnaryExpression') return true;
  if (parent.type === 'AwaitExpression' || parent.type === 'ReturnStatement' || isFunction(parent))
    return false;
  if (parent.type === 'VariableDeclarator') {
    const name = nameOf(parent.id);
    const block = ancestorsOf(parent)[1] ?? parent;
    return name !== '' && descendants(block).filter((each) => nameOf(each) === name).length === 1;
  }
  if (parent.type === 'CallExpression' && parent.callee !== node && calleeName(parent) !== 'all')
    return false;
  return parent.type !== 'AssignmentExpression' && isDiscarded(parent);
}

/** The calls through which data tables and patterns are commonly passed. */
function builtIn(call: Term, context: Context): Term | undefined {
  const { name, receiver, parts, at } = call;
  const [first, second] = parts;
  const text = stringOf(first);
  if (receiver && MUTATORS.has(name) && (receiver.kind === 'array' || receiver.name === 'collected')) {
    forgetItems(receiver, parts);
  }
  if (!first) return undefined;
  if (name === 'RegExp' && text !== undefined) return literal(pattern(text, stringOf(second) ?? ''), at);
  if (name === 'require' && text !== undefined) {
    const whole = context.suite.imported('default', text, at);
    return whole.name === 'default' ? term('namespace', text, at) : whole;
  }
  if (name === 'defineConfig') {
    const unknown = parts.flatMap((part) => (part.kind === 'object' ? part.parts : [part]));
    return { ...object(parts.flatMap(entriesOf), at), parts: unknown };
  }
  if (receiver?.name === 'Promise' && name === 'all' && first.kind === 'array') {
    return { ...first, parts: first.parts.map(awaited) };
  }
  if (receiver?.name === 'JSON' && name === 'parse') {
    const path = termsIn(first).find(({ value }) => !isPattern(value) && String(value).endsWith('.json'));
    const data = path && context.suite.imported('default', posix.normalize(String(path.value)), at);
    return data?.name === 'default' ? undefined : data;
  }
  if (receiver?.name === 'Object' && first.kind === 'object') {
    const rows = entriesOf(first).map(([key, value]) =>
      term('array', '', at, [literal(key, first.at), value]),
    );
    const column = (index: number): Term =>
      term(
        'array',
        '',
        at,
        rows.flatMap((row) => row.parts[index] ?? []),
      );
    return { freeze: first, entries: term('array', '', at, rows), keys: column(0), values: column(1) }[name];
  }
  if (receiver && first.kind === 'function' && (name === 'forEach' || name === 'map')) {
    const lost = (first.at.node as FunctionNode).async && (name === 'forEach' || isDiscarded(at.node));
    const results = roundsOf(receiver, at, lost ? guarded(context, unawaited(at)) : context).map(
      ([item, round], index) => invoke(first, [item, literal(index, at)], round),
    );
    return term(receiver.kind === 'array' ? 'array' : 'operation', '', at, results);
  }
  return undefined;
}

/** Replaces each callback among the arguments by what it returns. */
function runCallbacks(call: Term, context: Context): void {
  const { name, at } = call;
  if (runsInPage(name)) return;
  let inner = context;
  if (name === 'step' && isDiscarded(at.node)) inner = guarded(context, unawaited(at));
  else if (!TRANSPARENT.has(name) && name !== 'poll') {
    inner = guarded(context, { ...condition('callback', literal(name, at), at), mild: true });
  }
  call.parts = call.parts.map((part) => {
    if (part.kind !== 'function') return part;
    const args = ['#0', '#1'].map((parameter) => term('name', parameter, at));
    return awaited(invoke(part, args, inner));
  });
}
