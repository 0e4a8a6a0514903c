import type { Failure, Finding, Result, Site } from '@stably/contracts';
import { valuesOf, type Values } from './values';

/** What the failing step met. */
export interface Symptom {
  kind: 'dead' | 'blocked' | 'ambiguous' | 'mismatch' | 'other';
  text: string;
  finding?: Finding;
  error?: Failure;
  site?: Site;
  values?: Values;
}

const OBSTACLES: [RegExp, string][] = [
  [/intercepts pointer events/, 'covered by another element'],
  [/element is not (enabled|editable)|^Received( string)?: +disabled/m, 'disabled'],
  [/element is not visible|^Received( string)?: +hidden/m, 'hidden'],
];

export function symptomOf({ findings, errors }: Result, describe: (finding: Finding) => string): Symptom {
  const finding = findings.findLast(({ kind, followed }) => kind !== 'absent' && !followed);
  const error = errors.findLast(({ stack }) => stack.length > 0) ?? errors[0];
  const message = error?.message ?? '';
  const facts = { finding, error, site: finding?.stack[0] ?? error?.stack[0] };
  const locator = finding?.steps.length
    ? describe(finding)
    : /(?:^Locator: +|waiting for |strict mode violation: )((?:getBy|locator).+?)(?: resolved to.*)?$/m.exec(
        message,
      )?.[1];
  const subject = locator ?? 'The element';

  if (finding?.kind === 'dead') return { ...facts, kind: 'dead', text: `Nothing matches ${locator}` };
  const matches = /strict mode violation: .* resolved to (\d+) elements/.exec(message)?.[1];
  if (finding?.kind === 'ambiguous' || matches) {
    const text = `${subject} matches ${matches ?? 'several'} elements, where it must match one`;
    return { ...facts, kind: 'ambiguous', text };
  }
  const obstacle = OBSTACLES.find(([sign]) => sign.test(message))?.[1];
  if (finding?.kind === 'blocked' || obstacle) {
    return { ...facts, kind: 'blocked', text: `${subject} is there, but ${obstacle ?? 'cannot be used'}` };
  }
  const values = valuesOf(finding, message);
  if (!values) return { ...facts, kind: 'other', text: message.split('\n')[0] || 'The test failed' };
  const received =
    values.received.length > 200
      ? `a text of ${values.received.length} characters without it`
      : values.received;
  const text = `Expected ${values.expected}${locator ? ` of ${locator}` : ''}, received ${received}`;
  return { ...facts, kind: 'mismatch', text, values };
}
