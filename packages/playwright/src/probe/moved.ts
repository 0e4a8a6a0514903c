import type { Evidence, Fingerprint, Sighting, Step } from '@stably/contracts';
import {
  describeLocator,
  hasWording,
  isPureStructure,
  matchElement,
  namedBy,
  objectionToMove,
  sightingKey,
} from '@stably/matcher';
import { candidatesIn } from './capture';
import { build } from './chains';
import type { Scene, Verdict } from './operation';
import {
  firstThatFinds,
  freshRewrites,
  isSame,
  matchesOf,
  nameOf,
  relocated,
  rewritten,
  shapeOf,
  withEvidence,
  type Rewrite,
} from './relocation';

const FRAMES_SEARCHED = 3;
const DEAD = 'no longer matches';
const BODY: Step = { method: 'locator', arg: 'body', stack: [] };

const isFrame = ({ method }: Step): boolean => method === 'frameLocator' || method === 'contentFrame';

/** A dead locator that no rename explains. Finds its element again by what it was on a green run, or by its own words. */
export async function examineMoved(
  scene: Scene,
  verdict: Verdict,
  secondOpinion?: (seen: Sighting[], candidates: Fingerprint[]) => Promise<Match | undefined>,
): Promise<Verdict> {
  const { steps, answer } = scene;
  const dead = await firstDeadStep(scene);
  const step = steps[dead];
  if (!step) return verdict;
  const whole = answer.sightings[sightingKey(steps)] ?? [];
  const seen = answer.sightings[sightingKey(steps.slice(0, dead + 1))] ?? [];
  const declined = (kind: Evidence['kind'], summary: string): Verdict => withEvidence(verdict, kind, summary);

  const isScope = dead < steps.findLastIndex((later) => /^(locator|getBy)/.test(later.method));
  const reframed = await otherFrames(scene, dead);
  for (const rewrite of [
    ...reframed,
    ...(isScope && steps[dead + 1]?.method !== 'describe' && isPureStructure(step, answer.inSource)
      ? [{ start: dead, end: dead + 1, to: [] }]
      : []),
  ]) {
    const found = await matchesOf(scene, rewritten(steps, rewrite));
    const known = whole.some(
      ({ element, count, peers }) =>
        count === found.length && matchElement(element, found.slice(0, 1), peers).accepted,
    );
    const framed =
      whole.length === 0 && found.length === 1 && reframed.includes(rewrite) && answer.framesChanged;
    if (!found[0] || !(known || framed) || !(answer.restructured || answer.liveOnly)) continue;
    const summary = known
      ? `It is the ${nameOf(found[0])} of the last green run`
      : "The app's diff adds or removes a frame";
    return relocated(scene, verdict.kind, rewrite, DEAD, [{ kind: known ? 'fingerprint' : 'diff', summary }]);
  }
  if (step.method === 'filter' || /^(first|last|nth|and|or|visible)$/.test(step.method) || isFrame(step))
    return verdict;
  if (seen.length === 0 && !answer.liveOnly) {
    return declined('fingerprint', 'No green run has recorded what this locator matched');
  }

  // Inside what the chain still finds, and then, where that is mere structure, anywhere in its frame.
  const top = steps.slice(0, dead).findLastIndex(isFrame) + 1;
  const starts =
    top < dead &&
    scene.operation.purpose === 'act' &&
    steps.slice(top, dead).every((outer) => isPureStructure(outer, []))
      ? [dead, top]
      : [dead];
  let result = verdict;
  for (const start of starts) {
    const scope = start === top ? [...steps.slice(0, top), BODY] : steps.slice(0, start);
    const { fingerprints } = await candidatesIn(
      build(scene.operation.scope, [...scope, { method: 'first', stack: [] }]),
    );
    const own =
      seen.length > 0 ? byFingerprint(seen, fingerprints) : byOwnWords(steps.slice(dead), fingerprints);
    const choice = (!own.element && (await secondOpinion?.(seen, fingerprints))) || own;
    if (!choice.element) {
      result = declined(choice.evidence[0]?.kind ?? 'page', choice.evidence[0]?.summary ?? '');
      continue;
    }
    const { element, was, evidence } = choice;
    const checked = isScope || !!scene.target.expected;
    const objection = objectionToMove({
      step,
      was: was?.element,
      now: element,
      ancestors: await ancestorsOf(scene, element),
      acts: scene.operation.purpose === 'act',
      checked,
      ...answer,
      testIdAttribute: scene.testIdAttribute,
    });
    if (objection)
      return declined('fingerprint', `The closest element is the ${nameOf(element)}, but ${objection}`);

    const list =
      (was?.count ?? 1) > 1 ||
      (!scene.operation.strict && scene.operation.purpose !== 'act') ||
      /^(filter|last|nth)$/.test(steps[dead + 1]?.method ?? '');
    // A locator for one item of what was a list would stop checking the others, and their order.
    const listSize = Math.min(
      was?.count ?? 1,
      fingerprints.filter((other) => shapeOf(other) === shapeOf(element)).length,
    );
    const [outer] = start === top ? [] : await matchesOf(scene, scope);
    const rewrite =
      outer && isSame(outer, element)
        ? { start, end: dead + 1, to: [] }
        : await firstThatFinds(
            scene,
            await rewritesFor(scene, element, start, dead + 1, list),
            element,
            list ? listSize : 0,
          );
    if (rewrite) return relocated(scene, verdict.kind, rewrite, DEAD, evidence);
    result = declined('page', `It is the ${nameOf(element)} now, but no stable locator singles that out`);
  }
  return result;
}

