import { distance, type Box, type Picture } from './picture';

/** Neighbours this close are one surface, or a gradient. */
const SMOOTH = 3;
/** Blending rounds either way. */
const ROUNDING = 1;
/** Lines of text lie close together, but the words of one line must stay in one cell. */
const GAP = { y: 2, x: 14 };
/** Hinted stems are the same from row to row, as the sides of a box are, but not for long. */
const CROSSED_GAP = 4;

type Axis = keyof typeof GAP;
const EDGE = { x: 1, y: 2 };
const DIFFERS = 4;

/**
 * Cuts a pair along the rows and columns where neither has an edge, down to lines of text, icons and pieces of
 * border. Every pixel that differs is in one of the cells.
 */
export function differingCells(a: Picture, b: Picture): Box[] {
  const marks = mark(a, b);
  const cells: Box[] = [];
  const pending: Box[] = [{ x: 0, y: 0, width: a.width, height: a.height }];
  for (let box = pending.pop(); box; box = pending.pop()) {
    const rows = new Uint8Array(box.height);
    const columns = new Uint8Array(box.width);
    for (let y = 0; y < box.height; y++) {
      for (let x = 0, at = (box.y + y) * a.width + box.x; x < box.width; x++, at++) {
        rows[y]! |= marks[at]!;
        columns[x]! |= marks[at]!;
      }
    }
    if (!rows.some((row) => row & DIFFERS)) continue;
    const bands = cut(box, 'y', rows);
    const parts = bands.length > 1 ? bands : cut(box, 'x', columns);
    if (parts.length > 1) pending.push(...parts.reverse());
    else cells.push(box);
  }
  return cells;
}

function mark({ width, height, data: a }: Picture, { data: b }: Picture): Uint8Array {
  const marks = new Uint8Array(width * height);
  // Most pixels equal their neighbours, which one comparison shows.
  const [wordsA, wordsB] = [a, b].map((data) => new Int32Array(new Uint8Array(data).buffer)) as [
    Int32Array,
    Int32Array,
  ];
  const isEdge = (i: number, j: number): boolean =>
    (wordsA[i] !== wordsA[j] && distance(a, i * 4, a, j * 4) > SMOOTH) ||
    (wordsB[i] !== wordsB[j] && distance(b, i * 4, b, j * 4) > SMOOTH);
  for (let y = 0, at = 0; y < height; y++) {
    for (let x = 0; x < width; x++, at++) {
      marks[at] =
        (x > 0 && isEdge(at, at - 1) ? EDGE.x : 0) |
        (y > 0 && isEdge(at, at - width) ? EDGE.y : 0) |
        (wordsA[at] !== wordsB[at] && distance(a, at * 4, b, at * 4) > ROUNDING ? DIFFERS : 0);
    }
  }
  return marks;
}

/** Splits at both ends of each gap, so that a busy part keeps one quiet line on either side. */
function cut(box: Box, axis: Axis, lines: Uint8Array): Box[] {
  const cuts = new Set([0]);
  let quietFrom = 1;
  for (let at = 1; at <= lines.length; at++) {
    if (at < lines.length && !(lines[at]! & EDGE[axis])) continue;
    const isCrossed = axis === 'y' && lines[at - 1]! & EDGE.x;
    if (at - quietFrom >= (isCrossed ? CROSSED_GAP : GAP[axis])) {
      if (quietFrom > 1) cuts.add(quietFrom);
      if (at < lines.length) cuts.add(at - 1);
    }
    quietFrom = at + 1;
  }
  const size = axis === 'x' ? 'width' : 'height';
  return [...cuts].map((start, index, starts) => ({
    ...box,
    [axis]: box[axis] + start,
    [size]: (starts[index + 1] ?? lines.length) - start,
  }));
}
