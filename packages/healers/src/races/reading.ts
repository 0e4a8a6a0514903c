import type { Failure } from '@stably/contracts';
import { descendants, parentOf, unwrap, type Module, type Node } from '@stably/syntax';
import { statementOf, statementsBefore } from '../statements';
import type { Tracer } from '../tracing';
import { declarationOf, functionAround } from '../tracing/scopes';
import { assertionOf, type Assertion } from './assertion';
import { effectsOf, isAsync, type Effect } from './effects';

/** A variable that holds what was read, or something worked out from it. */
export interface Holder {
  statement: Node;
  name: Node;
  value: Node;
}

/** An assertion on something that was read from the page once, since the test last acted. */
export interface Reading {
  module: Module;
  assertion: Assertion;
  statement: Node;
  /** The variables between the read and the assertion, in order. */
  holders: Holder[];
  reads: [Effect, ...Effect[]];
}

export function readingAt(tracer: Tracer, { message, stack }: Failure): Reading | undefined {
  // An assertion that was already made to poll still looks plain on disk.
  if (!message.includes('expect(received)') || message.includes('waiting on the predicate')) return undefined;
  const found = stack[0] && tracer.callAt(stack[0]);
  const assertion = found && assertionOf(found.call);
  const statement = assertion && statementOf(assertion.call);
  if (!found || !assertion || assertion.retries || statement?.type !== 'ExpressionStatement')
    return undefined;
  if (withoutAwait(statement.expression) !== assertion.call || !isAsync(functionAround(statement)))
    return undefined;

  const { module } = found;
  const effectsIn = (node: Node): Effect[] => effectsOf(tracer, { module, node });
  const earlier = statementsBefore(statement);
  // What was read before the last action is a snapshot, and must stay one.
  const lastAction = earlier.findLastIndex((each) =>
    effectsIn(each).some(({ kind }) => kind === 'act' || kind === 'sleep'),
  );
  const fresh: Holder[] = [];
  for (const holder of earlier.slice(lastAction + 1).flatMap(holderIn)) {
    const effects = effectsIn(holder.value);
    const derived = fresh.some((other) => usesOf(other, holder.value).length > 0);
    if (effects.every(({ kind }) => kind === 'read') && (derived || effects.length > 0)) fresh.push(holder);
  }
  const holders: Holder[] = [];
  const parts = [assertion.subject];
  for (const holder of fresh.reverse()) {
    if (parts.every((part) => usesOf(holder, part).length === 0)) continue;
    holders.unshift(holder);
    parts.push(holder.value);
  }

  const [read, ...more] = parts.flatMap(effectsIn);
  const assigns = parts.flatMap(descendants).some(({ type }) => /^(Assignment|Update)Expression$/.test(type));
  if (!read || assigns || [read, ...more].some(({ kind }) => kind !== 'read')) return undefined;
  return { module, assertion, statement, holders, reads: [read, ...more] };
}

function holderIn(statement: Node): Holder[] {
  if (statement.type !== 'VariableDeclaration') return [];
  const [{ id, init } = {}, ...others] = statement.declarations;
  if (id?.type !== 'Identifier' || !init || others.length > 0) return [];
  const holder = { statement, name: id, value: init };
  const reassigned = usesOf(holder).some((use) => {
    const parent = parentOf(use);
    return (
      parent?.type === 'UpdateExpression' || (parent?.type === 'AssignmentExpression' && parent.left === use)
    );
  });
  return reassigned ? [] : [holder];
}

/** The variables that a piece of code uses, each with its declaration. */
export function variablesIn(root: Node): { use: Node; declaration?: Node }[] {
  return descendants(root).flatMap((use) => {
    const parent = parentOf(use);
    const isKey =
      (parent?.type === 'MemberExpression' && !parent.computed && parent.property === use) ||
      (parent?.type === 'Property' && !parent.computed && parent.value !== use);
    return use.type === 'Identifier' && !isKey ? { use, declaration: declarationOf(use) } : [];
  });
}

export function usesOf({ name, statement }: Holder, within = parentOf(statement) ?? statement): Node[] {
  return variablesIn(within).flatMap(({ use, declaration }) =>
    declaration === name && use !== name ? use : [],
  );
}

export function withoutAwait(node: Node): Node {
  const bare = unwrap(node);
  return bare.type === 'AwaitExpression' ? unwrap(bare.argument) : bare;
}

/** The expression behind a node, past `await` and the variables that hold it. */
export function behind({ holders }: Reading, node: Node): Node {
  let bare = withoutAwait(node);
  for (const holder of [...holders].reverse()) {
    if (bare.type === 'Identifier' && declarationOf(bare) === holder.name) bare = withoutAwait(holder.value);
  }
  return bare;
}
