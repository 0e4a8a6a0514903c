import { wordsOf, type Traits } from './traits';

/** How much agreement counts, and how much disagreement. A refactoring renames ids, so a new one says little. */
type Weights = [agreeing: number, differing: number];

const MARKS = new Map<string, Weights>([
  ['testId', [3, 0.3]],
  ['id', [2.5, 0.3]],
  ['name', [2.5, 1]],
  ['href', [2, 1]],
  ['src', [1.5, 0.5]],
  ['for', [1, 0.3]],
  ['value', [1, 1]],
  ['type', [0.3, 0.7]],
]);

/** In pixels. */
const NEAR = 250;
const ALIGNED = 12;

/** From 0 to 1. What neither element has does not count. */
export function likeness(old: Traits, now: Traits): number {
  let [sum, total] = [0, 0];
  const add = (similarity: number, agreeing: number, differing = agreeing): void => {
    sum += similarity * agreeing;
    total += similarity * agreeing + (1 - similarity) * differing;
  };
  const [was, is] = [old.element, now.element];
  if (old.wordings.length > 0 && now.wordings.length > 0) add(wordingLikeness(old, now) ** 1.5, 4, 3);
  else if (old.wordings.length + now.wordings.length > 0) add(0, 2);
  for (const [mark, weights] of MARKS) {
    const [before, after] = [old.marks.get(mark), now.marks.get(mark)];
    if (before && after) add(before === after ? 1 : markLikeness(before, after), ...weights);
    else if (before) add(0, Math.min(weights[1], 0.3));
  }
  add(Number(old.kind === now.kind), 0.7, 2);
  add((Number(was.tag === is.tag) + Number(was.role === is.role)) / 2, 0.7);
  if (old.neighbours.length > 0) add(overlap(old.neighbours, now.neighbours), 1.5, 1);
  if (old.row.length > 0 && now.row.length > 0) add(overlap(old.row, now.row), 1.5);
  if (old.classes.length > 0) add(overlap(old.classes, now.classes), 0.7, 0.2);
  if (was.visible !== is.visible) add(0, 1.5);
  if (was.visible && is.visible) {
    add(1 / (1 + distance(old, now) / 150), 1, 0.7);
    add(ratio(was.box.width, is.box.width) * ratio(was.box.height, is.box.height), 0.7, 0.5);
  }
  add(overlap(old.steps, now.steps), 0.5);
  if (!inSamePlace(old, now)) add(0, 1.5);
  return sum / total;
}

/** Pages repeat their links and buttons, so the same words far away and among others are likely a copy. */
export function inSamePlace(old: Traits, now: Traits): boolean {
  const [was, is] = [old.element, now.element];
  if (overlap(old.neighbours, now.neighbours) >= 0.3 || overlap(old.row, now.row) >= 0.8) return true;
  if (was.path === is.path || (was.visible && is.visible && distance(old, now) <= NEAR)) return true;
  if (old.landmark && now.landmark && old.landmark !== now.landmark) return false;
  // A footer moves with the length of the page.
  if (old.landmark === 'footer' && now.landmark === 'footer') return true;
  const differs = (side: keyof typeof was.box): number => Math.abs(was.box[side] - is.box[side]);
  const sameSize = differs('width') <= 1 && differs('height') <= 1;
  return sameSize || (differs('x') <= ALIGNED && differs('width') <= ALIGNED) || differs('y') <= ALIGNED;
}

function distance({ element: { box: a } }: Traits, { element: { box: b } }: Traits): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

export function wordingLikeness(old: Traits, now: Traits): number {
  const pairs = old.wordings.flatMap((before) => now.wordings.map((after) => phraseLikeness(before, after)));
  if (pairs.length === 0) return 0;
  // "Remove" is the text of every row's button, while the first wording, its name, says whose it is.
  return (2 * Math.max(...pairs) + (pairs[0] ?? 0)) / 3;
}

function phraseLikeness(a: string[], b: string[]): number {
  return a.join('') === b.join('') ? 1 : overlap(a, b);
}

function markLikeness(a: string, b: string): number {
  return overlap(wordsOf(a), wordsOf(b)) ** 2 / 2;
}

/** Dice's coefficient. */
export function overlap(a: string[], b: string[]): number {
  const [left, right] = [new Set(a), new Set(b)];
  let shared = 0;
  for (const item of left) if (right.has(item)) shared++;
  return (2 * shared) / (left.size + right.size || 1);
}

function ratio(a: number, b: number): number {
  return Math.min(a, b) / Math.max(a, b, 1);
}
