import type { Node, NodeOf } from '@stably/syntax';
import { returnsOf } from './calls';
import { classMember, superMember } from './classes';
import type { Flow } from './flow';
import { exportOf } from './imports';
import { eachRow, itemAt, itemsOf } from './lists';
import { absent, at, inRows, orElse, unknown, type Ref } from './ref';

export type Key = string | number;

function constantOf({ node, gap }: Ref): string | undefined {
  return !gap && node.type === 'Literal' ? String(node.value) : undefined;
}

/** The name of a property, a class member or an enum member. */
export function keyOf(flow: Flow, ref: Ref): string | undefined {
  const { node } = ref;
  const key = node.type === 'TSEnumMember' ? node.id : 'key' in node ? node.key : undefined;
  if (!key) return undefined;
  if (!('computed' in node && node.computed)) return plainName(key);
  const [only, ...others] = flow.resolve(at(ref, key));
  return only && others.length === 0 ? constantOf(only) : undefined;
}

export function plainName(key: Node): string | undefined {
  if (key.type === 'Identifier') return key.name;
  if (key.type === 'PrivateIdentifier') return `#${key.name}`;
  return key.type === 'Literal' ? String(key.value) : undefined;
}

/** The keys that an object literal or an enum is known to have. */
export function keysOf(flow: Flow, owner: Ref): string[] {
  const { node } = owner;
  if (owner.gap) return [];
  if (node.type === 'TSEnumDeclaration') return node.body.members.flatMap(({ id }) => plainName(id) ?? []);
  if (node.type !== 'ObjectExpression') return [];
  const keys = node.properties.flatMap((property) =>
    property.type === 'SpreadElement'
      ? flow.resolve(at(owner, property.argument)).flatMap((spread) => keysOf(flow, spread))
      : (keyOf(flow, at(owner, property)) ?? []),
  );
  return [...new Set(keys)];
}

function property(flow: Flow, owner: Ref, properties: readonly Node[], key: string): Ref[] {
  const index = properties.findLastIndex(
    (node) => node.type === 'SpreadElement' || keyOf(flow, at(owner, node)) === key,
  );
  const found = properties[index];
  if (found?.type === 'Property') {
    const value = at(owner, found.value);
    return found.kind === 'get' ? returnsOf(flow, value) : flow.resolve(value);
  }
  if (found?.type !== 'SpreadElement') return [absent(owner)];
  const spread = flow.resolve(at(owner, found.argument)).flatMap((other) => member(flow, other, key));
  return orElse(spread, (missing) => property(flow, inRows(owner, missing), properties.slice(0, index), key));
}

/** `owner[key]`, for an owner that is already resolved. */
export function member(flow: Flow, owner: Ref, key: Key): Ref[] {
  const { node } = owner;
  const name = String(key);
  if (owner.gap) return [owner];
  if (owner.tuple) return itemAt(flow, owner, name);
  switch (node.type) {
    case 'ObjectExpression':
      return flow.guarded(owner, () => property(flow, owner, node.properties, name));
    case 'Program':
      return exportOf(flow, owner, node.body, name);
    case 'TSModuleDeclaration':
      return exportOf(flow, owner, node.body?.body ?? [], name);
    case 'TSEnumDeclaration': {
      const value = node.body.members.find(({ id }) => plainName(id) === name)?.initializer;
      return value ? flow.resolve(at(owner, value)) : [unknown(owner)];
    }
    case 'ClassDeclaration':
    case 'ClassExpression':
    case 'NewExpression':
    case 'ThisExpression':
    case 'Super':
      return classMember(flow, owner, name);
    default:
      return itemAt(flow, owner, name);
  }
}

function anyMember(flow: Flow, owner: Ref): Ref[] {
  const keys = keysOf(flow, owner);
  if (keys.length > 0) return keys.flatMap((key) => member(flow, owner, key));
  return eachRow(flow, itemsOf(flow, owner), owner.node);
}

export function access(flow: Flow, ref: Ref, node: NodeOf<'MemberExpression'>): Ref[] {
  const name = node.computed ? undefined : plainName(node.property);
  if (node.object.type === 'Super')
    return name === undefined ? [unknown(ref)] : superMember(flow, at(ref, node.object), name);
  return flow.resolve(at(ref, node.object)).flatMap((owner) => {
    if (name !== undefined) return member(flow, owner, name);
    const keys = flow.resolve(inRows(at(ref, node.property), owner));
    if (keys.some((key) => constantOf(key) === undefined)) return [...anyMember(flow, owner), unknown(ref)];
    return keys.flatMap((key) => member(flow, inRows(owner, key), constantOf(key) ?? ''));
  });
}
