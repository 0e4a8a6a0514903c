import type { Warp } from './align';
import type { Spot } from './overlay';
import { distance, type Box, type Picture } from './picture';
import { clamp, FLAT, MARGIN } from './plane';

/** Finds a surface whose colour has changed. Only next to an edge can noise change a colour. */
export function repainted(expected: Picture, actual: Picture, box: Box, { across }: Warp): Spot | undefined {
  for (let y = box.y; y < box.y + box.height; y++) {
    for (let x = box.x; x < box.x + box.width; x++) {
      const there = clamp(x + Math.round(across[x - box.x + MARGIN]!), box.x, box.x + box.width - 1);
      const row = y * expected.width;
      const excess = distance(expected.data, (row + x) * 4, actual.data, (row + there) * 4) - FLAT;
      if (excess > 0 && isFlat(expected, x, y, excess / 2) && isFlat(actual, there, y, excess / 2))
        return { x: x - box.x + MARGIN, y: y - box.y + MARGIN };
    }
  }
  return undefined;
}

function isFlat({ width, height, data }: Picture, x: number, y: number, limit: number): boolean {
  for (let v = Math.max(0, y - 1); v <= Math.min(height - 1, y + 1); v++)
    for (let u = Math.max(0, x - 1); u <= Math.min(width - 1, x + 1); u++)
      if (distance(data, (y * width + x) * 4, data, (v * width + u) * 4) >= limit) return false;
  return true;
}
