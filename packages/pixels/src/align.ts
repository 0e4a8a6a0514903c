import { blank, clamp, sample, type Plane } from './plane';

/** Where each pixel of one plane is found in another. */
export interface Warp {
  /** For each column. */
  across: Float32Array;
  /** For each pixel. */
  down: Float32Array;
}

/** Letters that are rounded to whole pixels add up to this much over a line. */
const MAX_DRIFT = 20;
const STEP = 0.25;
const STEPS = 6;
/** Hinting moves the x-height of a whole word at once, so one letter cannot stretch to become another. */
const STRIP = 8;
/** What one step of stretching costs, in squares of the cell's contrast. */
const STIFFNESS = { rough: 0.15, across: 0.03, down: 0.08 };

/** Follows a line of text as it drifts sideways, and lets each word of it rise, sink and stretch a little. */
export function align(a: Plane, b: Plane, contrast: number): Warp {
  const flat = new Float32Array(a.values.length);
  const unit = contrast ** 2;
  const drift = Math.min(MAX_DRIFT, 2 + Math.floor(a.width / 10));
  const still = new Float32Array(a.width);
  const lifted = shift(b, { across: still, down: flat.slice().fill(lift(a, b)) });
  const rough = alongRows(a, lifted, still, 1, drift, unit * STIFFNESS.rough);
  const down = alongColumns(a, shift(b, { across: rough, down: flat }), unit * STIFFNESS.down);
  const levelled = shift(a, { across: still, down: down.map((value) => -value) });
  const across = alongRows(levelled, b, rough, STEP, 4, unit * STIFFNESS.across);
  return { across, down: alongColumns(a, shift(b, { across, down: flat }), unit * STIFFNESS.down) };
}

export function shift(plane: Plane, { across, down }: Warp): Plane {
  const result = blank(plane);
  for (let y = 0, at = 0; y < plane.height; y++)
    for (let x = 0; x < plane.width; x++, at++)
      result.values[at] = sample(plane, x + across[x]!, y + down[at]!);
  return result;
}

/** How far the whole cell has moved down, judged by the sums of its rows, which no drift along them changes. */
function lift(a: Plane, b: Plane): number {
  const [from, to] = [a, b].map(({ width, height, values }) =>
    Array.from({ length: height }, (_, y) =>
      values.subarray(y * width, (y + 1) * width).reduce((sum, value) => sum + value),
    ),
  ) as [number[], number[]];
  const shifts = [0, -0.5, 0.5, -1, 1];
  const costs = shifts.map((by) =>
    from.reduce((cost, sum, y) => {
      const at = clamp(y + by, 0, to.length - 1);
      return cost + (sum - (to[Math.floor(at)]! + to[Math.ceil(at)]!) / 2) ** 2;
    }, 0),
  );
  return shifts[costs.indexOf(Math.min(...costs))]!;
}

/** The shift of each column, within `reach` steps of `guess`. */
function alongRows(
  a: Plane,
  b: Plane,
  guess: Float32Array,
  step: number,
  reach: number,
  penalty: number,
): Float32Array {
  const { width, height } = a;
  const states = 2 * reach + 1;
  const costs = new Float32Array(width * states);
  for (let x = 0; x < width; x++) {
    for (let state = 0; state < states; state++) {
      const from = clamp(x + guess[x]! + (state - reach) * step, 0, width - 1.001);
      const part = from - (from | 0);
      let cost = 0;
      for (let y = 0, i = x, j = from | 0; y < height; y++, i += width, j += width) {
        const error = b.values[j]! + (b.values[j + 1]! - b.values[j]!) * part - a.values[i]!;
        cost += error * error;
      }
      costs[x * states + state] = cost;
    }
  }
  return cheapestPath(costs, guess, step, reach, penalty);
}

function alongColumns(a: Plane, b: Plane, penalty: number): Float32Array {
  const { width, height } = a;
  const states = 2 * STEPS + 1;
  const strips = Array.from({ length: Math.ceil(width / STRIP) }, (_, strip) => {
    const costs = new Float32Array(height * states);
    const end = Math.min(width, (strip + 1) * STRIP);
    for (let y = 0; y < height; y++) {
      for (let state = 0; state < states; state++) {
        const from = clamp(y + (state - STEPS) * STEP, 0, height - 1.001);
        const part = from - (from | 0);
        let cost = 0;
        for (let x = strip * STRIP, j = (from | 0) * width + x; x < end; x++, j++) {
          const error =
            b.values[j]! + (b.values[j + width]! - b.values[j]!) * part - a.values[y * width + x]!;
          cost += error * error;
        }
        costs[y * states + state] = cost;
      }
    }
    return costs;
  });
  const down = new Float32Array(width * height);
  const level = new Float32Array(height);
  for (const [strip, own] of strips.entries()) {
    const costs = own.slice();
    for (const beside of [strips[strip - 1], strips[strip + 1]])
      if (beside) for (let at = 0; at < costs.length; at++) costs[at]! += beside[at]!;
    const path = cheapestPath(costs, level, STEP, STEPS, penalty);
    for (let y = 0; y < height; y++)
      down.fill(path[y]!, y * width + strip * STRIP, y * width + Math.min(width, (strip + 1) * STRIP));
  }
  return down;
}

/** One shift for each position. From one to the next it changes by a step at most, and pays for that. */
function cheapestPath(
  costs: Float32Array,
  guess: Float32Array,
  step: number,
  reach: number,
  penalty: number,
): Float32Array {
  const states = 2 * reach + 1;
  const totals = new Float64Array(costs.length).fill(Infinity);
  const cameFrom = new Uint8Array(costs.length);
  // Among equals, the smallest shift wins.
  for (let state = 0; state < states; state++)
    totals[state] = costs[state]! + Math.abs(guess[0]! + (state - reach) * step) * penalty * 0.01;
  for (let at = 1; at < guess.length; at++) {
    const jump = Math.round((guess[at]! - guess[at - 1]!) / step);
    for (let state = 0, i = at * states; state < states; state++, i++) {
      const same = state + jump;
      for (let from = Math.max(0, same - 1); from <= Math.min(states - 1, same + 1); from++) {
        const total = totals[(at - 1) * states + from]! + costs[i]! + (from === same ? 0 : penalty);
        if (total >= totals[i]!) continue;
        totals[i] = total;
        cameFrom[i] = from;
      }
    }
  }
  const last = totals.subarray(-states);
  const path = new Float32Array(guess.length);
  for (let at = guess.length - 1, state = last.indexOf(Math.min(...last)); at >= 0; at--) {
    path[at] = guess[at]! + (state - reach) * step;
    state = cameFrom[at * states + state]!;
  }
  return path;
}
