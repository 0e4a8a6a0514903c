import { calleeName, descendants, parentOf, sourceOf, type Node } from '@stably/syntax';
import type { Healer } from './healer';
import { withoutLeftovers } from './leftovers';
import { assertionOf, type Assertion } from './races/assertion';
import { withoutAwait } from './races/reading';
import { spotsAlong, type Spot } from './spots';
import { removal, statementOf } from './statements';
import { functionAround } from './tracing/scopes';

/** A click that only led on to the next step, on a control that the app has done away with. */
export const goneStep: Healer = {
  propose({ remedy }, { tracer }) {
    if (remedy?.kind !== 'drop') return [];
    const spots = spotsAlong(tracer, remedy.stack);
    const target = spots.some((spot) => spot && isCheckedLater(spot)) && whatGoes(spots);
    return target ? [withoutLeftovers(tracer, [removal(target.module, target.statement)])] : [];
  },
};

/** Where the click is all that a helper or a `test.step` does, its call goes instead. */
function whatGoes([spot, caller]: (Spot | undefined)[]): Pick<Spot, 'module' | 'statement'> | undefined {
  const block = spot && parentOf(spot.statement);
  if (!spot || !isOnly(spot.statement, spot.call) || block?.type !== 'BlockStatement') return undefined;
  if (block.body.length > 1) return spot;
  const holder = parentOf(spot.owner);
  if (!holder || parentOf(block) !== spot.owner) return undefined;
  const statement = calleeName(holder) === 'step' && statementOf(holder);
  if (statement) return isOnly(statement, holder) ? { module: spot.module, statement } : undefined;
  const named = spot.owner.type === 'FunctionDeclaration' ? spot.owner : holder;
  const name = 'key' in named ? named.key : 'id' in named && named.id;
  // A stack may lack a frame, and the next one is then a call that does more.
  const isItsCall = caller && name && name.type === 'Identifier' && calleeName(caller.call) === name.name;
  return isItsCall && isOnly(caller.statement, caller.call) ? caller : undefined;
}

function isOnly(statement: Node, call: Node): boolean {
  return statement.type === 'ExpressionStatement' && withoutAwait(statement.expression) === call;
}

/** Without a claim that something came of it, a test would pass whether or not the app still does the job. */
function isCheckedLater({ module, owner, statement }: Spot): boolean {
  const holder = parentOf(owner);
  const name = (holder && calleeName(holder)) ?? '';
  if (/^before(Each|All)$/.test(name)) return true;
  const scope = (name === 'step' && holder && functionAround(holder)) || owner;
  return descendants(scope).some((node) => {
    const assertion = node.start >= statement.end && assertionOf(node);
    return (
      assertion && !deniesSomething(assertion, assertion.expected && sourceOf(module, assertion.expected))
    );
  });
}

function deniesSomething({ matcher, negated }: Assertion, expected = ''): boolean {
  const wantsNothing =
    /^toBe(Hidden|Empty|Falsy|Null|Undefined)$/.test(matcher) ||
    (!matcher.includes('Greater') && /^(0|false|\[\])$|\b(visible|attached): false/.test(expected));
  return wantsNothing !== negated;
}
