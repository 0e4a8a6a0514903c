import { join } from 'node:path';
import { chromium, expect as soon } from '@playwright/test';
import { expect, inject, it, onTestFinished } from 'vitest';
import { startGitHubServer } from '../tools/github-server.mjs';
import { Scratch } from '../tools/scratch.mjs';
import { isListening, processesOf } from './shop';

const KEY = 'the-key-of-this-spec';
const DOOR = 'pages/door.mjs';
const TITLE = 'rings <img src=x onerror=alert(1)>';
const SLOW = { timeout: 90_000 };

async function plain() {
  const workspace = await Scratch.create(join(import.meta.dirname, 'plain'), inject('installed'));
  onTestFinished(() => workspace.remove());
  workspace.write('package.json', '{ "name": "@org/door" }');
  workspace.write('.gitignore', `${workspace.read('.gitignore')}.stably/\n`);
  return workspace;
}

async function serve(workspace, env = {}) {
  const server = workspace.start('stably', ['dashboard', '--port', '0'], {
    env: { STABLY_API_KEY: KEY, ...env },
  });
  onTestFinished(async () => {
    server.child.kill();
    await server.done;
  });
  await expect.poll(() => server.output, SLOW).toContain('Ctrl-C');
  expect(server.output).not.toContain(KEY);
  const link = new URL(/http:\S+/.exec(server.output)[0]);
  const api = async (path, body) => {
    const request = { headers: { authorization: `Bearer ${KEY}` }, method: body ? 'POST' : 'GET' };
    return (await fetch(`${link.origin}/v1${path}`, { ...request, body: JSON.stringify(body) })).json();
  };
  return { server, link, api };
}

