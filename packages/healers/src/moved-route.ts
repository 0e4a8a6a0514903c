import type { Finding, Rename } from '@stably/contracts';
import { evidenceOf, rewordings } from '@stably/matcher';
import type { Healer } from './healer';

/** A `goto` of an address that the app has renamed everywhere. The edit is a substitution like any other. */
export const movedRoute: Healer = {
  async diagnose({ status, findings }, { changesFor }) {
    const found: Finding[] = [];
    for (const visit of status === 'failed' ? findings.filter(({ action }) => action === 'goto') : []) {
      const [before = ''] = visit.expected ?? [];
      if (before === '/' || before === '') continue;
      const { renames } = await changesFor({ steps: [], expected: [before] });
      const routes = renames.filter(
        (rename) => isAddress(rename) && !rename.refusal && !rename.beforeElsewhere,
      );
      const [moved] = rewordings(before, routes);
      if (!moved) continue;
      const substitutions = [{ stack: visit.stack, path: [0], before, after: moved.text }];
      found.push({
        ...visit,
        remedy: { kind: 'substitute', substitutions, wording: false },
        evidence: moved.renames.map(evidenceOf),
      });
    }
    return found;
  },

  propose: () => [],
};

/** A bare word in code may be anything, such as a storage key that is named like the page. */
function isAddress({ slot, before }: Rename): boolean {
  return slot === 'path' || slot === 'href' || (slot === 'string' && before.includes('/'));
}
