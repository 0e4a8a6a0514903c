import type { Overlay, Spot } from './overlay';
import { blurDown, clamp, FLAT, sample, type Plane } from './plane';

/** How far a box and the text in it can round apart, and how finely that is searched. */
const APART = 1.25;
const STEP = 0.25;

/** Finds a stroke, a dot or a fill that only one side has. */
export function changedShape(cell: Overlay): Spot | undefined {
  const { width, height, expected, actual, contrast } = cell;
  const error = errorOf(cell);
  // Hinting moves ink up or down, which cancels out along a column. A stroke that is new adds up.
  const stroke = blurDown({ width, height, values: error }).values;
  const shared = expected.relief.map((value, at) => Math.min(value, actual.relief[at]!));
  const busy = blurDown(blurDown({ width, height, values: shared })).values;
  for (let at = 0; at < error.length; at++) {
    const ink = contrast[at]!;
    const suspect =
      Math.abs(stroke[at]!) > FLAT + 0.29 * (busy[at]! + 0.2 * ink) ||
      Math.abs(error[at]!) > FLAT + 0.23 * ink ||
      (Math.abs(expected.sharp.values[at]! - actual.sharp.values[at]!) > FLAT + 0.22 * ink &&
        (isTail(expected.sharp, actual.sharp, at, ink) || isTail(actual.sharp, expected.sharp, at, ink)));
    const spot = suspect && { x: at % width, y: Math.floor(at / width) };
    if (spot && !roundedApart(cell, spot)) return spot;
  }
  return undefined;
}

/** The difference in tone, less what a stroke that both sides have loses by lying between two pixels. */
function errorOf({ width, expected, actual }: Overlay): Float32Array {
  const a = expected.tone.values;
  const b = actual.tone.values;
  const error = a.map((value, at) => value - b[at]!);
  const sharedBend = (at: number, step: number): number => {
    const bendA = a[at - step]! + a[at + step]! - 2 * a[at]!;
    const bendB = b[at - step]! + b[at + step]! - 2 * b[at]!;
    return bendA * bendB > 0 ? Math.min(Math.abs(bendA), Math.abs(bendB)) : 0;
  };
  for (let at = width; at < error.length - width; at++) {
    const softness = 0.3 * sharedBend(at, 1) + 0.1 * sharedBend(at, width);
    error[at]! -= clamp(error[at]!, -softness, softness);
  }
  return error;
}

/** All that tells a small comma from a point is a speck below the dot, which the blur would hide. */
function isTail(
  { width, values: own }: Plane,
  { values: other }: Plane,
  at: number,
  contrast: number,
): boolean {
  const inkOf = (value = NaN): number => Math.abs(value - (other[at + width] ?? NaN));
  const isPaper = (value?: number): boolean => inkOf(value) <= 0.2 * contrast;
  const speck = inkOf(own[at]);
  return (
    // The foot of a round letter overshoots too, but faintly.
    speck > 0.5 * inkOf(other[at - width]) &&
    [-1, 0, 1].every((step) => speck > 2 * inkOf(other[at + step]) && isPaper(own[at + step - 4 * width])) &&
    [-2, 2].every((step) => isPaper(own[at + step])) &&
    [-2, -1, 1, 2].every((step) => isPaper(other[at + step + width]))
  );
}

/** A box and the text in it round to pixels each for itself, which one smooth warp cannot follow. */
function roundedApart({ width, expected, drawn, contrast, warp }: Overlay, { x, y }: Spot): boolean {
  const limit = FLAT + 0.06 * contrast[y * width + x]!;
  for (const drift of new Set([0, warp.across[x]!])) {
    for (let dy = -APART; dy <= APART; dy += STEP) {
      for (let dx = drift - APART; dx <= drift + APART; dx += STEP) {
        // Whichever side was resampled is the softer one, and only the other can be shifted to match it.
        if (fits(expected.tone, drawn.tone, x, y, dx, dy, limit)) return true;
        if (fits(drawn.tone, expected.tone, x + Math.round(drift), y, -dx, -dy, limit)) return true;
      }
    }
  }
  return false;
}

function fits(a: Plane, b: Plane, x: number, y: number, dx: number, dy: number, limit: number): boolean {
  for (let v = y - 3; v <= y + 3; v++)
    for (let u = x - 2; u <= x + 2; u++)
      if (Math.abs(sample(a, u, v) - sample(b, u + dx, v + dy)) > limit) return false;
  return true;
}