it('takes a person from a red run to a pull request', async () => {
  const workspace = await plain();
  workspace.replace('tests/door.spec.mjs', "'rings'", JSON.stringify(TITLE));
  workspace.replace('playwright.config.mjs', 'use: {', "use: { trace: 'retain-on-failure',");
  workspace.write('stably.yaml', '# ours\r\nschedules:\r\n  nightly:\r\n    cron: 0 2 * * * # late\r\n');
  workspace.commit('Set up');
  workspace.replace('src/index.html', '"ring"', '"bell"');
  workspace.commit('Rename the bell');
  const remote = join(workspace.home, 'remote.git');
  workspace.git('clone', '-q', '--bare', '.', remote);
  workspace.git('remote', 'add', 'origin', remote);
  const github = await startGitHubServer({ remote });
  onTestFinished(() => github.close());
  const { server, link, api } = await serve(workspace, github.env);

  const browser = await chromium.launch({ executablePath: workspace.env.CHROMIUM_PATH });
  onTestFinished(() => browser.close());
  const context = await browser.newContext();
  const page = await context.newPage();
  const complaints = [];
  page.on('pageerror', ({ message }) => complaints.push(message));
  page.on('console', (message) => /Security Policy/.test(message.text()) && complaints.push(message.text()));
  const button = (name) => page.getByRole('button', { name, exact: true });
  const popup = async (name) =>
    (await Promise.all([context.waitForEvent('page'), page.getByRole('link', { name }).click()]))[0];

  await page.goto(link.href);
  await soon(page.getByText('No runs yet')).toBeVisible();
  expect(page.url()).toBe(`${link.origin}/`);

  await button('Start a run').click();
  await page.getByRole('switch').check();
  await button('Start').click();
  await soon(page.getByRole('heading', { name: TITLE })).toBeVisible(SLOW);
  const runId = page.url().split('/').at(-1);
  await soon(page.getByAltText('Screenshot 1')).toHaveJSProperty('naturalWidth', 1280);
  await page.getByText('DOM', { exact: true }).click();
  await soon(page.getByText('data-testid="bell"')).toBeVisible();

  const recorded = await popup('Open recorded page');
  await recorded.getByRole('button').click();
  await soon(recorded.getByRole('status')).toBeEmpty();
  await recorded.close();

  const viewer = await popup('Open trace');
  const snapshot = viewer.frameLocator('iframe.snapshot-visible');
  await soon(snapshot.getByTestId('bell')).toBeVisible(SLOW);
  expect(await viewer.evaluate(() => [location.hostname, localStorage['stably-key']])).toEqual([
    'traces.localhost',
    undefined,
  ]);
  await viewer.close();

  await expect
    .poll(() => api(`/projects/@org/door/runs/${runId}`), SLOW)
    .toMatchObject({ status: 'fixed', diagnosis: 'Review fix' });
  await page.goBack();
  await page.getByRole('link', { name: 'Review fix' }).click();
  for (const [decision, state, testId] of [
    ['Revert', 'Not applied', 'ring'],
    ['Reject', 'Rejected', 'ring'],
    ['Apply', 'Applied', 'bell'],
  ]) {
    await button(decision).click();
    await soon(page.getByText(state, { exact: true })).toBeVisible();
    expect(workspace.read(DOOR)).toContain(`getByTestId('${testId}')`);
  }

  const branches = () => workspace.git('--git-dir', remote, 'branch', '--list', 'stably/*').trim();
  await button('Create pull request').click();
  await soon(page.getByRole('dialog')).toContainText(DOOR, SLOW);
  expect(branches()).toBe('');
  await button('Push and create').click();
  await soon(page.getByRole('link', { name: 'Open the pull request' })).toBeVisible(SLOW);
  expect(branches()).toBe('stably/auto-fix');
  await page.keyboard.press('Escape');

  await page.getByRole('link', { name: 'Schedules' }).click();
  await page.getByRole('switch').check();
  await soon(page.getByText('nx g stably:ci')).toBeVisible();
  expect(workspace.read('stably.yaml')).toBe(
    '# ours\r\nschedules:\r\n  nightly:\r\n    cron: 0 2 * * * # late\r\n    autofix: true\r\n',
  );

  const start = { version: 1, project: 'far', command: 'fix', startedAt: new Date().toISOString() };
  const batch = {
    ...{ version: 1, offset: 0, start: { ...start, host: 'runner', pid: 1, steerable: true } },
    entries: [{ version: 1, at: 1, event: { type: 'phase', phase: 'fixing', message: TITLE } }],
  };
  await api('/jobs/far', batch);
  await page.getByRole('link', { name: 'Runs' }).click();
  await soon(page.getByRole('row')).toHaveCount(3);
  await page.keyboard.press('/');
  await page.keyboard.type('runner');
  await soon(page.getByRole('row')).toHaveCount(2);
  await page.getByRole('heading', { name: 'Runs' }).click();
  await page.keyboard.press('j');
  await page.keyboard.press('Enter');
  await soon(page.getByRole('log')).toContainText(TITLE);
  await soon(page.locator('[aria-current=step]')).toHaveText('fixing');
  await page.getByRole('textbox', { name: 'Guidance' }).fill('Prefer roles');
  await page.keyboard.press('Enter');
  await soon(page.getByRole('log')).toContainText('You: Prefer roles');
  expect((await api('/jobs/far', batch)).guidance).toEqual(['Prefer roles']);
  await page.goBack();
  await soon(page.getByRole('searchbox')).toHaveValue('runner');

  server.child.kill('SIGINT');
  expect((await server.done).code).toBe(0);
  await soon(page.getByRole('alert')).toContainText('The dashboard does not answer.');
  expect(complaints).toEqual([]);
});

it('refuses a taken port, and leaves no process behind even when it is killed', async () => {
  const workspace = await plain();
  workspace.write(
    'tests/door.spec.mjs',
    "import { test } from '@playwright/test';\ntest('waits', () => { test.setTimeout(0); return new Promise(() => {}); });",
  );
  const { server, link, api } = await serve(workspace);
  await api('/projects/@org%2Fdoor/runs', {});
  const second = await workspace.stably(`dashboard --port ${link.port}`);
  expect([second.code, second.output.split('\n')[0]]).toEqual([1, `Port ${link.port} is taken.`]);

  await expect.poll(() => isListening(workspace.port), SLOW).toBe(true);
  server.child.kill('SIGKILL');
  await expect.poll(() => processesOf(workspace), SLOW).toEqual([]);
});
