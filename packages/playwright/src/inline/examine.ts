import type { Fingerprint, Heal, Sighting } from '@stably/contracts';
import {
  describeLocator,
  isItsOwnClaim,
  literalsOf,
  objectionToHeal,
  shortlistFor,
  sightingKey,
} from '@stably/matcher';
import { candidatesIn } from '../probe/capture';
import { build } from '../probe/chains';
import { examineMoved, firstDeadStep, surroundingsOf, type Match } from '../probe/moved';
import type { Scene, Verdict } from '../probe/operation';
import { addressOf } from '../probe/page-text';
import { matchesOf, nameOf } from '../probe/relocation';
import type { Adviser } from './counsel';
import type { Chooser } from './healer';

export interface Cure {
  verdict: Verdict;
  decidedBy: Heal['decidedBy'];
}

/** The one element that a dead, described locator means. With no diff to vouch for it, it must clear more doubts. */
export async function examineDescribed(
  scene: Scene,
  adviser: Adviser,
  choose: Chooser,
): Promise<Cure | undefined> {
  const { steps, stack, answer, operation, testIdAttribute } = scene;
  if (answer.tolerated || answer.optedOut || stack.length === 0) return undefined;
  const dead = await firstDeadStep(scene);
  const [step, ...later] = steps.slice(dead);
  const description = later.find(({ method }) => method === 'describe')?.arg;
  const acts = operation.purpose === 'act';
  if (!step || typeof description !== 'string') return undefined;
  const use = { acts, checked: !!scene.target.expected };
  if (isItsOwnClaim([step, ...later], use)) return undefined;

  const seen = answer.sightings[sightingKey(steps)] ?? [];
  // For an action, a fingerprint may outweigh a name that the app still uses elsewhere.
  const lenient = acts && seen.length > 0 ? { ...scene, answer: { ...answer, inSource: [] } } : scene;
  const verdict = await examineMoved(
    lenient,
    { kind: 'dead', evidence: [], against: [] },
    (was, candidates) => byModel(scene, description, was, candidates, choose),
  );
  const [now] = verdict.next ? await matchesOf(scene, verdict.next.steps) : [];
  if (!now || !verdict.next || verdict.remedy?.kind !== 'relocate') return undefined;
  const leavesScope = verdict.remedy.from[0] !== step;
  if (leavesScope && seen.length === 0) return undefined;

  const scope = surroundingsOf(verdict.next.steps);
  const objection = await objectionToHeal({
    ...{ step, description, seen, now, testIdAttribute, ...use },
    scoped: dead > 0,
    stillInSource: literalsOf(verdict.remedy.from).some((literal) => answer.inSource.includes(literal)),
    page: (await candidatesIn(build(operation.scope, scope))).fingerprints,
    appSays: (words) => adviser.appSays(words, stack),
    testsUse: (identifier) => adviser.testsUse(identifier, stack),
  });
  if (objection) return undefined;
  const kinds = verdict.evidence.map(({ kind }) => kind);
  return {
    verdict,
    decidedBy: (['model', 'fingerprint'] as const).find((kind) => kinds.includes(kind)) ?? 'words',
  };
}

async function byModel(
  { steps, operation }: Scene,
  description: string,
  seen: Sighting[],
  candidates: Fingerprint[],
  choose: Chooser,
): Promise<Match | undefined> {
  for (const was of seen) {
    const shortlist = shortlistFor(was.element, candidates, was.peers);
    if (shortlist.length === 0) continue;
    const choice = await choose({
      sections: {
        Step: `${operation.action} on ${describeLocator(steps)}\nat ${addressOf(operation.page.url())}`,
        Description: description,
        'The element on the last green run': portraitOf(was.element),
        'Other elements on that run': was.peers.map(nameOf).join('\n'),
        ...Object.fromEntries(shortlist.map((element, at) => [`Candidate ${at + 1}`, portraitOf(element)])),
      },
    });
    const element = choice && shortlist[choice.candidate - 1];
    if (!element) return undefined;
    const summary = `A model chose the ${nameOf(element)} from a shortlist of ${shortlist.length}: ${choice.reason}`;
    return { element, was, evidence: [{ kind: 'model', summary }] };
  }
  return undefined;
}

function portraitOf({ tag, role, name, label, text, attributes, neighbours, row }: Fingerprint): string {
  return JSON.stringify({ tag, role, name, label, text, attributes, neighbours, row }, null, 1);
}
