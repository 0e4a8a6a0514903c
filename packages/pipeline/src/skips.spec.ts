import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { amendHistory, readHistory } from '@stably/workspace';
import { expect, it, onTestFinished } from 'vitest';
import { addToHistory, reasonToSkip } from './skips';

function history(...jobs) {
  const root = mkdtempSync(join(tmpdir(), 'history-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  for (const [job, status, digest = 'same'] of jobs) {
    const issues = status ? [{ id: 'x', status }] : [];
    addToHistory(root, {
      report: { job, project: '@org/e2e', issues },
      evidence: status ? { x: digest } : {},
    });
  }
  return { root, reason: (limit) => reasonToSkip(readHistory(root, '@org/e2e').get('x'), limit) };
}

const TWICE = 'It was fixed 2 times already, and the repair was reverted or never merged.';

it.each([
  ['fixed once', [['a', 'fixed']], undefined],
  [
    'fixed twice',
    [
      ['a', 'fixed'],
      ['b', 'fixed'],
    ],
    TWICE,
  ],
  ['fixed, merged, reverted and fixed', [['a', 'fixed'], ['b'], ['c', 'fixed']], TWICE],
  [
    'one cached plan applied twice',
    [
      ['a', 'fixed'],
      ['a', 'fixed'],
    ],
    undefined,
  ],
  [
    'fixed again on new evidence',
    [
      ['a', 'fixed'],
      ['b', 'fixed', 'other'],
    ],
    undefined,
  ],
  [
    'unfixed twice',
    [
      ['a', 'unfixed'],
      ['b', 'flagged'],
    ],
    '2 runs in a row left it unfixed.',
  ],
  [
    'unfixed twice, then skipped',
    [
      ['a', 'unfixed'],
      ['b', 'unfixed'],
      ['c', 'skipped'],
    ],
    '2 runs in a row left it unfixed.',
  ],
  ['unfixed twice with a green run between', [['a', 'unfixed'], ['b'], ['c', 'unfixed']], undefined],
  [
    'unfixed again on new evidence',
    [
      ['a', 'unfixed'],
      ['b', 'unfixed', 'other'],
    ],
    undefined,
  ],
])('an issue that was %s', (_, jobs, reason) => {
  expect(history(...jobs).reason(2)).toBe(reason);
});

it('never skips an unfixed issue unless a limit is set', () => {
  expect(history(['a', 'unfixed'], ['b', 'unfixed']).reason()).toBeUndefined();
});

it('points to the pull request, and heeds a rejection', () => {
  const { root, reason } = history(['a', 'fixed'], ['b', 'fixed']);
  amendHistory(root, '@org/e2e', ['x'], { pullRequest: 'https://example.invalid/pull/7' });
  expect(reason()).toBe(`${TWICE} Review https://example.invalid/pull/7 first.`);
  amendHistory(root, '@org/e2e', ['x'], { rejected: true });
  expect(reason()).toBe('Its repair was rejected.');
});