/** The body of the frame that a chain ends in. */
export function surroundingsOf(steps: Step[]): Step[] {
  return [...steps.slice(0, steps.findLastIndex(isFrame) + 1), BODY];
}

export async function firstDeadStep({ operation, steps }: Scene): Promise<number> {
  for (const [index, step] of steps.entries()) {
    const chain = [...steps.slice(0, index + 1), ...(isFrame(step) ? [BODY] : [])];
    if (
      (await build(operation.scope, chain)
        .count()
        .catch(() => 0)) === 0
    )
      return index;
  }
  return steps.length;
}

/** The same chain, out of the frame that it names or inside one that it doesn't. */
async function otherFrames(scene: Scene, dead: number): Promise<Rewrite[]> {
  const { steps } = scene;
  const frames = (await matchesOf(scene, [{ method: 'locator', arg: 'iframe', stack: [] }])).slice(
    0,
    FRAMES_SEARCHED,
  );
  const entries = frames.flatMap(({ attributes }): Step[] => {
    const name = [scene.testIdAttribute, 'title', 'name', 'id'].find(
      (key) => attributes[key] && !/\d/.test(attributes[key]),
    );
    if (!name && frames.length > 1) return [];
    return [
      {
        method: 'frameLocator',
        arg: name ? `iframe[${name}=${JSON.stringify(attributes[name])}]` : 'iframe',
        stack: [],
      },
    ];
  });
  const end = steps.findIndex(isFrame) + 1;
  if (end === 0) return entries.map((entry) => ({ start: 0, end: 1, to: [entry, ...steps.slice(0, 1)] }));
  if (dead >= end && entries.length < 2) return [{ start: 0, end, to: [] }];
  return [
    ...entries.map((entry) => ({
      start: 0,
      end,
      to: [entry],
      selector: end === 1 ? String(entry.arg) : undefined,
    })),
    { start: 0, end, to: [] },
  ];
}

export interface Match {
  element?: Fingerprint;
  was?: Sighting;
  evidence: Evidence[];
}

