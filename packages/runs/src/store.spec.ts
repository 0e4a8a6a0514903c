import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  rmSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createRedactor, storedPath, writeStored } from '@stably/workspace';
import { expect, it, onTestFinished } from 'vitest';
import { findRun } from './find';
import { partFolder, readRun, writePart } from './store';
import { listRuns } from './store-list';
import { samplePart, sampleResult } from './store-samples';

function newRoot() {
  const root = mkdtempSync(join(tmpdir(), 'stably é '));
  onTestFinished(() => rmSync(root, { recursive: true }));
  return root;
}

const failing = (file: string) =>
  samplePart({ results: [{ ...sampleResult('a', 'failed'), attachments: [{ kind: 'log', file }] }] });

function age(root: string, folder: string, minutes: number) {
  const time = new Date(Date.now() - minutes * 60_000);
  utimesSync(storedPath(root, folder), time, time);
}

function oldRun(root: string, id: string, minutes: number) {
  writeStored(root, `runs/${id}/p/part.json`, failing('p/out.log'));
  writeStored(root, `runs/${id}/p/out.log`, 'log');
  age(root, `runs/${id}`, minutes);
}

it('merges the stores of two machines that are copied over each other', () => {
  const [here, there] = [newRoot(), newRoot()];
  const tree = { commit: 'abc', uncommitted: {} };
  writePart(
    here,
    'r',
    samplePart({ id: 'z', shard: { current: 1, total: 3 }, results: [sampleResult('a', 'passed')] }),
  );
  expect(listRuns(here)).toMatchObject([{ parts: 1 }]);
  writePart(
    there,
    'r',
    samplePart({
      shard: { current: 3, total: 3 },
      startedAt: '2026-01-01T00:00:05.000Z',
      tree,
      branch: 'main',
      results: [sampleResult('b', 'failed')],
    }),
  );
  cpSync(storedPath(there, 'runs'), storedPath(here, 'runs'), { recursive: true });
  expect(readRun(here, 'r')?.parts.map(({ id }) => id)).toEqual(['z', 'p']);
  expect(listRuns(here)).toEqual([
    {
      id: 'r',
      startedAt: '2026-01-01T00:00:00.000Z',
      durationMs: 6000,
      projects: ['e2e'],
      branch: 'main',
      commit: 'abc',
      counts: { passed: 1, failed: 1, flaky: 0, skipped: 0, blocked: 0 },
      errors: 0,
      parts: 2,
      missingShards: ['2/3'],
    },
  ]);
});

it.each([
  ['cut', '{"version":1,', 'It is damaged'],
  ['newer', { ...samplePart(), version: 2 }, 'a newer release'],
  ['escaping', failing('p/../../../../secret.txt'), 'leads outside'],
])('refuses a %s part, and still lists the other runs', (_, content, cause) => {
  const root = newRoot();
  writePart(root, 'good', samplePart());
  writeStored(root, 'runs/bad/p/part.json', content);
  writeStored(root, 'run-index.json', 'not JSON');
  expect(() => readRun(root, 'bad')).toThrow(cause);
  expect(listRuns(root).map(({ id, damaged }) => [id, damaged])).toEqual([
    ['bad', expect.stringContaining(cause)],
    ['good', undefined],
  ]);
});

it('keeps 1,000 runs, and the attachments of 10', () => {
  const root = newRoot();
  for (let n = 1; n <= 1005; n++) oldRun(root, `r${n}`, n);
  writePart(root, 'new', samplePart());
  writePart(root, 'new', samplePart({ id: 'q' }));
  const ids = listRuns(root).map(({ id }) => id);
  expect([ids.length, ids.includes('r999'), ids.includes('r1000')]).toEqual([1000, true, false]);
  expect(ids.filter((id) => existsSync(join(partFolder(root, id, 'p'), 'out.log'))).sort()).toEqual(
    [1, 2, 3, 4, 5, 6, 7, 8, 9].map((n) => `r${n}`),
  );
  expect(readRun(root, 'r10')?.parts[0]?.results).toEqual([sampleResult('a', 'failed')]);
});

it('prunes by age, but not a part that is still being recorded', () => {
  const root = newRoot();
  const day = 24 * 60;
  oldRun(root, 'ancient', 91 * day);
  oldRun(root, 'old', 0);
  for (const part of ['open', 'abandoned']) mkdirSync(partFolder(root, 'old', part));
  writeFileSync(join(partFolder(root, 'old', 'open'), 'shot.png'), '');
  age(root, 'runs/old/abandoned', 2 * day);
  age(root, 'runs/old', 15 * day);
  writePart(root, 'new', samplePart());
  const files = readdirSync(storedPath(root, 'runs'), { recursive: true }).sort();
  expect(files).toEqual([
    'new',
    'new/p',
    'new/p/part.json',
    'old',
    'old/open',
    'old/open/shot.png',
    'old/p',
    'old/p/part.json',
  ]);
});

it('finds a run by argument, then by build, then as the last one', async () => {
  const root = newRoot();
  const find = async (wanted?: string, env = {}) => {
    const found = await findRun(root, { wanted, env, configs: [], redactor: createRedactor(root, [], {}) });
    return found && `${found.run.id} by ${found.foundBy}`;
  };
  expect(await find()).toBeUndefined();
  for (const id of ['a', 'b', 'c']) writePart(root, id, samplePart());
  expect(await find('a', { CI_BUILD_ID: 'b' })).toBe('a by argument');
  expect(await find(undefined, { CI_BUILD_ID: 'b' })).toBe('b by build');
  expect(await find(undefined, { CI_BUILD_ID: 'none' })).toBe('c by last');
  await expect(find('d')).rejects.toThrow(/no run "d".*\nRecent runs: a, b, c\./);
});
