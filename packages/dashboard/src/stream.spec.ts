import { existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { samplePlan, sampleStart, tempDashboard } from './temp-dashboard';

function batch(offset, messages, fields = {}) {
  const entries = messages.map((message) => ({ version: 1, at: 1, event: { type: 'activity', message } }));
  return { version: 1, start: sampleStart(), offset, entries, ...fields };
}
const plan = samplePlan(['fixed'], { job: 'j' });

it('follows a job elsewhere from its start to its report, and hands it guidance', async () => {
  const { json, root } = await tempDashboard();
  await json('/v1/jobs/j', batch(0, ['a', 'b']));
  await json('/api/jobs/j/guidance', { text: ' Use roles ' });
  const start = sampleStart({ run: 'r' });
  expect(await json('/v1/jobs/j', batch(0, ['a', 'b', 'c'], { start }))).toEqual({
    code: 200,
    version: 1,
    guidance: ['Use roles'],
  });
  await json('/v1/jobs/j', batch(1, ['b']));
  await json('/v1/jobs/j', batch(9, ['after a gap']));
  await json('/v1/jobs/j', batch(9, ['after a gap']));
  const live = await json('/api/jobs/j');
  expect(live.job).toMatchObject({ state: 'running', remote: 'runner', run: 'r' });
  expect(live.lines.map(({ text }) => text)).toEqual(['a', 'b', 'c', 'after a gap', 'Use roles']);

  await json('/v1/jobs/j', batch(10, [], { plan, files: { 'a.jpg': btoa('first') } }));
  await json('/v1/jobs/j', batch(10, [], { plan, files: { 'a.jpg': btoa('again') } }));
  expect((await json('/api/jobs/j')).job).toMatchObject({ state: 'done', fixed: 1 });
  expect(readFileSync(join(root, '.stably/jobs/j/a.jpg'), 'utf8')).toBe('first');
  expect((await json('/api/jobs/j/guidance', { text: 'Late' })).error.title).toBe('The job has ended.');
});

it('takes no guidance for a job without a model', async () => {
  const { json } = await tempDashboard();
  await json('/v1/jobs/j', batch(0, [], { start: sampleStart({ steerable: false }) }));
  expect((await json('/api/jobs/j/guidance', { text: 'Hello' })).error.title).toBe('This job has no model.');
});

it.each([
  ['an id that is a path', '..%2Fj', {}],
  ['a project that is a path', 'j', { start: sampleStart({ project: '../e2e' }) }],
  ["another job's plan", 'j', { plan: samplePlan([], { job: 'other' }) }],
  [
    'a commit that is no id',
    'j',
    { plan: { ...plan, basis: { tree: { commit: '--all', uncommitted: {} }, unrelated: [] } } },
  ],
  ['a file outside the job', 'j', { plan, files: { '../a.png': '' } }],
  ['a file in the place of a record', 'j', { plan, files: { 'start.json': '' } }],
  ['a newer format', 'j', { version: 2 }],
])('refuses %s, and writes nothing', async (_, id, fields) => {
  const { json, root } = await tempDashboard();
  expect((await json(`/v1/jobs/${id}`, batch(0, ['a'], fields))).code).toBe(400);
  expect(existsSync(join(root, '.stably'))).toBe(false);
});

it.each([
  ['a local job', { 'start.json': sampleStart() }],
  ['a job with only a plan', { 'plan.json': plan }],
  ['another stream', { 'start.json': sampleStart({ remote: true, project: 'other' }) }],
])('never writes to %s', async (_, files) => {
  const [[name, record]] = Object.entries(files);
  const { json, root } = await tempDashboard({ [`.stably/jobs/j/${name}`]: record });
  expect((await json('/v1/jobs/j', batch(0, ['a'], { plan }))).code).toBe(409);
  expect(existsSync(join(root, '.stably/jobs/j/events.jsonl'))).toBe(false);
});

it('bounds a journal and a request', async () => {
  const { json, root } = await tempDashboard();
  const long = 'x'.repeat(1_500_000);
  await json('/v1/jobs/j', batch(0, [long, long, long]));
  expect(Math.round(statSync(join(root, '.stably/jobs/j/events.jsonl')).size / 1e6)).toBe(3);
  expect((await json('/api/jobs/j/guidance', { text: long })).code).toBe(413);
});
