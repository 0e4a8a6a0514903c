import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { samplePart, samplePlan, sampleResult, sampleStart, tempDashboard } from './temp-dashboard';

const run = (id, ...part) => ({ [`.stably/runs/${id}/p/part.json`]: samplePart(...part) });
const RED = run('r', 1, [sampleResult('a', 'failed')]);
const ofRun = (statuses, command = 'fix') => ({ 'plan.json': samplePlan(statuses, { run: 'r', command }) });
const started = (fields) => ({ 'start.json': sampleStart({ run: 'r', host: hostname(), ...fields }) });
const jobs = (...all) =>
  Object.fromEntries(
    all.flatMap((files, at) =>
      Object.entries(files).map(([name, record]) => [`.stably/jobs/${at}/${name}`, record]),
    ),
  );

it.each([
  [undefined, []],
  ['In Progress', [ofRun(['fixed']), started({ pid: process.pid })]],
  ['Diagnosed', [ofRun(['unfixed'], 'triage')]],
  ['Review fix', [ofRun(['fixed', 'flagged']), ofRun(['unfixed'], 'triage')]],
  ['No fix available', [ofRun(['unfixed'], 'triage'), ofRun(['flagged'])]],
  ['No issues', [ofRun([])]],
  ['Stopped', [started({ pid: spawnSync(process.execPath, ['-v']).pid })]],
  ['Stopped', [started({ pid: process.pid, host: 'elsewhere' })]],
  ['Stopped', [{ ...started({ remote: true }), 'stream.json': { version: 1, received: 0, at: 1 } }]],
])('gives a run the state %s', async (state, own) => {
  const { json } = await tempDashboard({ ...RED, ...jobs(...own) });
  expect((await json('/api/runs')).rows.map(({ id, diagnosis }) => [id, diagnosis?.state])).toEqual([
    ['r', state],
  ]);
});

it('counts an issue once, and notices a plan that changes', async () => {
  const { json, root } = await tempDashboard({
    ...RED,
    ...jobs(ofRun(['unfixed'], 'triage'), ofRun(['fixed'])),
  });
  expect((await json('/api/runs')).rows[0].diagnosis).toEqual({
    state: 'Review fix',
    job: '1',
    issues: { test_outdated: 1 },
  });
  writeFileSync(join(root, '.stably/jobs/1/plan.json'), JSON.stringify(ofRun(['unfixed'])['plan.json']));
  expect((await json('/api/runs')).rows[0].diagnosis.state).toBe('No fix available');
});

it.each([
  ['', ['0', 'g', 'r']],
  ['q=CAF%C3%89+admin', ['g']],
  ['project=e2e', ['0', 'r']],
  ['result=failed', ['r']],
  ['diagnosis=Review+fix', ['0']],
  ['page=7', ['0', 'g', 'r']],
])('lists runs and jobs with no run for ?%s', async (query, ids) => {
  const { json } = await tempDashboard({
    ...RED,
    ...run('g', 2, [sampleResult('a', 'passed')], { project: 'admin', branch: 'café' }),
    ...jobs({ 'plan.json': samplePlan(['fixed'], { run: 'elsewhere' }) }),
  });
  expect((await json(`/api/runs?${query}`)).rows.map(({ id }) => id)).toEqual(ids);
});

it('shows damaged records as such, beside the others', async () => {
  const { json } = await tempDashboard({
    ...RED,
    '.stably/runs/bad/p/part.json': '{',
    '.stably/jobs/stray.txt': '',
    ...jobs({ 'plan.json': '{' }, { ...ofRun(['fixed']), 'events.jsonl': 'torn\n' }),
  });
  const { rows } = await json('/api/runs');
  expect(rows.map(({ id, result }) => `${id} ${result}`).sort()).toEqual([
    '0 damaged',
    'bad damaged',
    'r failed',
  ]);
  expect((await json('/api/runs/bad')).row.notes).toEqual([
    expect.stringContaining('part.json cannot be read'),
  ]);
  expect((await json('/api/jobs/0')).damage).toEqual([expect.stringContaining('plan.json cannot be read')]);
  expect(await json('/api/jobs/1')).toMatchObject({
    report: expect.stringContaining('A cause'),
    damage: ['A record cannot be read.'],
  });
  expect((await json('/api/flaky')).items).toEqual([]);
});

it('ranks tests that flake, and not one that a change broke', async () => {
  const at = (commit) => ({ tree: { commit, uncommitted: {} } });
  const results = (...statuses) =>
    statuses.map((status, n) => sampleResult(['retried', 'turns', 'broken'][n], status));
  const { json } = await tempDashboard({
    ...run('a', 1, results('flaky', 'passed', 'passed'), at('1')),
    ...run('b', 2, results('passed', 'failed', 'passed'), at('1')),
    ...run('c', 3, results('flaky', 'passed', 'failed'), at('2')),
  });
  expect(
    (await json('/api/flaky')).items.map(({ test, flakes, lastRun, recent }) => [
      test.id,
      flakes,
      lastRun,
      recent,
    ]),
  ).toEqual([
    ['retried', 2, 'c', ['flaky', 'passed', 'flaky']],
    ['turns', 1, 'b', ['passed', 'failed', 'passed']],
  ]);
});

it('gathers the same inline heal from several runs', async () => {
  const healed = [
    { ...sampleResult('a', 'passed'), heals: [{ kind: 'locator', summary: 'a → b', decidedBy: 'words' }] },
  ];
  const { json } = await tempDashboard({ ...run('a', 1, healed), ...run('b', 2, healed) });
  expect((await json('/api/heals')).items).toMatchObject([{ summary: 'a → b', times: 2, lastRun: 'b' }]);
  expect((await json('/api/runs/a')).heals).toMatchObject([{ summary: 'a → b' }]);
});
