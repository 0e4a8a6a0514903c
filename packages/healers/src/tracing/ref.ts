import type { Module, Node } from '@stably/syntax';

/** An expression, with what is known about the way in which it was reached. */
export interface Ref {
  module: Module;
  node: Node;
  /** The arguments of each function that was entered, and the instance of each class. */
  bound: ReadonlyMap<Node, Ref[]>;
  /** The row taken in each loop, so that two cells of a table come from the same row. */
  rows: ReadonlyMap<Node, number>;
  /** Set where there is no expression: the value cannot be known, or is known to be undefined. */
  gap?: 'unknown' | 'absent';
  /** The items of an array that is written nowhere, such as rest arguments. */
  tuple?: Ref[];
}

export function refTo(module: Module, node: Node): Ref {
  return { module, node, bound: new Map(), rows: new Map() };
}

export function at({ module, bound, rows }: Ref, node: Node): Ref {
  return { module, node, bound, rows };
}

export function unknown(ref: Ref): Ref {
  return { ...at(ref, ref.node), gap: 'unknown' };
}

export function absent(ref: Ref): Ref {
  return { ...at(ref, ref.node), gap: 'absent' };
}

export function bind(ref: Ref, owner: Node, values: Ref[]): Ref {
  return { ...ref, bound: new Map(ref.bound).set(owner, values) };
}

/** `ref`, in the rows that were taken on the way to it. */
export function inRows(ref: Ref, { rows }: Pick<Ref, 'rows'>): Ref {
  return { ...ref, rows: new Map([...ref.rows, ...rows]) };
}

/** Each value, and the fallback wherever one may be undefined. */
export function orElse(values: Ref[], fallback: (missing: Ref) => Ref[]): Ref[] {
  return values.flatMap((value) => {
    if (!value.gap) return value;
    return value.gap === 'absent' ? fallback(value) : [value, ...fallback(value)];
  });
}
