import { align, shift, type Warp } from './align';
import type { Box, Picture } from './picture';
import { blur, coloursOf, rangeOf, toneOf, type Colours, type Plane } from './plane';

/** One cell of both screenshots, blurred, with the actual one laid over the expected one. */
export interface Overlay {
  width: number;
  height: number;
  warp: Warp;
  expected: Side;
  actual: Side;
  /** The actual side where it was drawn. */
  drawn: Pick<Side, 'tone' | 'sharp'>;
  /** Ink against paper around each pixel. Differences are measured in this, so faint text counts as much as black. */
  contrast: Float32Array;
}

interface Side {
  colours: Colours;
  tone: Plane;
  /** The tone before it was blurred. */
  sharp: Plane;
  /** How much the tone changes right at each pixel. */
  relief: Float32Array;
}

/** Where something is wrong, within a cell. */
export interface Spot {
  x: number;
  y: number;
}

/** About one letter. */
const SURROUNDINGS = 5;

export function overlay(expected: Picture, actual: Picture, cell: Box): Overlay {
  const from = coloursOf(expected, cell);
  const to = coloursOf(actual, cell);
  const sharp = toneOf(from);
  const sharpActual = toneOf(to);
  const tone = blur(sharp);
  const unwarped = blur(sharpActual);
  const contrast = rangeOf(sharp, SURROUNDINGS).values;
  const warp = align(
    tone,
    unwarped,
    contrast.reduce((most, value) => Math.max(most, value), 8),
  );
  const actualContrast = shift(rangeOf(sharpActual, SURROUNDINGS), warp).values;
  return {
    width: tone.width,
    height: tone.height,
    warp,
    expected: side(from.map(blur) as Colours, sharp),
    actual: side(to.map((plane) => shift(blur(plane), warp)) as Colours, shift(sharpActual, warp)),
    drawn: { tone: unwarped, sharp: sharpActual },
    contrast: contrast.map((value, at) => Math.max(value, actualContrast[at]!)),
  };
}

function side(colours: Colours, sharp: Plane): Side {
  const tone = toneOf(colours);
  return { colours, tone, sharp, relief: rangeOf(tone, 1).values };
}
