import type { Evidence, Fingerprint, Step } from '@stably/contracts';
import { describeLocator, freshSteps, hasWording } from '@stably/matcher';
import { fingerprintsOf } from './capture';
import { build } from './chains';
import type { Scene, Verdict } from './operation';

/** Steps to write in place of `steps[start..end)`. */
export interface Rewrite {
  start: number;
  end: number;
  to: Step[];
  selector?: string;
}

export function rewritten(steps: Step[], { start, end, to }: Rewrite): Step[] {
  return steps.toSpliced(start, end - start, ...to);
}

export function isSame(a: Fingerprint, b: Fingerprint): boolean {
  return a.path === b.path && a.text === b.text;
}

export function shapeOf({ path }: Fingerprint): string {
  return path.replace(/\[\d+\]/g, '');
}

export function nameOf({ role, tag, name, text }: Fingerprint): string {
  const words = name || text;
  return `${role || `<${tag}>`}${words && words.length <= 60 ? ` ${JSON.stringify(words)}` : ''}`;
}

export function matchesOf({ operation }: Scene, steps: Step[]): Promise<Fingerprint[]> {
  return fingerprintsOf(build(operation.scope, steps)).catch(() => []);
}

/** What a good engineer would write for an element in place of a run of steps, best first. */
export function freshRewrites(
  scene: Scene,
  element: Fingerprint,
  start: number,
  end: number,
  list = false,
): Rewrite[] {
  const { answer, testIdAttribute, operation, steps } = scene;
  // Where the words of the locator are what the test claims, they stay in it.
  const claims = operation.purpose !== 'act' && hasWording(steps.slice(start, end));
  const options = steps[end - 1]?.method === 'locator' ? steps[end - 1]?.options : undefined;
  return freshSteps(element, { order: answer.order, testIdAttribute, list })
    .filter(({ step }) => !claims || options || hasWording([step]))
    .map(({ step, selector }) => ({
      start,
      end,
      selector,
      to: [options ? { method: 'locator', arg: selector, options, stack: [] } : step],
    }));
}

/** The first rewrite whose steps, up to its end, find this element alone, or with `listSize`, its whole list. */
export async function firstThatFinds(
  scene: Scene,
  rewrites: Rewrite[],
  element: Fingerprint,
  listSize = 0,
): Promise<Rewrite | undefined> {
  for (const rewrite of rewrites) {
    const found = await matchesOf(scene, [...scene.steps.slice(0, rewrite.start), ...rewrite.to]);
    const isWholeList =
      found.length >= listSize && found.every((other) => shapeOf(other) === shapeOf(element));
    const alone = listSize > 0 ? isWholeList : found.length === 1;
    if (alone && found.some((other) => isSame(other, element))) return rewrite;
  }
  return undefined;
}

export function relocated(
  scene: Scene,
  kind: Verdict['kind'],
  rewrite: Rewrite,
  why: string,
  evidence: Evidence[],
): Verdict {
  const { steps, operation, target } = scene;
  const from = steps.slice(rewrite.start, rewrite.end);
  const next = rewritten(steps, rewrite);
  const outcome =
    rewrite.to.length > 0
      ? `it is now ${describeLocator(rewrite.to)}`
      : 'that step of the chain is no longer needed';
  return {
    kind,
    remedy: { kind: 'relocate', from, to: rewrite.to, selector: rewrite.selector },
    evidence: [{ kind: 'page', summary: `${describeLocator(from)} ${why}; ${outcome}` }, ...evidence],
    against: [],
    next: { target: { ...target, locator: build(operation.scope, next) }, steps: next, renames: [] },
  };
}

export function withEvidence(verdict: Verdict, kind: Evidence['kind'], summary: string): Verdict {
  return { ...verdict, evidence: [...verdict.evidence, { kind, summary }] };
}
