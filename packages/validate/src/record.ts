import { assertionOf, isAsynchronous, type Assertion } from './assertion';
import { isDiscarded, unawaited } from './calls';
import { guardsOf, type Context } from './context';
import { hazardsOf } from './hazards';
import { isAction } from './locators';
import { literal, type Place, type Term } from './term';

/** Adds a call that is not one of the test code's own to the trace. */
export function record(call: Term, context: Context): void {
  const { name, receiver, parts, at } = call;
  context.trace.constructs.push(...hazardsOf(call));
  const assertion = assertionOf(call);
  if (assertion) {
    addAssertion(
      assertion,
      assertion.promised || (isAsynchronous(call) && isDiscarded(at.node)),
      at,
      context,
    );
  } else if (name === 'assert' || receiver?.name === 'assert') {
    recordCheck(name, parts, at, context);
  } else if (receiver && isAction(name)) {
    const guards = [...guardsOf(context), ...(isDiscarded(at.node) ? [unawaited(at)] : [])];
    context.trace.steps.push({ name, subject: receiver, args: parts, at, guards });
  }
}

/** An assertion that is made without `expect`. */
export function recordCheck(matcher: string, args: Term[], at: Place, context: Context): void {
  const [subject = literal(undefined, at), ...expected] = args;
  const flags = { negated: false, soft: false, promised: false };
  addAssertion({ subject, matcher, expected, options: new Map(), ...flags }, false, at, context);
}

function addAssertion(assertion: Assertion, floats: boolean, at: Place, context: Context): void {
  const { matcher, subject, expected } = assertion;
  const guards = [...guardsOf(context), ...(floats ? [unawaited(at)] : [])];
  context.trace.steps.push({ name: matcher, subject, args: expected, at, guards, assertion });
}
