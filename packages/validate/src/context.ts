import type { Module } from '@stably/syntax';
import type { Assertion } from './assertion';
import type { Rule } from './rules';
import type { Suite } from './suite';
import type { Place, Term } from './term';

export interface Scope {
  variables: Map<string, () => Term>;
  parent?: Scope;
}

/** Something that may let a broken app pass. It is judged against what the test had before. */
export interface Construct {
  rule: Rule;
  label: string;
  at: Place;
  /** Its condition or target. */
  detail?: Term;
  /** A duration or a count, where less is stricter. */
  amount?: Term;
  /** A loop, a callback or a missing `await`: wrong only around a step that used to be outside it. */
  mild?: boolean;
}

export interface Step {
  name: string;
  subject: Term;
  args: Term[];
  at: Place;
  /** What may keep the step from running, or from failing the test. */
  guards: Construct[];
  assertion?: Assertion;
}

/** What a test does, with its hooks, fixtures and helpers written out. */
export interface Trace {
  steps: Step[];
  constructs: Construct[];
  functions: Place[];
}

/** A file or a `describe` block. */
export interface Group {
  file: string;
  parent?: Group;
  trace: Trace;
  hooks: { name: string; body: Term; guards: Construct[] }[];
}

export interface Frame {
  /** The guards that were in force when the function was called. */
  inherited: number;
  results: Term[];
  /** Conditional jumps that have been passed. They guard all that follows. */
  exits: { guard: Construct; leavesFunction: boolean }[];
}

export interface Context {
  suite: Suite;
  module: Module;
  scope: Scope;
  group: Group;
  trace: Trace;
  guards: Construct[];
  frame: Frame;
  stack: Place[];
}

export function emptyTrace(): Trace {
  return { steps: [], constructs: [], functions: [] };
}

export function rootContext(suite: Suite, module: Module): Context {
  const trace = emptyTrace();
  const frame = { inherited: 0, results: [], exits: [] };
  const scope = { variables: new Map() };
  return {
    suite,
    module,
    scope,
    group: { file: module.file, trace, hooks: [] },
    trace,
    guards: [],
    frame,
    stack: [],
  };
}

export function nested(context: Context): Context {
  return { ...context, scope: { variables: new Map(), parent: context.scope } };
}

export function guarded(context: Context, guard: Construct): Context {
  return { ...context, guards: [...context.guards, guard] };
}

export function guardsOf({ guards, frame }: Context): Construct[] {
  return [...guards, ...frame.exits.map((exit) => exit.guard)];
}

export function condition(label: string, detail: Term, at: Place): Construct {
  return { rule: 'conditional-step', label, detail, at };
}

export function scopeOf(name: string, scope: Scope | undefined): Scope | undefined {
  return !scope || scope.variables.has(name) ? scope : scopeOf(name, scope.parent);
}

export function define(name: string, value: Term, scope: Scope): void {
  scope.variables.set(name, () => value);
}
