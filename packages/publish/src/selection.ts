import { plural, unique, type Repair } from '@stably/contracts';
import type { HeldBack } from '@stably/report';
import { heldBack, keyOf, signatureOf, type Candidate } from './candidates';
import { Draft, type Obstacle } from './draft';
import type { Snapshot } from './snapshot';

const FILES_NAMED = 10;

export interface Selection {
  draft: Draft;
  /** In the order in which they are made, each as the draft has it. */
  chosen: Candidate[];
  heldBack: HeldBack[];
}

function unexplained(files: string[]): string {
  const more = files.length > FILES_NAMED ? ` and ${plural(files.length - FILES_NAMED, 'more file')}` : '';
  return `It was verified with ${files.slice(0, FILES_NAMED).join(', ')}${more} uncommitted or since changed. Commit your work, and run fix again.`;
}

/** Adds a candidate, and gives it as it was added. */
function add(draft: Draft, candidate: Candidate, older?: Draft): Candidate | Obstacle {
  const repair = candidate.kept && older ? draft.carried(candidate.repair, older) : candidate.repair;
  if (!repair) return { reason: 'The lines that it edits have changed.' };
  const makers = [...(candidate.delta ?? [])].map(([file, blob]) => ({
    file,
    by: draft.makersOf(file, blob),
  }));
  const files = makers.flatMap(({ file, by }) => (by ? [] : file));
  if (files.length > 0) return { reason: unexplained(files) };
  const needs = unique([...candidate.needs, ...makers.flatMap(({ by = [] }) => by.map(signatureOf))]);
  const obstacle = draft.add(repair);
  return (
    obstacle ?? { ...candidate, repair, needs, issue: { ...candidate.issue, diff: draft.diffOf(repair) } }
  );
}

/** Puts together all that can be published. `older` is the draft of the branch that the kept candidates come from. */
export function select(snapshot: Snapshot, candidates: Candidate[], older?: Draft): Selection {
  const barred = new Map(candidates.flatMap((one) => (one.refusal ? [[one, one.refusal] as const] : [])));
  for (;;) {
    const draft = new Draft(snapshot);
    const added = new Map<Candidate, Candidate>();
    const obstacles = new Map<Candidate, Obstacle>();
    // A repair may rest on one that a later job made again.
    for (let before = -1; added.size > before;) {
      before = added.size;
      for (const candidate of candidates.filter((one) => !barred.has(one) && !added.has(one))) {
        const result = add(draft, candidate, older);
        if ('reason' in result) obstacles.set(candidate, result);
        else added.set(candidate, result);
      }
    }

    const known = barred.size;
    const ownerOf = (rival?: Repair): Candidate | undefined =>
      [...added].find(([, { repair }]) => repair === rival)?.[0];
    for (const [candidate, { reason, rival }] of obstacles) {
      const other = added.has(candidate) || candidate.kept ? undefined : ownerOf(rival);
      if (!other) continue;
      // The newer word of one project wins. Between two projects, nothing says which is right.
      barred.set(other, reason);
      if (!other.kept && (other.project !== candidate.project || other.job === candidate.job))
        barred.set(candidate, reason);
    }
    const signatures = new Set([...added.keys()].map(({ repair }) => signatureOf(repair)));
    for (const candidate of barred.size > known ? [] : added.keys()) {
      if (!candidate.needs.every((need) => signatures.has(need)))
        barred.set(candidate, 'It was verified together with a repair that is not published.');
    }
    if (barred.size > known) continue;

    const chosen = [...added.values()];
    const held = candidates.filter((one) => !chosen.some((other) => keyOf(other) === keyOf(one)));
    return {
      draft,
      chosen,
      heldBack: unique(held.toReversed(), keyOf)
        .reverse()
        .map((one) => heldBack(one, barred.get(one) ?? obstacles.get(one)?.reason ?? '')),
    };
  }
}
