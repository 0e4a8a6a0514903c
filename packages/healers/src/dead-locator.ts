import type { Finding } from '@stably/contracts';
import { describeLocator, evidenceOf, renamedLocators } from '@stably/matcher';
import { substituteAll, type Healer } from './healer';

/** A locator whose test id, id, class, role, name, label, placeholder or text the app renamed. */
export const deadLocator: Healer = {
  // A step that is content with no match, such as `toBeHidden()`, must follow the rename too, or it checks nothing.
  async diagnose(result, { changesFor }) {
    const found: Finding[] = [];
    for (const finding of result.findings.filter(
      ({ kind, remedy, steps }) => kind === 'absent' && !remedy && steps.length > 0,
    )) {
      const { renames } = await changesFor({ steps: finding.steps, expected: [] });
      const certain = renames.filter((rename) => !rename.refusal && !rename.beforeElsewhere);
      const [renamed, ...others] = renamedLocators(finding.steps, certain);
      if (!renamed) continue;
      // With no match on the page, nothing can choose between two renames.
      const hasRival = others.some(
        ({ renames, steps }) =>
          !renames.some((rename) => renamed.renames.includes(rename)) &&
          describeLocator(steps) !== describeLocator(renamed.steps),
      );
      if (hasRival) continue;
      const { substitutions, wording } = renamed;
      const evidence = renamed.renames.map(evidenceOf);
      found.push({ ...finding, remedy: { kind: 'substitute', substitutions, wording }, evidence });
    }
    return found;
  },

  propose({ kind, remedy }, { tracer }) {
    return kind !== 'mismatch' && remedy?.kind === 'substitute'
      ? substituteAll(remedy.substitutions, tracer)
      : [];
  },
};
