import { createHash } from 'node:crypto';
import { isText, showText, type Text } from '@stably/contracts';
import type { Module, Node } from '@stably/syntax';
import type { Scope } from './context';

export interface Place {
  module: Module;
  node: Node;
}

/** What is known of a value without running the code. Variables and helpers are already replaced by what they give. */
export interface Term {
  kind:
    | 'literal'
    | 'template'
    | 'array'
    | 'object'
    | 'function'
    | 'class'
    | 'instance'
    | 'namespace'
    | 'name'
    | 'member'
    | 'call'
    | 'operation';
  /** The identifier, property, method or operator. For a function, its tokens. */
  name: string;
  /** Items, arguments or operands. */
  parts: Term[];
  at: Place;
  value?: Text | number | boolean | null;
  receiver?: Term;
  fields?: Map<string, Term>;
  closure?: Scope;
  awaited?: boolean;
}

export function term(kind: Term['kind'], name: string, at: Place, parts: Term[] = []): Term {
  return { kind, name, at, parts };
}

export function literal(value: Term['value'], at: Place): Term {
  return { ...term('literal', '', at), value };
}

export function object(fields: Iterable<[string, Term]>, at: Place): Term {
  return { ...term('object', '', at), fields: new Map(fields) };
}

/** One of several values, depending on something that is not known. */
export function either(options: Term[], at: Place): Term {
  return term('operation', 'either', at, options);
}

export function entriesOf(value: Term | undefined): [string, Term][] {
  return value?.kind === 'object' ? [...(value.fields ?? [])] : [];
}

/** The term and all that it is made of. */
export function termsIn(root: Term): Term[] {
  const found = new Set([root]);
  for (const each of found) {
    if (each.receiver) found.add(each.receiver);
    for (const part of each.parts) found.add(part);
    for (const [, field] of entriesOf(each)) found.add(field);
  }
  return [...found];
}

export function isUndefined(value: Term): boolean {
  return value.kind === 'literal' && value.value === undefined;
}

export function textOf(value: Term | undefined): Text | undefined {
  return isText(value?.value) ? value.value : undefined;
}

export function stringOf(value: Term | undefined): string | undefined {
  return typeof value?.value === 'string' ? value.value : undefined;
}

export function truthOf(value: Term): boolean | undefined {
  if (value.kind === 'literal' || value.value !== undefined) return Boolean(value.value);
  return ['array', 'object', 'function', 'class', 'instance'].includes(value.kind) ? true : undefined;
}

const keys = new WeakMap<Term, string>();

/** Equal for terms that mean the same, however they are written. Hashed, since terms share their parts. */
export function keyOf(value: Term | undefined): string {
  if (!value) return '';
  if (isText(value.value)) return showText(value.value);
  if (value.kind === 'literal') return String(value.value);
  let key = keys.get(value);
  if (key === undefined) {
    const fields = entriesOf(value).map(([name, field]) => `${name}:${keyOf(field)}`);
    const shape = [value.kind, value.name, keyOf(value.receiver), value.parts.map(keyOf), fields.sort()];
    key = createHash('sha256').update(JSON.stringify(shape)).digest('base64');
    keys.set(value, key);
  }
  return key;
}
