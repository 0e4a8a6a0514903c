import type { Step } from '@stably/contracts';
import { evidenceOf, renamedLocators, sightingKey } from '@stably/matcher';
import type { Verdict } from './operation';
import type { Sitting } from './sitting';

/** How a locator reads after the detours that its test has already taken. */
export function carriedOver(
  { detours }: Pick<Sitting, 'detours'>,
  steps: Step[],
): { steps: Step[]; verdict: Verdict } | undefined {
  const sites = new Set(steps.map((step) => JSON.stringify(step.stack[0])));
  // A literal that the app still has elsewhere is only known to be stale where it was found so.
  const renames = detours.flatMap(({ from, renames }) =>
    renames.filter(
      (rename) =>
        !rename.beforeElsewhere ||
        from.some((step) => sites.has(JSON.stringify(step.stack[0]))) ||
        sightingKey(from) === sightingKey(steps),
    ),
  );
  const [renamed] = renamedLocators(steps, renames);
  if (renamed) {
    const { substitutions, wording } = renamed;
    const remedy = { kind: 'substitute' as const, substitutions, wording };
    return {
      steps: renamed.steps,
      verdict: { kind: 'absent', remedy, evidence: renamed.renames.map(evidenceOf), against: [] },
    };
  }

  for (const { verdict } of detours) {
    if (verdict.remedy?.kind !== 'relocate' || verdict.kind !== 'dead') continue;
    const { from, to } = verdict.remedy;
    const at = steps.findIndex(
      (_, index) => sightingKey(steps.slice(index, index + from.length)) === sightingKey(from),
    );
    if (at < 0) continue;
    const remedy = { ...verdict.remedy, from: steps.slice(at, at + from.length) };
    return {
      steps: steps.toSpliced(at, from.length, ...to),
      verdict: { kind: 'absent', remedy, evidence: verdict.evidence, against: [] },
    };
  }
  return undefined;
}
