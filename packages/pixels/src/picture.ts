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
  for (let at = 0; at < data.length; at++) {
    const left = ((at >> 2) % width) * factor;
    const top = Math.floor((at >> 2) / width) * factor;
    let sum = 0;
    for (let y = top; y < top + factor; y++) {
      const row = Math.min(y, picture.height - 1) * picture.width;
      for (let x = left; x < left + factor; x++)
        sum += picture.data[(row + Math.min(x, picture.width - 1)) * 4 + (at & 3)]!;
    }
    data[at] = Math.round(sum / factor ** 2);
  }
  return { width, height, data };
}
