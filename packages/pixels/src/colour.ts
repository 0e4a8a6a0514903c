import type { Consensus } from './consensus';
import { inkOf, piecesOf, type Ink } from './ink';
import type { Overlay, Spot } from './overlay';

/** Finds a word, line or icon whose colour or weight has changed. */
export function changedColour(cell: Overlay, gains: Consensus): Spot | undefined {
  const spotOf = (at: number): Spot => ({ x: at % cell.width, y: Math.floor(at / cell.width) });
  const piece = piecesOf(cell).find((pixels) => {
    const ink = inkOf(cell, pixels);
    const doubt = ink.slack + 2 * ink.pixel;
    // Another rasteriser makes all text heavier or all text lighter, never one word the other way.
    return hasNewHue(ink) || hasFaded(ink) || !gains.admits(ink.gain - doubt, ink.gain + doubt);
  });
  return piece && spotOf(piece[piece.length >> 1]!);
}

/** LCD fringes cancel out over a word. Text gamma acts on each channel, so it bends a strong colour but not grey. */
function hasNewHue({ tint, saturation, slack, pixel }: Ink): boolean {
  return tint > 0.03 + 0.08 * saturation + slack + 0.5 * pixel;
}

/**
 * Hinting can give back most of the ink that a paler colour took, but not its depth. A stroke that is spread over
 * two pixels loses more depth than this, and so does a fade that the gain shows by itself.
 */
function hasFaded({ gain, depth, upright, slack, pixel }: Ink): boolean {
  const kept = gain < 0 ? depth : 1 / depth;
  const isText = upright > 0.25 && upright < 0.8;
  return isText && Math.abs(gain) > 0.03 + slack + pixel && kept < 0.88 && kept > 0.7;
}
