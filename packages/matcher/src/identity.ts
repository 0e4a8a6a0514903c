import { overlap, wordingLikeness } from './likeness';
import { wordsOf, type Traits } from './traits';

const MARK_NAMES = {
  testId: 'test id',
  id: 'id',
  name: 'name attribute',
  href: 'link target',
  src: 'source',
};

const isControl = ({ kind }: Traits): boolean => kind !== 'content' && kind !== 'heading';
const isFigure = (word: string): boolean => /\p{N}/u.test(word);
const phrase = (words: string[] = []): string => words.join('');
const stem = ({ wordings: [words = []] }: Traits): string => phrase(words.filter((word) => !isFigure(word)));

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

/** Why the likeliest candidate cannot be trusted to be the old element. */
export function objectionTo(old: Traits, now: Traits, twins: Traits[]): string | undefined {
  if (old.kind !== now.kind && (isControl(old) || (old.kind === 'heading' && isControl(now))))
    return 'is another kind of element';
  if (old.element.visible && !now.element.visible) return 'is hidden';
  const surroundings = ({ wordings, row, neighbours }: Traits): string =>
    [wordings[0], row.length > 0 ? row : neighbours].map(phrase).join();
  const byPlaceOnly = twins.some(
    (twin) => surroundings(twin) === surroundings(old) && phrase(twin.classes) === phrase(old.classes),
  );
  if (byPlaceOnly && !sharedMark(old, now, twins)) return 'differs from its look-alikes only by its place';
  return undefined;
}

/** What shows that it is the same element. Looks and place never do: a neighbour inherits both. */
export function proofOf(old: Traits, now: Traits, peers: Traits[], twins: Traits[]): string | undefined {
  const mark = sharedMark(old, now, peers);
  if (mark) return `the same ${mark}`;
  const sameName = phrase(old.wordings[0]) === phrase(now.wordings[0]);
  const renamed = old.element.label !== '' && now.element.label !== '' && !sameName;
  const sameWords = old.wordings.some((a) => now.wordings.some((b) => phrase(a) === phrase(b)));
  if (sameWords && !renamed) return 'the same words';
  const sameSpot = old.element.role === now.element.role && overlap(old.neighbours, now.neighbours) >= 0.7;
  if (!sameSpot) return undefined;
  if (old.wordings.length + now.wordings.length === 0) {
    const sameLook = isControl(old)
      ? overlap(old.classes, now.classes) >= 0.8
      : old.element.tag === now.element.tag;
    return sameLook || old.kind !== 'action' ? 'the same surroundings' : undefined;
  }
  if (isControl(old)) return undefined;
  const sameButFigures = stem(old) === stem(now) && old.wordings.length > 0 && now.wordings.length > 0;
  const recounted = sameButFigures && (twins.length === 0 || old.row.length > 0);
  const isLong = wordsOf(old.element.text).length >= 8 && twins.length === 0;
  return recounted || (isLong && wordingLikeness(old, now) >= 0.8) ? 'the same surroundings' : undefined;
}

function sharedMark(old: Traits, now: Traits, peers: Traits[]): string | undefined {
  return Object.entries(MARK_NAMES).find(([mark]) => {
    const value = old.marks.get(mark);
    if (!value || value !== now.marks.get(mark) || peers.some((peer) => peer.marks.get(mark) === value))
      return false;
    // A counted id passes to the next element when one is removed.
    return mark === 'href' || mark === 'src' || !/\d|^[:«_]r\w+[:»_]$/.test(value);
  })?.[1];
}
