import { expect, it } from 'vitest';
import { Overlay } from './overlay';

const TEXT = "\uFEFFa('é');\r\nb('x').c();\r\nd();\r\n";
const sources = { read: () => TEXT, resolve: () => undefined };
const site = (line, column, file = 'a.ts') => ({ file, line, column });
const replacing = (old, text, length = old.length) => {
  const start = TEXT.indexOf(old);
  return { file: 'a.ts', start, end: start + length, text };
};

it.each([
  [[replacing('b', 'n();\r\n', 0)], site(2, 1), site(3, 1)],
  [[replacing('b', 'n();\r\n', 0)], site(1, 2), site(1, 2)],
  [[replacing('x', 'long'), replacing('x', 'long')], site(2, 8), site(2, 11)],
  [[replacing("b('x').c();\r\n", '')], site(3, 1), site(2, 1)],
  [[replacing('é', '\n')], site(2, 1, 'b.ts'), site(2, 1, 'b.ts')],
  [[replacing('é', '\n')], site(0, 0), site(0, 0)],
])('with %j, moves %j to %j and back', (edits, onDisk, inRun) => {
  const overlay = new Overlay(sources, edits);
  expect(overlay.toRun(onDisk)).toEqual(inRun);
  expect(overlay.toDisk([{ stack: [{ ...inRun, title: 't' }] }])).toEqual([
    { stack: [{ ...onDisk, title: 't' }] },
  ]);
});

it('puts a site in new text where that text goes, and leaves other values alone', () => {
  const overlay = new Overlay(sources, [replacing('d', 'n();\r\n', 0)]);
  const others = [null, '', { file: 'a.ts', line: 4 }];
  expect([...overlay.texts]).toEqual([['a.ts', TEXT.replace('d', 'n();\r\nd')]]);
  expect(overlay.toDisk([site(3, 3), ...others])).toEqual([site(3, 1), ...others]);
});
