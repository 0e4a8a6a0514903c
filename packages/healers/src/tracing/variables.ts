import { ancestorsOf, parentOf, type Node, type NodeOf } from '@stably/syntax';
import { argumentsFor } from './calls';
import { fixtureFor } from './fixtures';
import type { Flow } from './flow';
import { importedBy } from './imports';
import { itemsOf, iteratedBy, rowsOf } from './lists';
import { keyOf, member } from './members';
import { absent, at, inRows, orElse, unknown, type Ref } from './ref';
import { paramsOf, writesReaching, type Identifier } from './scopes';

export function variable(flow: Flow, ref: Ref, use: Identifier): Ref[] {
  const writes = writesReaching(ref.module, use);
  return writes.length > 0 ? writes.flatMap((target) => received(flow, at(ref, target))) : [unknown(ref)];
}

/** What a name or a pattern receives at the place where it is declared or assigned. */
export function received(flow: Flow, target: Ref): Ref[] {
  const { node } = target;
  const parent = parentOf(node);
  if (!parent) return [unknown(target)];
  if (paramsOf(parent).includes(node)) return parameter(flow, target, parent);
  const outer = at(target, parent);
  switch (parent.type) {
    case 'VariableDeclarator':
      return initial(flow, outer, parent);
    case 'AssignmentExpression':
    case 'FunctionDeclaration':
    case 'ClassDeclaration':
    case 'TSEnumDeclaration':
    case 'TSModuleDeclaration':
      return flow.resolve(outer);
    case 'AssignmentPattern':
      return orElse(received(flow, outer), (missing) =>
        flow.resolve(inRows(at(target, parent.right), missing)),
      );
    case 'Property':
      return destructured(flow, outer, parent);
    case 'ArrayPattern': {
      const index = parent.elements.findIndex((element) => element === node);
      return received(flow, outer).flatMap((list) =>
        node.type === 'RestElement'
          ? { ...list, tuple: itemsOf(flow, list).slice(index) }
          : member(flow, list, index),
      );
    }
    case 'ObjectPattern':
    case 'RestElement':
    case 'TSParameterProperty':
      return received(flow, outer);
    default:
      return importedBy(flow, outer);
  }
}

function initial(flow: Flow, ref: Ref, declarator: NodeOf<'VariableDeclarator'>): Ref[] {
  if (declarator.init) return flow.resolve(at(ref, declarator.init));
  const [, loop] = ancestorsOf(declarator);
  if (loop?.type === 'ForOfStatement') return rowsOf(flow, at(ref, loop.right), loop);
  return [loop?.type === 'ForInStatement' ? unknown(ref) : absent(ref)];
}

function destructured(flow: Flow, ref: Ref, property: NodeOf<'Property'>): Ref[] {
  const key = keyOf(flow, ref);
  const pattern = parentOf(property);
  if (key === undefined || !pattern) return [unknown(ref)];
  return (
    fixtureFor(flow, at(ref, pattern), key) ??
    received(flow, at(ref, pattern)).flatMap((owner) => member(flow, owner, key))
  );
}

function parameter(flow: Flow, ref: Ref, owner: Node): Ref[] {
  const index = paramsOf(owner).indexOf(ref.node);
  const loop = iteratedBy(owner);
  if (loop) return index === 0 ? rowsOf(flow, at(ref, loop.list), loop.call) : [unknown(ref)];
  const calls = argumentsFor(flow, at(ref, owner));
  if (calls.length === 0) return [unknown(ref)];
  return calls.flatMap((args) => {
    if (ref.node.type === 'RestElement') return { ...ref, tuple: args.slice(index) };
    const last = args.at(-1);
    return flow.resolve(inRows(args[index] ?? (last?.gap === 'unknown' ? last : absent(ref)), ref));
  });
}
