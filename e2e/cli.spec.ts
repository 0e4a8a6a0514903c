import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { expect, inject, it, onTestFinished } from 'vitest';
import { Scratch } from '../tools/scratch.mjs';
import { CART, isListening, processesOf, shop } from './shop';

const PAGE = 'src/index.html';
const DOOR = 'pages/door.mjs';
const SOON = { timeout: 60_000 };

/** A Playwright repository with no Nx. */
async function plain() {
  const workspace = await Scratch.create(join(import.meta.dirname, 'plain'), inject('installed'));
  onTestFinished(() => workspace.remove());
  return workspace;
}

function start(workspace, line, folder = '.') {
  const options = { cwd: workspace.path(folder), env: workspace.env };
  const child = spawn(workspace.path('node_modules/.bin/stably'), line.split(' '), options);
  onTestFinished(() => void child.kill());
  const run = { child, stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr']) child[name].on('data', (chunk) => (run[name] += chunk));
  run.done = once(child, 'close').then(([code]) => ({ ...run, code }));
  return run;
}

async function json(workspace, line, folder) {
  const { code, stdout, stderr } = await start(workspace, `--json ${line}`, folder).done;
  return { code, stderr, ...JSON.parse(stdout) };
}

/** A config whose one test needs no browser. */
function suite(workspace, name, check = '') {
  workspace.write(`${name}/playwright.config.mjs`, `export default { projects: [{ name: '${name}' }] };`);
  workspace.write(
    `${name}/${name}.spec.mjs`,
    `import { expect, test } from '@playwright/test';\ntest('${name} works', () => { ${check} });`,
  );
}

it('goes from init through a red test to a repaired page object, without Nx', async () => {
  const workspace = await plain();
  expect((await json(workspace, 'init', 'tests')).written).toEqual([
    'STABLY.md',
    'stably.yaml',
    '.gitignore',
  ]);
  expect((await json(workspace, 'init')).written).toEqual([]);
  workspace.write('stably.yaml', 'autofix: true\n');
  workspace.replace(PAGE, '"ring"', '"bell"');

  const red = await json(workspace, 'test --no-autofix', 'src');
  expect(red).toMatchObject({ code: 1, version: 1, success: false, configs: [{ tests: { failed: 1 } }] });
  expect(red.stderr).toContain(`stably fix ${red.runId}\n`);
  expect((await start(workspace, `runs ${red.runId}`).done).stdout).toContain(
    'failed  tests/door.spec.mjs:4',
  );

  const fixed = await json(workspace, 'test');
  expect(fixed).toMatchObject({ code: 0, reports: [{ run: fixed.runId, repairs: 'applied' }] });
  expect(workspace.read(DOOR)).toContain("getByTestId('bell')");
  expect((await json(workspace, 'runs')).runs.map(({ id }) => id)).toEqual([fixed.runId, red.runId]);
});

it('runs several configs as one, and fails only where none has a test', async () => {
  const workspace = await plain();
  workspace.git('rm', '-q', 'playwright.config.mjs');
  for (const name of ['a', 'b']) suite(workspace, name);
  const passed = async (line, folder) => {
    const { code, configs, error } = await json(workspace, `test ${line}`, folder);
    return [code, error?.title ?? configs.map(({ project, tests }) => `${project} ${tests.passed}`).join()];
  };
  expect(await passed('b.spec', 'src')).toEqual([0, 'a 0,b 1']);
  expect(await passed('--project b')).toEqual([0, 'b 1']);
  expect(await passed('-g nothing')).toEqual([1, 'No tests were found.']);
  expect(await passed('--shard=2/2')).toEqual([0, 'a 0,b 0']);
  expect(await passed('-g works', 'a')).toEqual([0, 'a 1']);
});

it('gives tests their environment, and keeps its secrets out of the record', async () => {
  const workspace = await plain();
  suite(workspace, 'a', `expect(process.env.LOGIN).toBe('')`);
  workspace.write('stably.yaml', 'environments:\n  staging:\n    LOGIN: as ${WHO}\n');
  workspace.write('a/vars', Buffer.from('\uFEFFexport WHO="marmot"\r\n', 'utf16le'));

  const red = await json(workspace, 'test --cwd a --env staging --env-file vars');
  expect(red.stderr).toContain(`stably fix ${red.runId} --cwd a --env staging --env-file vars\n`);
  const [{ results }] = (await json(workspace, `runs ${red.runId}`)).run.parts;
  expect(results[0].errors[0].message).toContain('as [redacted]');
  expect(
    workspace.git('grep', '--no-index', '-l', 'marmot', '--', '.stably', 'a', 'stably.yaml', DOOR),
  ).not.toContain('.stably');
});

it('takes no result from another environment', async () => {
  const workspace = await plain();
  workspace.git('rm', '-q', 'playwright.config.mjs');
  suite(workspace, 'a', `expect(process.env.LIMIT).toBeUndefined()`);
  workspace.write('stably.yaml', 'environments:\n  prod:\n    LIMIT: many\n');

  const green = await json(workspace, 'test');
  expect(await json(workspace, `fix ${green.runId} --env prod`)).toMatchObject({
    code: 1,
    reports: [{ tests: { failing: 1 } }],
  });
  const red = await json(workspace, 'test --env prod');
  expect(await json(workspace, 'fix')).toMatchObject({
    code: 1,
    reports: [{ issues: [{ rootCause: `Run ${red.runId} failed with --env prod.` }] }],
  });
});

it('does not pass a part of the tests off as all of them', async () => {
  const workspace = await plain();
  workspace.git('rm', '-q', 'playwright.config.mjs');
  for (const name of ['a', 'b']) suite(workspace, name);
  workspace.write('b/playwright.config.mjs', `throw new Error('broken');`);
  const { code, runId } = await json(workspace, 'test');
  expect(code).toBe(1);

  workspace.write('a/new.spec.mjs', workspace.read('a/a.spec.mjs'));
  const fixed = await json(workspace, `fix ${runId}`);
  expect(fixed).toMatchObject({
    code: 1,
    reports: [
      { project: 'a', success: true },
      { project: 'b', success: false },
    ],
  });
  expect(fixed.reports[0].notes).toContain(
    `Run ${runId} leaves out 1 test of the suite, so this is no verdict on the whole.`,
  );
});

it.each([
  ['fix --env-file missing', 'cannot be read'],
  ['fix --env missing', 'There is no environment'],
  ['fix --cwd missing', 'is not a folder'],
  ['fix --config missing', 'cannot be used'],
  ['fix --project missing', 'There is no e2e project'],
  ['fix --test-code fax', 'Wrong value'],
  ['fix --missing', 'unknown option'],
  ['triage missing', 'There is no run'],
])('answers %s with an error and no stack', async (line, title) => {
  const { stderr, ...answer } = await json(await plain(), line);
  expect(answer).toMatchObject({ code: 1, version: 1, success: false, reports: [] });
  expect(answer.error.title).toContain(title);
  expect(stderr).toContain(title);
  expect(stderr).not.toMatch(/^\s+at /m);
});

it("finds the affected projects through Nx's graph", async () => {
  const workspace = await shop();
  expect(await json(workspace, 'triage --affected')).toMatchObject({ code: 0, reports: [] });
  workspace.write(CART, `${workspace.read(CART)}\n`);
  const { configs } = await json(workspace, 'test --affected --list', 'libs');
  expect(configs.map(({ config }) => config)).toEqual(['apps/shop-e2e/playwright.config.ts']);
});

it('watches: triages a save, fixes when asked, and ends with its servers', async () => {
  const workspace = await plain();
  const watch = start(workspace, 'watch');
  const rounds = () => watch.stdout.split('Watching for changes').length - 1;
  await expect.poll(rounds, SOON).toBe(1);

  workspace.write('test-results/a.js', '');
  workspace.replace(PAGE, '"ring"', '"bell"');
  await expect.poll(rounds, SOON).toBe(2);
  expect(watch.stdout).toContain('test_outdated');
  expect(workspace.read(DOOR)).toContain("'ring'");

  watch.child.stdin.write('f\n');
  await expect.poll(rounds, SOON).toBe(3);
  expect(workspace.read(DOOR)).toContain("'bell'");

  workspace.replace(PAGE, 'Doorbell', 'Door');
  await expect.poll(() => isListening(workspace.port), SOON).toBe(true);
  watch.child.kill('SIGINT');
  expect((await watch.done).code).toBe(130);
  expect(watch.stdout.match(/^Saved .*/gm)).toEqual([`Saved ${PAGE}`, `Saved ${PAGE}`]);
  await expect.poll(() => processesOf(workspace), SOON).toEqual([]);
});
