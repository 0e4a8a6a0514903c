import type { Overlay, Spot } from './overlay';
import { blurAcross, blurDown, clamp, FLAT, sample, type Plane } from './plane';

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
  const rowsA = blurAcross(expected.sharp);
  const rowsB = blurAcross(actual.sharp);
  for (let at = 0; at < error.length; at++) {
    const ink = contrast[at]!;
    const hasSpeck =
      isSpeck(expected.sharp, actual.sharp, at, ink) || isSpeck(actual.sharp, expected.sharp, at, ink);
    const isSuspect =
      hasSpeck ||
      Math.abs(stroke[at]!) > FLAT + 0.235 * (busy[at]! + 0.2 * ink) ||
      Math.abs(error[at]!) > FLAT + 0.23 * ink ||
      isClogged(cell, at, error[at]!) ||
      isWaist(rowsA, rowsB, at, ink) ||
      isWaist(rowsB, rowsA, at, ink);
    const spot = isSuspect && { x: at % width, y: Math.floor(at / width) };
    if (spot && !roundedApart(cell, spot, FLAT + (hasSpeck ? 0.035 : 0.06) * ink)) return spot;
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

/** In small bold digits the holes are nearly shut, so a 5 that turns into a 6 gains very little ink. */
function isClogged({ width, expected, actual, contrast }: Overlay, at: number, error: number): boolean {
  if (Math.abs(error) <= FLAT + 0.08 * contrast[at]!) return false;
  const paper = expected.tone.values[at % width]!;
  const inkAround = ({ values }: Plane): number =>
    [-width, -1, 0, 1, width].reduce((sum, step) => sum + Math.abs((values[at + step] ?? paper) - paper), 0) /
    5;
  return Math.max(inkAround(expected.tone), inkAround(actual.tone)) > 0.65 * contrast[at]!;
}

/** An 8 is a dotted 0 with a waist. No shift and no hinting pinches a stroke that runs straight on the other side. */
function isWaist(
  { width, values: own }: Plane,
  { values: other }: Plane,
  at: number,
  contrast: number,
): boolean {
  if (at < 2 * width || at >= own.length - 2 * width) return false;
  if (Math.abs(own[at]! - other[at]!) <= FLAT + 0.08 * contrast) return false;
  const column = [other[at - width]!, other[at]!, other[at + width]!];
  if (Math.max(...column) - Math.min(...column) > 0.05 * contrast) return false;
  const sign = Math.sign(own[at]! - other[at]!);
  const pinch = (values: Float32Array): number =>
    Math.min(sign * (values[at]! - values[at - 2 * width]!), sign * (values[at]! - values[at + 2 * width]!));
  return pinch(own) > 0.05 * contrast && pinch(own) - pinch(other) > FLAT + 0.15 * contrast;
}

/** A point or a tail of one pixel, which the blur would hide. */
function isSpeck(own: Plane, other: Plane, at: number, contrast: number): boolean {
  const size = Math.abs(own.values[at]! - other.values[at]!);
  if (size <= FLAT + 0.22 * contrast) return false;
  const isBare = (step: number): boolean =>
    Math.abs((other.values[at + step] ?? NaN) - other.values[at]!) <= 0.2 * size;
  return [-1, 1, -own.width, own.width].every(isBare) || isTail(own, other, at, contrast);
}

/** All that tells a small comma from a point is a speck below the dot. */
function isTail(
  { width, values: own }: Plane,
  { values: other }: Plane,
  at: number,
  contrast: number,
): boolean {
  const inkOf = (value = NaN): number => Math.abs(value - (other[at + width] ?? NaN));
  const isPaper = (value?: number): boolean => inkOf(value) <= 0.2 * contrast;
  const across = (values: Float32Array): number =>
    inkOf(values[at - 1]) + inkOf(values[at]) + inkOf(values[at + 1]);
  return (
    // The foot of a round letter overshoots too, but faintly.
    inkOf(own[at]) > 0.4 * inkOf(other[at - width]) &&
    across(own) > 2 * across(other) &&
    [-1, 0, 1].every((step) => isPaper(own[at + step - 4 * width])) &&
    [-2, 2].every((step) => isPaper(own[at + step])) &&
    [-2, -1, 1, 2].every((step) => isPaper(other[at + step + width]))
  );
}

/** A box and the text in it round to pixels each for itself, which one smooth warp cannot follow. */
function roundedApart({ expected, drawn, warp }: Overlay, { x, y }: Spot, limit: number): boolean {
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
