import type { Fingerprint } from '@stably/contracts';
import { inSamePlace, likeness, overlap, wordingLikeness } from './likeness';
import { isGenerated } from './stable-names';
import { wordsOf, type Traits } from './traits';

const OWN_MARKS = { testId: 'the same test id', id: 'the same id', name: 'the same name attribute' };
const TARGETS = { href: 'the same link target', src: 'the same source' };

const isControl = ({ kind }: Traits): boolean => kind !== 'content' && kind !== 'heading';
const isFigure = (word: string): boolean => /\p{N}/u.test(word);
const phrase = (words: string[] = []): string => words.join('');
const stem = ({ wordings: [words = []] }: Traits): string => phrase(words.filter((word) => !isFigure(word)));

/** A button that opens a list and a combobox are one widget under two roles. */
export function bothPopUp(old: Fingerprint, now: Fingerprint): boolean {
  return [old, now].every(({ role, attributes }) => role === 'combobox' || 'aria-haspopup' in attributes);
}

/** The peers that are the same thing again, as the buttons of other rows are. */
export function twinsOf(old: Traits, peers: Traits[]): Traits[] {
  return peers.filter(
    (peer) =>
      peer.kind === old.kind &&
      (stem(peer) === stem(old) || (old.element.text !== '' && peer.element.text === old.element.text)),
  );
}

/** Whether it belongs to another record than the old element did, however alike the two look. */
export function inAnotherRow(old: Traits, now: Traits, twins: Traits[]): boolean {
  if (old.row.length === 0) return false;
  const others = twins.filter((twin) => twin.row.length > 0 && phrase(twin.row) !== phrase(old.row));
  if (others.length > 0) {
    const telling = old.row.filter((word) => !others.some((twin) => twin.row.includes(word)));
    const around = now.row.length > 0 ? now.row : [...now.neighbours, ...now.wordings.flat()];
    return !(telling.length > 0 ? telling : old.row).every((word) => around.includes(word));
  }
  const own = new Set([...old.wordings, ...now.wordings].flat());
  const lost = old.row.filter((word) => !own.has(word) && !now.row.includes(word));
  const gained = now.row.filter((word) => !own.has(word) && !old.row.includes(word));
  return lost.length > 0 && gained.length > 0 && (isControl(old) || overlap(old.row, now.row) < 0.5);
}

/** Whether the peer explains the candidate better than the old element does with `score`. */
export function claims(peer: Traits, old: Traits, now: Traits, score: number): boolean {
  // Rows get sorted, so a twin that once sat there has no claim to what is in the old element's row.
  const keptRow =
    old.row.length > 0 && phrase(now.row) === phrase(old.row) && phrase(peer.row) !== phrase(old.row);
  return !keptRow && likeness(peer, now) > score;
}

/** Why the likeliest candidate cannot be trusted to be the old element. */
export function objectionTo(old: Traits, now: Traits, twins: Traits[]): string | undefined {
  if (
    old.kind !== now.kind &&
    !bothPopUp(old.element, now.element) &&
    (isControl(old) || (old.kind === 'heading' && isControl(now)))
  )
    return 'is another kind of element';
  if (old.element.visible && !now.element.visible) return 'is hidden';
  const surroundings = ({ wordings, row, neighbours }: Traits): string =>
    [wordings[0], row.length > 0 ? row : neighbours].map(phrase).join();
  const byPlaceOnly = twins.some(
    (twin) => surroundings(twin) === surroundings(old) && phrase(twin.classes) === phrase(old.classes),
  );
  if (byPlaceOnly && !sharedMark(old, now, twins, OWN_MARKS))
    return 'differs from its look-alikes only by its place';
  return undefined;
}

/** What shows that it is the same element. Place alone never does: a neighbour inherits it. */
export function proofOf(old: Traits, now: Traits, peers: Traits[], twins: Traits[]): string | undefined {
  const own = sharedMark(old, now, peers, OWN_MARKS);
  if (own || !inSamePlace(old, now)) return own;
  const sameName = phrase(old.wordings[0]) === phrase(now.wordings[0]);
  const relabelled = old.element.label !== '' && now.element.label !== '' && !sameName;
  const sameWords = old.wordings.some((a) => now.wordings.some((b) => phrase(a) === phrase(b)));
  // Any count or price may happen to show the same figure.
  const isChance =
    !isControl(old) &&
    stem(old) === '' &&
    overlap(old.neighbours, now.neighbours) < 0.5 &&
    overlap(old.row, now.row) < 0.8;
  if (sameWords && !relabelled && !isChance) return 'the same words';
  if (sameContent(old, now, peers)) return 'much the same content';
  return (
    sharedMark(old, now, peers, TARGETS) ??
    (fillsSameSlot(old, now, twins) ? 'the same surroundings' : undefined)
  );
}

/** A container is known by most of its text, unless others have most of it too. */
function sameContent(old: Traits, now: Traits, peers: Traits[]): boolean {
  return (
    !isControl(old) &&
    wordsOf(old.element.text).length >= 8 &&
    wordingLikeness(old, now) >= 0.8 &&
    peers.every((peer) => wordingLikeness(old, peer) < 0.6)
  );
}

/** For an element with no words, or one that shows a figure. */
function fillsSameSlot(old: Traits, now: Traits, twins: Traits[]): boolean {
  if (old.element.role !== now.element.role || overlap(old.neighbours, now.neighbours) < 0.7) return false;
  if (old.wordings.length === 0 || now.wordings.length === 0) {
    const sameLook =
      old.kind === 'action' ? overlap(old.classes, now.classes) >= 0.8 : old.element.tag === now.element.tag;
    return sameLook && old.wordings.length === now.wordings.length;
  }
  return !isControl(old) && stem(old) === stem(now) && (twins.length === 0 || old.row.length > 0);
}

function sharedMark(
  old: Traits,
  now: Traits,
  peers: Traits[],
  marks: Record<string, string>,
): string | undefined {
  return Object.entries(marks).find(([mark]) => {
    const value = old.marks.get(mark);
    if (!value || value !== now.marks.get(mark)) return false;
    // A counted id passes to the next element when one is removed.
    const isCounted = marks === OWN_MARKS && isGenerated(value);
    return !isCounted && peers.every((peer) => peer.marks.get(mark) !== value);
  })?.[1];
}
