import { calleeName, sourceOf } from '@stably/syntax';
import type { Healer } from './healer';
import { beside, spotAt, subjectOf } from './statements';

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

  propose({ remedy }, { tracer }) {
    const spot = remedy?.kind === 'settle' && remedy.stack[0] && spotAt(tracer, remedy.stack[0]);
    const subject = spot && subjectOf(spot.call);
    if (
      !spot ||
      !subject ||
      !spot.module.nodes.some(
        (node) =>
          calleeName(node) === 'expect' || (node.type === 'ImportSpecifier' && node.local.name === 'expect'),
      )
    )
      return [];
    return [
      [
        beside(
          spot.module,
          spot.statement,
          'before',
          `await expect(${sourceOf(spot.module, subject)}).toHaveCount(1);`,
        ),
      ],
    ];
  },
};
