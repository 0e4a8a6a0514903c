/** RGBA, row by row. */
export interface Picture {
  width: number;
  height: number;
  data: Uint8Array;
}

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export function overlaps(a: Box, b: Box): boolean {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

/** The largest difference in any channel between the pixel at byte `i` of `a` and that at byte `j` of `b`. */
export function distance(a: Uint8Array, i: number, b: Uint8Array, j: number): number {
  return Math.max(
    Math.abs(a[i]! - b[j]!),
    Math.abs(a[i + 1]! - b[j + 1]!),
    Math.abs(a[i + 2]! - b[j + 2]!),
    Math.abs(a[i + 3]! - b[j + 3]!),
  );
}

/** Averages each square of `factor` by `factor` pixels. */
export function shrink(picture: Picture, factor: number): Picture {
  if (factor === 1) return picture;
  const width = Math.ceil(picture.width / factor);
  const height = Math.ceil(picture.height / factor);
  const data = new Uint8Array(width * height * 4);
  const sums = new Uint16Array(width * 4);
  for (let y = 0; y < height; y++) {
    sums.fill((factor ** 2) >> 1);
    for (let from = y * factor; from < (y + 1) * factor; from++) {
      const row = Math.min(from, picture.height - 1) * picture.width;
      for (let x = 0; x < width * factor; x++) {
        const i = (row + Math.min(x, picture.width - 1)) * 4;
        const to = Math.floor(x / factor) * 4;
        for (let channel = 0; channel < 4; channel++) sums[to + channel]! += picture.data[i + channel]!;
      }
    }
    for (let at = 0; at < sums.length; at++) data[y * sums.length + at] = sums[at]! / (factor * factor);
  }
  return { width, height, data };
}
