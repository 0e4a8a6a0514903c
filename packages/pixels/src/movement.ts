import type { Overlay, Spot } from './overlay';

/** The least and the most that the ink of a cell has moved, in pixels. */
type Interval = [least: number, most: number];

export interface Movement {
  across: Interval;
  down: Interval;
  /** Where the ink jumps further than rounding the letters before it explains. */
  jump?: Spot;
}

/** Rounding moves a letter this far from its neighbour. */
const JUMP = 1.3;

/** `drift` is what rounding may add for each pixel of text. */
export function movementOf({ width, height, warp, expected, contrast }: Overlay, drift: number): Movement {
  const tone = expected.tone.values;
  const columns = new Set<number>();
  let weights = 0;
  let down = 0;
  for (let y = 1; y < height - 1; y++) {
    for (let x = 1, at = y * width + 1; x < width - 1; x++, at++) {
      if (Math.abs(tone[at + 1]! - tone[at - 1]!) > 4 + 0.25 * contrast[at]!) columns.add(x);
      const weight = (tone[at + width]! - tone[at - width]!) ** 2;
      weights += weight > 16 ? weight : 0;
      down += weight > 16 ? weight * warp.down[at]! : 0;
    }
  }
  const edges = [...columns].sort((a, b) => a - b);
  const shifts = edges.map((x) => warp.across[x]!);
  // The band of shifts that the edges so far allow widens as the line goes on.
  let low = -Infinity;
  let high = Infinity;
  const jump = edges.find((x, index) => {
    const gap = x - (edges[index - 1] ?? x);
    // What follows a line of text may have a place of its own.
    const isAnchored = gap > 5 && Math.abs(shifts[index]!) <= 1;
    const widening = isAnchored && (low > 1 || high < -1) ? Infinity : drift * Math.min(gap, 3);
    low = Math.max(low - widening, shifts[index]! - JUMP / 2);
    high = Math.min(high + widening, shifts[index]! + JUMP / 2);
    return low > high;
  });
  return {
    across: edges.length > 0 ? [Math.min(...shifts), Math.max(...shifts)] : [-Infinity, Infinity],
    down: weights > 0 ? [down / weights, down / weights] : [-Infinity, Infinity],
    jump: jump === undefined ? undefined : { x: jump, y: height >> 1 },
  };
}
