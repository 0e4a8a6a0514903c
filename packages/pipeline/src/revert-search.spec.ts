import type { Revert } from '@stably/workspace';
import { expect, test } from 'vitest';
import { smallestRevert } from './revert-search';

const revertAt = (line: number, parts: Revert[] = []): Revert => ({
  ...{ line, parts, lastLine: line, commit: `c${Math.floor(line / 40)}` },
  edit: { file: 'a.ts', start: line, end: line + 1, text: '' },
});
const all = Array.from({ length: 16 }, (_, at) =>
  revertAt(at * 10, at === 3 ? [revertAt(31), revertAt(32)] : []),
);

test.each<[string, number[], number[], number[] | undefined, number]>([
  ['the likeliest hunk at once', [50], [50], [50], 1],
  ['an unsuspected hunk', [140], [], [140], 8],
  ['two hunks of different commits', [10, 60], [10], [10, 60], 9],
  ['one line of a hunk', [32], [30], [32], 4],
  ['nothing', [999], [], undefined, 3],
])('finds %s', async (_name, needs, suspected, expected, mostTrials) => {
  const tried = new Set<string>();
  const likely = all.filter(({ line }) => suspected.includes(line));
  const found = await smallestRevert({ all, likely }, async (reverts) => {
    tried.add(String(reverts.map(({ line }) => line).sort()));
    const lines = reverts.flatMap((revert) => [revert, ...revert.parts]).map(({ line }) => line);
    return needs.every((line) => lines.includes(line));
  });
  expect(found?.map(({ line }) => line)).toEqual(expected);
  expect(tried.size).toBeLessThanOrEqual(mostTrials);
});
