import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { API_KEY, samplePart, sampleResult, tempDashboard } from './temp-dashboard';

const SOON = { timeout: 15_000 };
const ECHO = 'console.log(process.argv.slice(2).join("|")); process.exitCode = 1;';
const WAIT = `import { writeFileSync } from 'node:fs';
writeFileSync('pid', String(process.pid)); setInterval(() => {}, 1000);`;

it.each([
  ['e2e', { autofix: true }, '', 'test|--nx-project=e2e|--autofix'],
  ['@org/shop-e2e', {}, 'autofix: true', 'test|--nx-project=@org/shop-e2e|--autofix'],
  ['%40org%2Fshop-e2e', { autofix: false }, 'autofix: true', 'test|--nx-project=@org/shop-e2e|--no-autofix'],
  ['e2e', {}, '', 'test|--nx-project=e2e|--no-autofix'],
])('runs %s with %o under the settings %j', async (project, body, settings, output) => {
  const { json } = await tempDashboard({ 'cli.mjs': ECHO, 'stably.yaml': settings });
  const { code, runId, projectId } = await json(`/v1/projects/${project}/runs`, body);
  expect([code, projectId]).toEqual([202, decodeURIComponent(project)]);
  await expect
    .poll(() => json(`/v1/projects/${project}/runs/${runId}`), SOON)
    .toMatchObject({ status: 'failed', exitCode: 1, output });
});

it.each([
  ['other', '{}', 404, 'There is no e2e project "other".'],
  ['e2e', '{"autofix":"yes"}', 400, 'Wrong value in the body of the request'],
  ['e2e', '{"autoFix":true}', 400, 'Unknown key in the body of the request'],
  ['e2e', 'autofix=true', 400, 'The body of the request is not JSON.'],
])('refuses %s with %s', async (project, body, status, title) => {
  const { ask, json } = await tempDashboard();
  const answer = await ask(`/v1/projects/${project}/runs`, { authorization: `Bearer ${API_KEY}` }, body);
  expect([answer.status, JSON.parse(answer.text).error.title]).toEqual([status, title]);
  expect((await json('/api/runs')).total).toBe(0);
});

it('runs one at a time, bounds the queue, and ends its runs with the dashboard', async () => {
  const { json, root, close } = await tempDashboard({ 'cli.mjs': WAIT });
  const answers = [];
  for (let count = 0; count < 12; count++) answers.push(await json('/v1/projects/e2e/runs', {}));
  expect(answers.map(({ status, code }) => status ?? code)).toEqual([
    'running',
    ...Array(10).fill('queued'),
    429,
  ]);

  await expect
    .poll(() => existsSync(join(root, 'pid')) && readFileSync(join(root, 'pid'), 'utf8'), SOON)
    .toBeTruthy();
  await close();
  expect(() => process.kill(Number(readFileSync(join(root, 'pid'), 'utf8')), 0)).toThrow('ESRCH');
});

it('keeps secrets out of the output', async () => {
  const { json } = await tempDashboard({ 'cli.mjs': 'console.log("key", process.env.STABLY_API_KEY)' });
  const { runId } = await json('/v1/projects/e2e/runs', {});
  await expect
    .poll(() => json(`/v1/projects/e2e/runs/${runId}`), SOON)
    .toMatchObject({ status: 'failed', exitCode: 0, output: 'key [redacted]' });
});

it('tells the state of any recorded run of the project', async () => {
  const { json } = await tempDashboard({
    '.stably/runs/r/p/part.json': samplePart(1, [sampleResult('a', 'passed')]),
  });
  expect(await json('/v1/projects/e2e/runs/r')).toMatchObject({ status: 'passed', tests: { passed: 1 } });
  expect((await json('/v1/projects/other/runs/r')).code).toBe(404);
  expect((await json('/v1/projects/e2e/runs/none')).code).toBe(404);
});
