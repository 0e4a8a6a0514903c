import type { Fingerprint } from '@stably/contracts';
import { claims, inAnotherRow, objectionTo, proofOf, twinsOf } from './identity';
import { inSamePlace, likeness } from './likeness';
import { areKin, traitsOf, type Traits } from './traits';

export interface Ranked {
  index: number;
  score: number;
}

export interface ElementMatch {
  best?: Ranked;
  runnerUp?: Ranked;
  accepted: boolean;
  reason: string;
}

interface Candidate extends Ranked {
  traits: Traits;
}

const MIN_SCORE = 0.6;
const MIN_LEAD = 0.06;
/** How far below its family's best a member may score and still be preferred for its role or tag. */
const FAMILY_SPREAD = 0.2;

const SHORTLIST = { size: 5, minScore: 0.25 };

interface Ranking {
  was: Traits;
  others: Traits[];
  twins: Traits[];
  ranked: Candidate[];
  /** Whether nothing shows it to be another of the old elements. */
  isFree(candidate: Candidate): boolean;
}

function rank(old: Fingerprint, candidates: Fingerprint[], peers: Fingerprint[]): Ranking {
  const was = traitsOf(old);
  const others = peers.filter((peer) => peer.path !== old.path && !areKin(peer, old)).map(traitsOf);
  const twins = twinsOf(was, others);
  const ranked = candidates
    .map(traitsOf)
    .map((traits, index) => ({ traits, index, score: likeness(was, traits) }))
    .sort((a, b) => b.score - a.score);
  const isFree = ({ traits, score }: Candidate): boolean =>
    !inAnotherRow(was, traits, twins) && !others.some((peer) => claims(peer, was, traits, score));
  return { was, others, twins, ranked, isFree };
}

/** The candidates that the old element may be, best first, where `matchElement` cannot tell. */
export function shortlistFor(
  old: Fingerprint,
  candidates: Fingerprint[],
  peers: Fingerprint[],
): Fingerprint[] {
  const { was, others, twins, ranked, isFree } = rank(old, candidates, peers);
  const isPeer = ({ element: { name, role } }: Traits): boolean =>
    name !== old.name && others.some(({ element }) => element.name === name && element.role === role);
  return ranked
    .filter((one) => one.score >= SHORTLIST.minScore && isFree(one))
    .map(({ traits }) => traits)
    .filter(
      (now) =>
        now.kind === was.kind && inSamePlace(was, now) && !isPeer(now) && !objectionTo(was, now, twins),
    )
    .slice(0, SHORTLIST.size)
    .map(({ element }) => element);
}

/** Which candidate the old element is now. `peers` are other elements that were on the page with it. */
export function matchElement(
  old: Fingerprint,
  candidates: Fingerprint[],
  peers: Fingerprint[],
): ElementMatch {
  const { was, others, twins, ranked, isFree } = rank(old, candidates, peers);
  const top = ranked.find(isFree);
  if (!top) return { accepted: false, reason: 'Everything like it on the page is another element' };
  const family = new Set(
    ranked.filter((one) => one === top || areKin(one.traits.element, top.traits.element)),
  );
  const close = [...family].filter((one) => one.score >= top.score - FAMILY_SPREAD && isFree(one));
  const best =
    close.find(({ traits }) => old.role !== '' && traits.element.role === old.role) ??
    close.find(({ traits }) => traits.kind === was.kind && traits.element.tag === old.tag) ??
    close.find(({ traits }) => traits.kind === was.kind) ??
    top;
  const rival = ranked.find(
    (one) => !family.has(one) && !areKin(one.traits.element, best.traits.element) && isFree(one),
  );

  const proof = proofOf(was, best.traits, others, twins);
  const doubt =
    objectionTo(was, best.traits, twins) ??
    (!proof || top.score < MIN_SCORE ? 'has too little in common with it' : undefined) ??
    (rival && top.score - rival.score < MIN_LEAD ? 'is no likelier than another' : undefined);
  return {
    best: { index: best.index, score: best.score },
    ...(rival && { runnerUp: { index: rival.index, score: rival.score } }),
    accepted: !doubt,
    reason: doubt ? `The closest element ${doubt}` : `It has ${proof}, and no other element comes close`,
  };
}
