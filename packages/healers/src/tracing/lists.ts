import { calleeName, parentOf, receiverOf, sourceOf, type Node, type NodeOf } from '@stably/syntax';
import { returnsOf } from './calls';
import type { Flow } from './flow';
import { keyOf, keysOf, member } from './members';
import { absent, at, inRows, unknown, type Ref } from './ref';

const ITERATING = new Set(['forEach', 'map', 'flatMap', 'filter', 'find', 'some', 'every']);
const REARRANGING = new Set(['filter', 'slice', 'sort', 'toSorted', 'reverse', 'toReversed']);

/** The call that runs a function once for each row of a list. */
export function iteratedBy(callback: Node): { call: Node; list: Node } | undefined {
  const call = parentOf(callback);
  const list = call && receiverOf(call);
  return list && ITERATING.has(calleeName(call) ?? '') ? { call, list } : undefined;
}

/** Elements or arguments, with spreads laid out. */
export function laidOut(flow: Flow, ref: Ref, elements: readonly (Node | null)[]): Ref[] {
  return elements.flatMap((element) => {
    if (!element) return absent(ref);
    return element.type === 'SpreadElement' ? allItems(flow, at(ref, element.argument)) : at(ref, element);
  });
}

function allItems(flow: Flow, list: Ref): Ref[] {
  return flow.guarded(list, () => flow.resolve(list).flatMap((value) => itemsOf(flow, value)));
}

function entriesOf(flow: Flow, owner: Ref): Ref[] {
  const properties = owner.node.type === 'ObjectExpression' ? owner.node.properties : [];
  const keys = keysOf(flow, owner);
  if (keys.length === 0) return [unknown(owner)];
  return keys.flatMap((key) => {
    const written = properties.find((node) => keyOf(flow, at(owner, node)) === key);
    const name =
      written?.type === 'Property' && written.key.type === 'Literal'
        ? at(owner, written.key)
        : unknown(owner);
    return member(flow, owner, key).map((value) => ({ ...owner, tuple: [name, value] }));
  });
}

function itemsFrom(flow: Flow, list: Ref, call: NodeOf<'CallExpression'>): Ref[] {
  const [argument] = call.arguments;
  const receiver = receiverOf(call);
  const name = calleeName(call) ?? '';
  if (!receiver) return [unknown(list)];
  if (argument && sourceOf(list.module, receiver) === 'Object') {
    const entries = flow.resolve(at(list, argument)).flatMap((owner) => entriesOf(flow, owner));
    if (name === 'entries') return entries;
    return name === 'values' ? entries.map((entry) => entry.tuple?.[1] ?? entry) : [unknown(list)];
  }
  const items = allItems(flow, at(list, receiver));
  if (name === 'entries') return items.map((item) => ({ ...list, tuple: [unknown(list), item] }));
  if (name === 'map' && argument && iteratedBy(argument)) {
    return items.flatMap((_, row) =>
      returnsOf(flow, inRows(at(list, argument), { rows: new Map([[call, row]]) })),
    );
  }
  return REARRANGING.has(name) ? items : [unknown(list)];
}

/** The items of a resolved list. One unknown item stands for any number of them. */
export function itemsOf(flow: Flow, list: Ref): Ref[] {
  const { node } = list;
  if (list.gap) return list.gap === 'absent' ? [] : [list];
  if (list.tuple) return list.tuple.map((item) => inRows(item, list));
  if (node.type === 'ArrayExpression') return laidOut(flow, list, node.elements);
  return node.type === 'CallExpression' ? itemsFrom(flow, list, node) : [unknown(list)];
}

export function itemAt(flow: Flow, list: Ref, key: string): Ref[] {
  if (!/^\d+$/.test(key)) return [unknown(list)];
  const items = itemsOf(flow, list);
  const index = Number(key);
  const isShifted = items.slice(0, index).some((item) => item.gap === 'unknown' && !list.tuple);
  if (isShifted || REARRANGING.has(calleeName(list.node) ?? '')) return eachRow(flow, items, list.node);
  return flow.resolve(items[index] ?? absent(list));
}

/** Each item, resolved, or only the one that `loop` has already taken. */
export function eachRow(flow: Flow, items: Ref[], loop: Node): Ref[] {
  return items.flatMap((item, row) =>
    (item.rows.get(loop) ?? row) === row ? flow.resolve(inRows(item, { rows: new Map([[loop, row]]) })) : [],
  );
}

export function rowsOf(flow: Flow, list: Ref, loop: Node): Ref[] {
  return eachRow(flow, allItems(flow, list), loop);
}
