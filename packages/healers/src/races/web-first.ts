import { collapse } from '@stably/contracts';
import { calleeName, receiverOf, sourceOf, type Node } from '@stably/syntax';
import { isEquality, wantedTruth } from './assertion';
import { behind, type Reading } from './reading';

const OPPOSITES: Record<string, string> = {
  Visible: 'Hidden',
  Hidden: 'Visible',
  Enabled: 'Disabled',
  Disabled: 'Enabled',
};

const BY_READ: Record<string, string> = {
  inputValue: 'toHaveValue',
  getAttribute: 'toHaveAttribute',
  textContent: 'toHaveText',
  title: 'toHaveTitle',
  url: 'toHaveURL',
};

export interface WebFirst {
  target: Node;
  /** With any `not.` before it. */
  matcher: string;
  args: Node[];
}

/**
 * Playwright's own matcher for a reading, where it accepts the same pages. `toHaveText` does not for a string whose white
 * space matters, and nor does `toHaveURL` for one that `baseURL` could complete.
 */
export function webFirst(reading: Reading): WebFirst | undefined {
  const { module, assertion, reads } = reading;
  const { expected, matcher, negated } = assertion;
  const subject = behind(reading, assertion.subject);
  const isLength = subject.type === 'MemberExpression' && sourceOf(module, subject.property) === 'length';
  const read = isLength ? behind(reading, subject.object) : subject;
  const target = receiverOf(read);
  const name = calleeName(read) ?? '';
  if (reads.length > 1 || reads[0].node !== read || read.type !== 'CallExpression' || !target)
    return undefined;
  // `page.textContent(selector)` takes the first match, where a locator wants only one.
  if (read.arguments.length !== (name === 'getAttribute' ? 1 : 0)) return undefined;

  const truth = wantedTruth(assertion);
  if (name.startsWith('is') && truth !== undefined) {
    const state = name.slice('is'.length);
    const opposite = OPPOSITES[state] ? `toBe${OPPOSITES[state]}` : `not.toBe${state}`;
    return { target, matcher: truth ? `toBe${state}` : opposite, args: [] };
  }
  if (!expected || negated) return undefined;
  const counts = name.startsWith('all')
    ? isLength
      ? isEquality(assertion)
      : matcher === 'toHaveLength'
    : name === 'count' && isEquality(assertion);
  if (counts) return { target, matcher: 'toHaveCount', args: [expected] };

  const same = BY_READ[name];
  if (!same || isLength || (name === 'url' && !/page/i.test(sourceOf(module, target)))) return undefined;
  const literal = expected.type === 'Literal' ? expected.value : undefined;
  const isWhole =
    typeof literal === 'string' &&
    (name !== 'textContent' || literal === collapse(literal)) &&
    (name !== 'url' || /^https?:\/\/.*\//.test(literal));
  const exact = matcher === 'toMatch' ? literal instanceof RegExp : isEquality(assertion) && isWhole;
  return exact ? { target, matcher: same, args: [...read.arguments, expected] } : undefined;
}
