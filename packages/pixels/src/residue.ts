import type { Overlay, Spot } from './overlay';

/** Of the contrast. Hinting leaves up to about this much of a letter unexplained. */
const MOST = 0.35;
/** Keeps the rounding of a flat surface from counting as contrast. */
const FLOOR = 10;

/** Finds a difference that no noise could leave. It is too coarse to tell one small digit from another. */
export function plainDifference({ width, expected, actual, contrast }: Overlay): Spot | undefined {
  const [before, after] = [expected.tone.values, actual.tone.values];
  const at = contrast.findIndex((ink, at) => Math.abs(before[at]! - after[at]!) > MOST * (ink + FLOOR));
  return at < 0 ? undefined : { x: at % width, y: Math.floor(at / width) };
}
