import type { Part, RecordedResult } from '@stably/contracts';
import { expect, it } from 'vitest';
import { mergeParts } from './merge';
import { samplePart, sampleResult } from './store-samples';

const merge = (parts: Part[]) => mergeParts({ id: 'r', parts }, 'e2e');
const ran = (status: RecordedResult['status'], attempt?: number, name = 'linux', title = 'a') =>
  samplePart({ results: [sampleResult(title, status)], job: { name, attempt } });
const crashed = (attempt: number) =>
  samplePart({ errors: [{ message: 'No server', stack: [] }], job: { name: 'linux', attempt } });
const shard = (current: number, fields: Partial<Part> = {}) =>
  samplePart({ shard: { current, total: 3 }, ...fields });

it.each([
  ['red in one job', [ran('failed', 1), ran('passed', 1)], ['failed']],
  ['a later job that is not known to be a re-run', [ran('failed'), ran('passed')], ['failed']],
  ['a re-run', [ran('failed', 1), ran('passed', 2)], ['passed']],
  ['two re-runs', [ran('failed', 1), ran('failed', 2), ran('passed', 3)], ['passed']],
  ['a re-run that turns red', [ran('passed', 1), ran('failed', 2)], ['failed']],
  ['a re-run of another job', [ran('failed', 1), ran('passed', 2, 'win32')], ['failed']],
  ['a re-run of one of two alike', [ran('failed', 1), ran('failed', 1), ran('passed', 2)], ['failed']],
  ['a re-run of another target', [ran('failed', 1), ran('passed', 2, 'linux', 'b')], ['failed', 'passed']],
  ['a re-run that never got to the test', [ran('failed', 1), ran('blocked', 2)], ['failed']],
  ['a re-run that crashed', [ran('failed', 1), crashed(2)], ['failed', 'No server']],
  ['a re-run after a crash', [crashed(1), ran('passed', 2)], ['passed']],
  ['skipped in one job', [ran('passed'), ran('skipped')], ['passed']],
  [
    'two browsers',
    [ran('passed'), samplePart({ results: [sampleResult('a', 'failed', 'webkit')] })],
    ['passed', 'failed'],
  ],
])('%s', (_, parts, expected) => {
  const { results = [], errors = [] } = merge(parts) ?? {};
  expect([...results.map(({ status }) => status), ...errors.map(({ message }) => message)]).toEqual(expected);
});

const on = (name: string, attempt?: number) => ({ job: { name, attempt } });
const under = (project: string) => ({ results: [sampleResult('a', 'passed', project)] });

it.each([
  [[shard(1), shard(3)], ['2/3']],
  [[shard(1, on('linux')), shard(2, on('win32')), shard(3, on('darwin'))], []],
  [[shard(1, on('a', 1)), shard(2, on('a', 1)), shard(3, on('a', 1)), shard(2, on('a', 2))], []],
  [[shard(1), shard(1), shard(2), shard(3)], []],
  [[shard(1, under('chromium')), shard(2, under('chromium')), shard(3, under('webkit'))], []],
  [
    [shard(1, { leg: 'a' }), shard(2, { leg: 'a' }), shard(3, { leg: 'b' })],
    ['3/3 (a)', '1/3 (b)', '2/3 (b)'],
  ],
  [
    [...[1, 2, 3].map((n) => shard(n, on('linux'))), shard(1, on('win32')), shard(3, on('win32'))],
    ['2/3 (win32)'],
  ],
  [
    [
      ...[1, 2, 3].map((n) => shard(n, under('chromium'))),
      shard(1, under('webkit')),
      shard(2, under('webkit')),
    ],
    ['3/3 (webkit)'],
  ],
])('names missing shards %#', (parts, missing) => expect(merge(parts)?.missingShards).toEqual(missing));

it('keeps each distinct tree, and leaves other projects out', () => {
  const tree = { commit: 'abc', uncommitted: {} };
  const other = samplePart({ project: 'other', tree: { ...tree, commit: 'def' } });
  expect(merge([samplePart({ tree }), samplePart({ tree }), samplePart(), other])?.trees).toEqual([
    tree,
    undefined,
  ]);
  expect(merge([other])).toBeUndefined();
});
