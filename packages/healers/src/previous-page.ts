import type { Node } from '@stably/syntax';
import type { Healer } from './healer';
import { assertionOf } from './races/assertion';
import { copyOf } from './races/splice';
import { isOnPage, spotsAlong, subjectOf } from './spots';
import { beside } from './statements';
import { declarationAt } from './tracing/scopes';

/** A step that ran while the previous content was still there. It waits for its one match, and never takes the first. */
export const previousPage: Healer = {
  // The probe slows a test a little, so it may miss a race that a clean run shows.
  async diagnose({ errors, findings }) {
    if (findings.some(({ kind, followed }) => kind === 'ambiguous' && !followed)) return [];
    return errors.flatMap(({ message, stack }) => {
      const locator = /strict mode violation: (.+) resolved to \d+ elements/.exec(message)?.[1];
      if (!locator) return [];
      const evidence = [
        {
          kind: 'timing' as const,
          summary: `${locator} was used while the previous content was still on the page`,
        },
      ];
      return {
        kind: 'race' as const,
        action: '',
        stack,
        steps: [],
        url: '',
        followed: false,
        remedy: { kind: 'settle' as const, stack },
        evidence,
        against: [],
      };
    });
  },

  propose({ remedy }, { tracer, edits }) {
    const [spot] = remedy?.kind === 'settle' ? spotsAlong(tracer, remedy.stack) : [];
    const subject = spot && subjectOf(spot.call);
    if (!spot || !subject || isOnPage(spot) || wantsNone(spot.call)) return [];
    const { module, statement } = spot;
    if (!declarationAt(statement, 'expect')) return [];
    const wait = `await expect(${copyOf(module, subject, edits)}).toHaveCount(1);`;
    return [[beside(module, statement, 'before', wait)]];
  },
};

/** On its way to no match, a locator need never be seen with one. */
function wantsNone(call: Node): boolean {
  const { matcher = '', negated } = assertionOf(call) ?? {};
  return negated ? /^toBe(Visible|Attached)$/.test(matcher) : matcher === 'toBeHidden';
}
