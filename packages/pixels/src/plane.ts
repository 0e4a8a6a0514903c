import type { Box, Picture } from './picture';

/** One channel of a cell, row by row. */
export interface Plane {
  width: number;
  height: number;
  values: Float32Array;
}

export type Colours = [red: Plane, green: Plane, blue: Plane];

/** Levels that rounding and dithering add. */
export const FLAT = 2;
/** A cell's outermost pixels are repeated this far, which leaves room to blur and to shift. */
export const MARGIN = 3;
/** What shows through where a screenshot has no background: a colour that pages are unlikely to use. */
const BACKDROP = [113, 151, 97];

export const clamp = (value: number, low: number, high: number): number =>
  value < low ? low : value > high ? high : value;

export function blank({ width, height }: { width: number; height: number }): Plane {
  return { width, height, values: new Float32Array(width * height) };
}

export function coloursOf({ width, data }: Picture, box: Box): Colours {
  return BACKDROP.map((backdrop, channel) => {
    const plane = blank({ width: box.width + 2 * MARGIN, height: box.height + 2 * MARGIN });
    for (let y = 0, at = 0; y < plane.height; y++) {
      const row = (box.y + clamp(y - MARGIN, 0, box.height - 1)) * width + box.x;
      for (let x = 0; x < plane.width; x++) {
        const i = (row + clamp(x - MARGIN, 0, box.width - 1)) * 4;
        plane.values[at++] = backdrop + ((data[i + channel]! - backdrop) * data[i + 3]!) / 255;
      }
    }
    return plane;
  }) as Colours;
}

/** LCD text is greyscale text whose red and blue lie a third of a pixel to either side, so green counts most. */
export function toneOf([red, green, blue]: Colours): Plane {
  const tone = blank(red);
  for (let at = 0; at < tone.values.length; at++)
    tone.values[at] = (red.values[at]! + 2 * green.values[at]! + blue.values[at]!) / 4;
  return tone;
}

/** The value between pixels. */
export function sample({ width, height, values }: Plane, x: number, y: number): number {
  const fromX = clamp(x, 0, width - 1.001);
  const fromY = clamp(y, 0, height - 1.001);
  const at = (fromY | 0) * width + (fromX | 0);
  const partX = fromX - (fromX | 0);
  const top = values[at]! + (values[at + 1]! - values[at]!) * partX;
  const bottom = values[at + width]! + (values[at + width + 1]! - values[at + width]!) * partX;
  return top + (bottom - top) * (fromY - (fromY | 0));
}

/** Just enough to make a stroke look the same wherever it falls between two pixels. */
export function blur(plane: Plane): Plane {
  return blurDown(blurAcross(plane));
}

export function blurAcross({ width, height, values }: Plane): Plane {
  const across = blank({ width, height });
  for (let y = 0, at = 0; y < height; y++)
    for (let x = 0; x < width; x++, at++)
      across.values[at] =
        (values[x > 0 ? at - 1 : at]! + 2 * values[at]! + values[x < width - 1 ? at + 1 : at]!) / 4;
  return across;
}

export function blurDown({ width, height, values }: Plane): Plane {
  const result = blank({ width, height });
  for (let y = 0, at = 0; y < height; y++) {
    const up = y > 0 ? width : 0;
    const down = y < height - 1 ? width : 0;
    for (let x = 0; x < width; x++, at++)
      result.values[at] = (values[at - up]! + 2 * values[at]! + values[at + down]!) / 4;
  }
  return result;
}

/** For each pixel, the lightest less the darkest value within `reach`. */
export function rangeOf({ width, height, values }: Plane, reach: number): Plane {
  const lows = new Float32Array(values.length);
  const highs = new Float32Array(values.length);
  for (let y = 0, at = 0; y < height; y++) {
    for (let x = 0; x < width; x++, at++) {
      let low = Infinity;
      let high = -Infinity;
      for (let i = at - Math.min(x, reach), end = at + Math.min(width - 1 - x, reach); i <= end; i++) {
        if (values[i]! < low) low = values[i]!;
        if (values[i]! > high) high = values[i]!;
      }
      lows[at] = low;
      highs[at] = high;
    }
  }
  const range = blank({ width, height });
  for (let y = 0, at = 0; y < height; y++) {
    const up = Math.min(y, reach) * width;
    const down = Math.min(height - 1 - y, reach) * width;
    for (let x = 0; x < width; x++, at++) {
      let low = Infinity;
      let high = -Infinity;
      for (let i = at - up; i <= at + down; i += width) {
        if (lows[i]! < low) low = lows[i]!;
        if (highs[i]! > high) high = highs[i]!;
      }
      range.values[at] = high - low;
    }
  }
  return range;
}
