import type { Overlay } from './overlay';
import { FLAT } from './plane';

/** How the ink of one piece differs in the actual screenshot, in shares of the ink that was expected. */
export interface Ink {
  /** More of the same colour, or less. */
  gain: number;
  /** Ink of another colour. */
  tint: number;
  /** The strongest pixel, against the one that was expected. */
  depth: number;
  saturation: number;
  /** The share of its edges that run up and down: about half in text, and all or none in a rule. */
  upright: number;
  /** What rounding explains, and an edge between two surfaces, which gains ink just by moving. */
  slack: number;
  /** One full pixel. */
  pixel: number;
}

/** About a short word. */
const PIECE_WIDTH = 32;

/** The inked pixels of a cell, in overlapping pieces, so that a long line does not dilute a change in one word. */
export function piecesOf(cell: Overlay): number[][] {
  const { width } = cell;
  return marksOf(cell).flatMap((mark) => {
    const left = mark.reduce((least, at) => Math.min(least, at % width), width);
    const span = mark.reduce((most, at) => Math.max(most, at % width), 0) - left + 1;
    const count = Math.max(2, Math.round((2 * span) / PIECE_WIDTH));
    const halves = Array.from({ length: count }, (): number[] => []);
    for (const at of mark) halves[Math.floor((((at % width) - left) * count) / span)]!.push(at);
    return halves.slice(1).map((half, index) => halves[index]!.concat(half));
  });
}

/** The groups of inked pixels that touch. */
function marksOf({ width, expected, actual, contrast }: Overlay): number[][] {
  const left = new Uint8Array(contrast.length);
  for (let at = width; at < left.length; at++)
    left[at] = Number(
      Math.max(expected.relief[at]!, actual.relief[at]!) > Math.max(FLAT, 0.12 * contrast[at]!),
    );
  const marks: number[][] = [];
  for (let start = left.indexOf(1); start >= 0; start = left.indexOf(1, start)) {
    const mark: number[] = [];
    const take = (at: number): void => {
      if (left[at]) mark.push(at);
      left[at] = 0;
    };
    take(start);
    for (const at of mark) {
      if (at % width > 0) take(at - 1);
      if (at % width < width - 1) take(at + 1);
      take(at - width);
      take(at + width);
    }
    marks.push(mark);
  }
  return marks;
}

export function inkOf(cell: Overlay, pixels: number[]): Ink {
  const { width, expected, actual, contrast } = cell;
  const tone = expected.tone.values;
  // The sum of all slopes measures ink without knowing what is ink and what is paper.
  const ink = [0, 0, 0];
  const gained = [0, 0, 0];
  let strongest = 0;
  let sideways = 0;
  for (const at of pixels) {
    const across = at % width > 0 ? Math.sign(tone[at]! - tone[at - 1]!) : 0;
    const down = Math.sign(tone[at]! - tone[at - width]!);
    for (let channel = 0; channel < 3; channel++) {
      const { values } = expected.colours[channel]!;
      ink[channel]! += across * (values[at]! - values[at - 1]!) + down * (values[at]! - values[at - width]!);
      gained[channel]! += actual.colours[channel]!.values[at]! - values[at]!;
    }
    sideways += across * (tone[at]! - tone[at - 1]!);
    strongest = Math.max(strongest, contrast[at]!);
  }
  const amount = Math.max(1, Math.hypot(...ink));
  const lighter = gained.reduce((sum, value, channel) => sum + value * ink[channel]!, 0) / amount;
  const [paper, lightestPaper] = papersAround(cell, pixels);
  const sign = Math.sign(pixels.reduce((sum, at) => sum + tone[at]! - paper, 0)) || 1;
  const step = Math.max(0, lightestPaper - paper - 0.1 * strongest);
  return {
    gain: (lighter * sign) / amount,
    tint: Math.sqrt(Math.max(0, Math.hypot(...gained) ** 2 - lighter ** 2)) / amount,
    depth: depthOf(cell, pixels, paper, sign),
    saturation: (Math.max(...ink) - Math.min(...ink)) / amount,
    upright: (4 * sideways) / Math.max(1, ink[0]! + 2 * ink[1]! + ink[2]!),
    slack: (0.3 * pixels.length * (1 + step)) / amount,
    pixel: strongest / amount,
  };
}

function papersAround({ width, expected }: Overlay, pixels: number[]): [darkest: number, lightest: number] {
  const steps = [-2, 2, -2 * width, 2 * width];
  let darkest = Infinity;
  let lightest = -Infinity;
  for (const at of pixels) {
    for (const step of steps) {
      if ((expected.relief[at + step] ?? Infinity) > FLAT) continue;
      darkest = Math.min(darkest, expected.tone.values[at + step]!);
      lightest = Math.max(lightest, expected.tone.values[at + step]!);
    }
  }
  return darkest <= lightest ? [darkest, lightest] : [0, 0];
}

function depthOf(
  { width, warp, expected, drawn }: Overlay,
  pixels: number[],
  paper: number,
  sign: number,
): number {
  let before = 1;
  let after = 1;
  for (const at of pixels) {
    const there = at + Math.round(warp.across[at % width]!) + width * Math.round(warp.down[at]!);
    before = Math.max(before, sign * (expected.sharp.values[at]! - paper));
    after = Math.max(after, sign * ((drawn.sharp.values[there] ?? paper) - paper));
  }
  return after / before;
}
