import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PNG } from 'pngjs';
import { describe, expect, test } from 'vitest';
import { judgeScreenshots } from './judge';

const WHITE = [255, 255, 255, 255];
const GREY = [118, 118, 118, 255];
const BLUE = [37, 99, 235, 255];

/** Rectangles `[x, y, width, height, colour]`, anti-aliased by how much of each pixel they cover. */
function draw(rectangles, { paper = WHITE, dx = 0, dy = 0, density = 1, fringe = 0 } = {}) {
  const png = new PNG({ width: 120 * density, height: 60 * density });
  const cover = (pixel, start, size) =>
    Math.max(0, Math.min(pixel + 1, (start + size) * density) - Math.max(pixel, start * density));
  for (let at = 0; at < png.data.length; at++) {
    const [x, y, channel] = [(at >> 2) % png.width, Math.floor((at >> 2) / png.width), at & 3];
    const sideways = dx + [fringe, 0, -fringe, 0][channel];
    const value = rectangles.reduce(
      (sum, [left, top, width, height, colour]) =>
        sum +
        (colour[channel] - paper[channel]) * cover(x, left + sideways, width) * cover(y, top + dy, height),
      paper[channel],
    );
    png.data[at] = Math.round(value);
  }
  return PNG.sync.write(png);
}

// Digits of seven strokes, 7 px high, as in a 10 px font.
const STROKES = {
  a: [0, 0, 4, 1],
  b: [3, 1, 1, 2],
  c: [3, 4, 1, 2],
  d: [0, 6, 4, 1],
  e: [0, 4, 1, 2],
  f: [0, 1, 1, 2],
  g: [0, 3, 4, 1],
  h: [1.5, 6, 1, 1],
  i: [1.25, 7, 1, 1],
};
const GLYPHS = {
  0: 'abcdef',
  3: 'abcdg',
  5: 'acdfg',
  6: 'acdefg',
  8: 'abcdefg',
  '-': 'g',
  '.': 'h',
  ',': 'hi',
};

function scene({
  text = '-3,505.30',
  ink = GREY,
  advance = 6,
  weight = 1,
  block = [10, 35, BLUE],
  more = [],
} = {}) {
  const strokes = [...text].flatMap((glyph, index) =>
    [...(GLYPHS[glyph] ?? '')].map((name) => {
      const [x, y, width, height] = STROKES[name];
      return [10 + Math.round(index * advance) + x, 10 + y, width === 1 ? weight : width, height, ink];
    }),
  );
  return [...strokes, [block[0], block[1], 40, 16, block[2]], ...more];
}

const NOISES = {
  'no noise': {},
  'a third of a pixel': { dx: 0.3, dy: 0.3 },
  'half a pixel': { dx: 0.5 },
  'a rounded offset': { dx: 0.75, dy: 1 },
  'LCD fringes': { fringe: 1 / 3 },
};

describe.each(Object.entries(NOISES))('under %s', (_, noise) => {
  test('accepts the same scene', () => {
    expect(judgeScreenshots(draw(scene()), draw(scene(), noise))).toEqual({ isNoise: true });
  });

  test.each([
    ['3 to 8', { text: '-8,505.30' }],
    ['5 to 6', { text: '-3,605.30' }],
    ['0 to 8', { text: '-3,585.30' }],
    ['a lost point', { text: '-3,505 30' }],
    ['a lost minus', { text: ' 3,505.30' }],
    ['a point for a comma', { text: '-3.505.30' }],
    ['paler text', { ink: [140, 140, 140, 255] }],
    ['redder text', { ink: [138, 100, 100, 255] }],
    ['bold text', { weight: 1.7 }],
    ['an underline', { more: [[10, 19, 52, 1, GREY]] }],
    ['a new speck', { more: [[100, 50, 1, 1, GREY]] }],
    ['a darker fill', { block: [10, 35, [35, 94, 226, 255]] }],
    ['a block 2 px to the left', { block: [8, 35, BLUE] }],
    ['a block 2 px down', { block: [10, 37, BLUE] }],
  ])('declines %s, coming or going', (_, change) => {
    const pair = [draw(scene()), draw(scene(change), noise)];
    expect([judgeScreenshots(pair[0], pair[1]).isNoise, judgeScreenshots(pair[1], pair[0]).isNoise]).toEqual([
      false,
      false,
    ]);
  });
});

test('follows letters whose rounding adds up along the line', () => {
  expect(judgeScreenshots(draw(scene()), draw(scene({ advance: 6.3 })))).toEqual({ isNoise: true });
});

test('leaves letters to what is known of the page, but not in its images, nor a plain change', () => {
  const judge = (change, unvouched) =>
    judgeScreenshots(draw(scene()), draw(scene(change)), { unvouched }).isNoise;
  const paler = { ink: [140, 140, 140, 255] };
  expect([
    judge(paler),
    judge(paler, []),
    judge(paler, [{ x: 0, y: 40, width: 120, height: 20 }]),
    judge(paler, [{ x: 20, y: 12, width: 4, height: 4 }]),
    judge({ text: '-3,5 5.30' }, []),
    judge({ block: [10, 35, [35, 94, 226, 255]] }, []),
    judge({ block: [10, 37, BLUE] }, []),
  ]).toEqual([false, true, true, false, false, false, false]);
});

test.each([
  ['bold-305', 'bold-306'],
  ['bold-305', 'bold-805'],
  ['point', 'no-point'],
])('declines %s turned %s, as Chromium draws them at 10 px', (...names) => {
  const pair = names.map((name) => readFileSync(join(import.meta.dirname, `../samples/${name}.png`)));
  expect(judgeScreenshots(...pair).isNoise).toBe(false);
});

test('declines a pixel more between letters', () => {
  const [close, spaced] = [6, 7].map((advance) => draw(scene({ text: '305', advance })));
  expect(judgeScreenshots(close, spaced).isNoise).toBe(false);
});

test('measures shifts in CSS pixels', () => {
  const pair = [draw(scene(), { density: 2 }), draw(scene(), { density: 2, dy: 1 })];
  expect([1, 2].map((density) => judgeScreenshots(...pair, { density }).isNoise)).toEqual([false, true]);
});

test('sees a change of transparency alone', () => {
  const pair = [0, 255].map((alpha) => draw([], { paper: [0, 0, 0, alpha] }));
  expect(judgeScreenshots(...pair).isNoise).toBe(false);
});

function resized(width, height) {
  const header = draw([]);
  header.writeUInt32BE(width, 16);
  header.writeUInt32BE(height, 20);
  return header;
}

test.each([
  ['the sizes differ', draw([]), resized(120, 61)],
  ['too large to judge', resized(1280, 6481), resized(1280, 6481)],
  ['only PNG is judged', Buffer.from('RIFF0000WEBP'), Buffer.from('RIFF0001WEBP')],
])('declines where %s', (reason, expected, actual) => {
  expect(judgeScreenshots(expected, actual)).toEqual({ isNoise: false, reason });
});
