import { PNG } from 'pngjs';
import { differingCells } from './cells';
import { changedColour } from './colour';
import { Consensus } from './consensus';
import { movementOf } from './movement';
import { overlay, type Spot } from './overlay';
import { overlaps, shrink, type Box, type Picture } from './picture';
import { MARGIN } from './plane';
import { plainDifference } from './residue';
import { changedShape } from './shape';
import { repainted } from './surfaces';

export type Judgement = { isNoise: true } | { isNoise: false; reason: string };

export interface Circumstances {
  /** The images' pixels to one CSS pixel. */
  density?: number;
  /**
   * Given where the page is known to have the text and styles that it had in `expected`: the parts of it that this
   * does not vouch for, such as images, in CSS pixels.
   */
  unvouched?: Box[];
}

/** A screen of 3840 by 2160, or a full page of 1280 by 6480. */
const MAX_PIXELS = 3840 * 2160;
/** A cell is held some twenty times over in memory. Only a photo or a pattern makes one this large. */
const MAX_CELL_PIXELS = 1280 * 800;
/** Noise moves a page by up to a pixel, and each thing on it rounds one way or the other. */
const SHIFT = { size: 1.35, spread: 1.5 };
const GAIN = { size: 0.08, spread: 0.11 };
/** Hinting can widen a line as much as a pixel of letter spacing does, which only the page's styles tell apart. */
const DRIFT = { known: 0.1, unknown: 0.05 };

const declined = (reason: string): Judgement => ({ isNoise: false, reason });

/** Whether two PNG files differ by nothing but render noise. */
export function judgeScreenshots(
  expected: Buffer,
  actual: Buffer,
  { density = 1, unvouched }: Circumstances = {},
): Judgement {
  // The header holds the size, so a huge image is never decoded.
  if (expected.toString('latin1', 1, 4) !== 'PNG') return declined('only PNG is judged');
  if (!expected.subarray(0, 24).equals(actual.subarray(0, 24))) return declined('the sizes differ');
  if (expected.readUInt32BE(16) * expected.readUInt32BE(20) > MAX_PIXELS)
    return declined('too large to judge');
  // Chromium rounds layout to CSS pixels, whatever the density.
  const factor = Math.max(1, Math.floor(density));
  const read = (file: Buffer): Picture => shrink(PNG.sync.read(file), factor);
  const scale = factor / density;
  const isVouched = ({ x, y, width, height }: Box): boolean => {
    const place = { x: x * scale, y: y * scale, width: width * scale, height: height * scale };
    return !!unvouched && !unvouched.some((part) => overlaps(part, place));
  };
  return judgePictures(read(expected), read(actual), isVouched);
}

function judgePictures(expected: Picture, actual: Picture, isVouched: (cell: Box) => boolean): Judgement {
  const across = new Consensus(SHIFT);
  const down = new Consensus(SHIFT);
  const gains = new Consensus(GAIN);
  for (const box of differingCells(expected, actual)) {
    const at = (what: string, { x, y }: Spot): Judgement =>
      declined(`${what} near ${Math.max(0, box.x + x - MARGIN)}, ${Math.max(0, box.y + y - MARGIN)}`);
    if (box.width * box.height > MAX_CELL_PIXELS) return declined('too large to judge');
    const cell = overlay(expected, actual, box);
    const surface = repainted(expected, actual, box, cell.warp);
    if (surface) return at('a surface changed', surface);
    const isKnown = isVouched(box);
    const shape = isKnown ? plainDifference(cell) : changedShape(cell);
    if (shape) return at('a shape changed', shape);
    const colour = !isKnown && changedColour(cell, gains);
    if (colour) return at('a colour or weight changed', colour);
    const movement = movementOf(cell, isKnown ? DRIFT.known : DRIFT.unknown);
    if (movement.jump || !across.admits(...movement.across) || !down.admits(...movement.down))
      return at('something moved', movement.jump ?? { x: cell.width >> 1, y: cell.height >> 1 });
  }
  return { isNoise: true };
}
