import { collapse } from '@stably/contracts';
import { calleeName, descendants, receiverOf, sourceOf, unwrap, type Node } from '@stably/syntax';
import type { Tracer } from '../tracing';
import { functionAround } from '../tracing/scopes';
import { assertionOf, isEquality, wantedTruth, type Assertion } from './assertion';
import { effectsOf, isAction } from './effects';
import type { Reading } from './reading';

const NOTHING = /^(0|false|null|undefined|\[\]|''|""|``)$/;
const STATES = /^is(Checked|Enabled|Disabled|Editable)$/;
const PROGRESS = /loading|loader|spinner|progress|skeleton|busy/i;

/**
 * Whether the assertion says that something did not happen. It held before the action too, so a retry would only
 * wait for a wrong state, such as an error toast, to go away.
 */
export function deniesChange(tracer: Tracer, reading: Reading): boolean {
  const { module, assertion, statement, reads } = reading;
  const code = (node: Node | undefined): string => (node ? collapse(sourceOf(module, node)) : '');
  const own = reads.filter((read) => read.module === module).map(({ node }) => node);
  const subjects = [assertion.subject, ...own.flatMap((read) => receiverOf(read) ?? [])].map(code);
  const earlier = descendants(functionAround(statement) ?? statement).filter(
    (node) => node.type === 'CallExpression' && node.end <= statement.start,
  );
  const isAbout = (node: Node): boolean => subjects.some((subject) => code(node).includes(subject));
  const previous = earlier
    .flatMap((node) => assertionOf(node) ?? [])
    .findLast(({ subject }) => isAbout(subject));
  const wantsNothing = (each: Assertion): boolean =>
    /^toBe(Falsy|Null|Undefined|Hidden|Empty)$/.test(each.matcher) ||
    (!each.matcher.includes('Greater') && NOTHING.test(code(each.expected)));
  const isAbsence = (each: Assertion): boolean =>
    (wantsNothing(each) !== each.negated) !== code(each.subject).includes('.isHidden(');

  const names = reads.map(({ node }) => calleeName(node) ?? '');
  if (names.every((name) => STATES.test(name))) return false;
  if (assertion.negated && !wantsNothing(assertion) && wantedTruth(assertion) === undefined) return true;
  if ((wantsNothing(assertion) !== assertion.negated) !== names.includes('isHidden')) {
    const wasThere = previous
      ? !isAbsence(previous)
      : earlier.some((node) => isAction(node) && isAbout(node));
    return !wasThere && !subjects.some((subject) => PROGRESS.test(subject));
  }

  const { expected } = assertion;
  if (!expected || !isEquality(assertion) || wantedTruth(assertion) !== undefined) return false;
  if (previous && !previous.negated && code(previous.expected) === code(expected)) return true;
  const written = ({ module, node }: Reading['reads'][0]): string => collapse(sourceOf(module, node));
  return (
    unwrap(expected).type === 'Identifier' &&
    tracer
      .valueOf(module, expected)
      .filter(({ node }) => node.type !== 'BinaryExpression')
      .flatMap((value) => effectsOf(tracer, value))
      .some((snapshot) => reads.some((read) => written(read) === written(snapshot)))
  );
}
