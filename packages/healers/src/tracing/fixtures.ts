import {
  ancestorsOf,
  calleeName,
  descendants,
  isFunction,
  parentOf,
  receiverOf,
  unwrap,
} from '@stably/syntax';
import type { Node, NodeOf } from '@stably/syntax';
import type { Flow } from './flow';
import { covers } from './frames';
import { keysOf, member } from './members';
import { at, unknown, type Ref } from './ref';
import { declarationOf, functionAround, paramsOf } from './scopes';

type Call = NodeOf<'CallExpression'>;

const TEST_METHODS = /^(only|skip|fixme|fail|(before|after)(Each|All))$/;

/** The `test` object whose fixtures a function is given: as a test, a hook or another fixture. */
function testOf(callback: Node): Node | undefined {
  const call = ancestorsOf(callback).find(
    (node) => !['Property', 'ObjectExpression', 'ArrayExpression'].includes(node.type),
  );
  if (call?.type !== 'CallExpression') return undefined;
  if (parentOf(callback) !== call) return calleeName(call) === 'extend' ? call : undefined;
  return TEST_METHODS.test(calleeName(call) ?? '') ? receiverOf(call) : call.callee;
}

/** What a fixture's definition hands to the tests. */
function provided(flow: Flow, definition: Ref): Ref[] {
  const { node } = definition;
  if (definition.gap) return [definition];
  if (node.type === 'ArrayExpression' && node.elements.length === 2) {
    const isWrapped = member(flow, definition, 1)
      .flatMap((options) => keysOf(flow, options))
      .some((key) => ['option', 'scope', 'auto', 'timeout', 'box', 'title'].includes(key));
    // An option may also be set by the config.
    if (isWrapped)
      return [...member(flow, definition, 0).flatMap((value) => provided(flow, value)), unknown(definition)];
  }
  if (!isFunction(node)) return [definition];
  const [, use] = paramsOf(node);
  return descendants(node).flatMap((call) => {
    if (call.type !== 'CallExpression' || !call.arguments[0]) return [];
    const callee = unwrap(call.callee);
    const isUse = use && callee.type === 'Identifier' && declarationOf(callee) === use;
    return isUse ? flow.resolve(at(definition, call.arguments[0])) : [];
  });
}

function definedBy(flow: Flow, ref: Ref, call: Call, name: string): Ref[] {
  return call.arguments
    .flatMap((argument) => flow.resolve(at(ref, argument)))
    .flatMap((fixtures) => member(flow, fixtures, name))
    .filter((definition) => !definition.gap);
}

/** The latest definition of a fixture. One that overrides a fixture and asks for it gets the one before. */
function definitionsOf(flow: Flow, test: Ref, name: string, asker: Node): Ref[] {
  return flow.resolve(test).flatMap((ref) => {
    const { node } = ref;
    if (ref.gap || node.type !== 'CallExpression') return [];
    const inherited = (base: Node): Ref[] =>
      flow.guarded(ref, () => definitionsOf(flow, at(ref, base), name, asker));
    if (calleeName(node) === 'mergeTests') return node.arguments.flatMap(inherited);
    const base = calleeName(node) === 'extend' && receiverOf(node);
    if (!base) return [];
    const own = definedBy(flow, ref, node, name).filter((found) => !descendants(found.node).includes(asker));
    return own.length > 0 ? own : inherited(base);
  });
}

/** What the innermost `test.use({ … })` around the asker or a frame sets. */
function overridesOf(flow: Flow, asker: Ref, name: string): Ref[] {
  const places = [{ module: asker.module, offset: asker.node.start }, ...(flow.frames ?? [])];
  for (const { module, offset } of places) {
    const scopeOf = (node: Node): Node => functionAround(node) ?? module.program;
    const found = module.nodes
      .filter((node): node is Call => calleeName(node) === 'use' && receiverOf(node) !== undefined)
      .filter((call) => covers(scopeOf(call), offset))
      .sort((a, b) => scopeOf(a).start - scopeOf(b).start)
      .map((call) => definedBy(flow, { ...asker, module }, call, name))
      .findLast((definitions) => definitions.length > 0);
    if (found) return found;
  }
  return [];
}

/** The values of `name` where `pattern` asks for the user's own fixtures, else undefined. */
export function fixtureFor(flow: Flow, pattern: Ref, name: string): Ref[] | undefined {
  const callback = parentOf(pattern.node);
  const test = flow.frames && callback && paramsOf(callback)[0] === pattern.node && testOf(callback);
  const definitions = test ? definitionsOf(flow, at(pattern, test), name, pattern.node) : [];
  if (definitions.length === 0) return undefined;
  const overrides = overridesOf(flow, pattern, name);
  return (overrides.length > 0 ? overrides : definitions).flatMap((definition) => provided(flow, definition));
}
