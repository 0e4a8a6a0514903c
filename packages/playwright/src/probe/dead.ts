import type { Evidence } from '@stably/contracts';
import { describeLocator, evidenceOf, mentions, renamedLocators, removalEvidence } from '@stably/matcher';
import { build } from './chains';
import type { Scene, Verdict } from './operation';
import { objectionsTo } from './objections';

/** Nothing matches the locator. Finds the one element that the app's diff says it has become, if there is one. */
export async function examineDead(scene: Scene): Promise<Verdict> {
  const { operation, target, steps, answer } = scene;
  const removed = answer.changes.removed.filter((element) => mentions(steps, element));
  const evidence: Evidence[] = [];
  const against: Evidence[] = [];
  const living = [];
  for (const candidate of renamedLocators(steps, answer.changes.renames)) {
    const locator = build(operation.scope, candidate.steps);
    const count = await locator.count().catch(() => 0);
    if (count === 0) continue;
    const objections = await objectionsTo(candidate.renames, locator, removed);
    against.push(...objections.refusals);
    evidence.push(...objections.doubts);
    if (objections.refusals.length + objections.doubts.length > 0) continue;
    if (count === 1 || !operation.strict) living.push({ ...candidate, locator });
    else
      evidence.push({
        kind: 'page',
        summary: `${describeLocator(candidate.steps)} would match ${count} elements`,
      });
  }

  const [best, ...others] = living;
  const declined = (): Verdict => ({
    kind: 'dead',
    evidence,
    against: [...against, ...removed.map(removalEvidence)],
  });
  if (!best) return declined();
  for (const rival of others.filter(
    (other) => !other.renames.some((rename) => best.renames.includes(rename)),
  )) {
    if (
      (await build(operation.scope, [
        ...best.steps,
        { method: 'and', arg: { steps: rival.steps }, stack: [] },
      ]).count()) > 0
    )
      continue;
    const summary = `The diff fits both ${describeLocator(best.steps)} and ${describeLocator(rival.steps)}`;
    evidence.push({ kind: 'page', summary });
    return declined();
  }
  return {
    kind: 'dead',
    remedy: { kind: 'substitute', substitutions: best.substitutions, wording: best.wording },
    evidence: [
      ...best.renames.map(evidenceOf),
      {
        kind: 'page',
        summary: `The old locator matches nothing; ${describeLocator(best.steps)} does${others[0] ? `; the runner-up is ${describeLocator(others[0].steps)}` : ', with no runner-up'}`,
      },
    ],
    against: [],
    next: { target: { ...target, locator: best.locator }, steps: best.steps, renames: best.renames },
  };
}
