import { expect, test } from 'vitest';
import { hunkAt } from './hunks';

const text = (lines: string, end = '\n') => [...lines].map((line) => line + end).join('');

test.each([
  [
    'the hunk of the line',
    text('abcdefghijk'),
    text('AbcdefghiJk'),
    10,
    false,
    '@@ -8,4 +8,4 @@\n h\n i\n-j\n+J\n k',
  ],
  [
    'one of two near changes',
    text('abcdef'),
    text('AbCdef'),
    3,
    false,
    '@@ -2,4 +2,4 @@\n b\n-c\n+C\n d\n e',
  ],
  ['CRLF on one side', text('abc'), text('aBc', '\r\n'), 2, false, '@@ -1,3 +1,3 @@\n a\n-b\n+B\n c'],
  ['a line of the old text', text('abcdefghijkl'), text('efghijk'), 12, true, '@@ -10,3 +6,2 @@\n j\n k\n-l'],
  ['nothing for a line that stayed', text('abcdefg'), text('Abcdefg'), 7, false, undefined],
])('finds %s', (_, before, after, line, isOld, hunk) => {
  expect(hunkAt(before, after, line, isOld)).toBe(hunk);
});

test('cuts a long hunk down to the lines around the one that is named', () => {
  const added = Array.from({ length: 100 }, (_, at) => `${at + 2}\n`).join('');
  const lines = hunkAt('a\n', `a\n${added}`, 50, false)?.split('\n') ?? [];
  expect([lines[0], lines[1], lines.at(-1)]).toEqual(['@@ -2,0 +38,24 @@', '+38', '+61']);
});