function byFingerprint(sightings: Sighting[], candidates: Fingerprint[]): Match {
  const matches = sightings.map((was) => ({ was, ...matchElement(was.element, candidates, was.peers) }));
  const [match] = matches.sort(
    (a, b) => Number(b.accepted) - Number(a.accepted) || (b.best?.score ?? 0) - (a.best?.score ?? 0),
  );
  const element = match?.accepted && match.best ? candidates[match.best.index] : undefined;
  if (!match || !element) {
    const was = match ? nameOf(match.was.element) : 'element';
    return {
      evidence: [
        {
          kind: 'fingerprint',
          summary: `The ${was} of the last green run is not on the page: ${match?.reason}`,
        },
      ],
    };
  }
  const second = match.runnerUp && candidates[match.runnerUp.index];
  const runnerUp = second
    ? `the runner-up is the ${nameOf(second)} (${match.runnerUp?.score.toFixed(2)})`
    : 'there is no runner-up';
  const summary = `The ${nameOf(element)} matches the element of the last green run (${match.best?.score.toFixed(2)}); ${runnerUp}`;
  return { element, was: match.was, evidence: [{ kind: 'fingerprint', summary }] };
}

function byOwnWords(steps: Step[], candidates: Fingerprint[]): Match {
  const [element, ...others] = namedBy(steps, candidates);
  const words = describeLocator(steps);
  if (element && others.length === 0) {
    return {
      element,
      evidence: [
        { kind: 'page', summary: `The words of ${words} name exactly one element, the ${nameOf(element)}` },
      ],
    };
  }
  const summary = element
    ? `The words of ${words} fit the ${nameOf(element)} and ${others.length} more`
    : "There is no diff of this markup and no green run to compare with, and the locator's words name no element";
  return { evidence: [{ kind: 'page', summary }] };
}

/** Locators for the element itself, and then for it inside each of its nearest ancestors. */
export async function rewritesFor(
  scene: Scene,
  element: Fingerprint,
  start: number,
  end: number,
  list = false,
): Promise<Rewrite[]> {
  const own = freshRewrites(scene, element, start, end, list);
  const nameless = list ? [] : freshRewrites(scene, element, start, end, true).slice(0, 1);
  // A bare tag is unique only by chance.
  const isBare = ({ selector = '' }: Rewrite): boolean =>
    start === 0 && selector === element.tag && !/^(h1|main|form|table)$/.test(selector);
  const all = [
    ...own.filter((rewrite) => !isBare(rewrite)),
    ...(await scoped(scene, element, [...own.slice(0, 3), ...nameless])),
  ];
  // Finding an element by the very text that is then expected of it would check nothing twice, so that comes last.
  const isCircular = ({ to }: Rewrite): number =>
    Number(scene.operation.action.endsWith('.text') && hasWording(to.slice(-1)));
  return all.sort((a, b) => isCircular(a) - isCircular(b));
}

async function ancestorsOf(scene: Scene, { path }: Fingerprint): Promise<Fingerprint[]> {
  const frame = scene.steps.slice(0, scene.steps.findLastIndex(isFrame) + 1);
  // XPath does not enter a shadow root.
  const arg = path.includes('#shadow-root') ? ':has(*)' : `xpath=${path}/ancestor::*`;
  const found = await matchesOf(scene, [...frame, { method: 'locator', arg, stack: [] }]);
  return found.filter((other) => path.startsWith(`${other.path}/`));
}

export async function scoped(scene: Scene, element: Fingerprint, rewrites: Rewrite[]): Promise<Rewrite[]> {
  const ancestors = await ancestorsOf(scene, element);
  const unclaimed = { ...scene, steps: [] };
  const scopes = ancestors
    .filter(({ tag }) => tag !== 'html' && tag !== 'body')
    .reverse()
    .flatMap((ancestor) =>
      [...freshRewrites(unclaimed, ancestor, 0, 0), ...freshRewrites(unclaimed, ancestor, 0, 0, true)]
        .filter(({ to, selector }) => to[0]?.method !== 'getByText' && !/^(div|span|p)$/.test(selector ?? ''))
        .slice(0, 2),
    )
    .slice(0, 10);
  return scopes.flatMap((scope) =>
    rewrites.map((own) => ({
      ...own,
      to: [...scope.to, ...own.to],
      selector: own.selector && `${scope.selector} >> ${own.selector}`,
    })),
  );
}
