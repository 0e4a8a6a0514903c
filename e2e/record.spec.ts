import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { chromium } from '@playwright/test';
import { strFromU8, unzipSync } from 'fflate';
import { expect, onTestFinished, test, vi } from 'vitest';
import { freePort } from '../tools/scratch.mjs';
import { CONFIG, isListening, page, processesOf, shop, SPEC } from './shop';

const APP = `
  const [shown, show] = useState(true);
  useEffect(() => { document.cookie = 'sid=cookie-c4f9e1'; }, []);
  return <>
    <label>Word <input type="password" /></label>
    {shown && <button onClick={() => show(false)}>Dismiss</button>}
    <button onClick={() => { console.log('sending', document.cookie); throw new Error('boom'); }}>Send</button>
  </>;`;

const GREEN = `
test('dismisses', async ({ page, context }) => {
  await context.tracing.start();
  await page.getByRole('button', { name: 'Dismiss' }).click();
  await context.tracing.stop();
  expect([process.env.GITHUB_TOKEN, process.env.ANTHROPIC_API_KEY]).toEqual([undefined, undefined]);
});`;

const RED = `
test('sends', async ({ page }) => {
  await page.getByLabel('Word').fill(['typed', '7be2d0'].join('-'));
  await page.getByRole('button', { name: 'Send' }).click();
  console.log('using', process.env.SHOP_TOKEN);
  await expect(page.getByText('Sent')).toBeVisible({ timeout: 200 });
});
test.afterEach(({ page }) => page.close());`;

const SECRETS = /cookie-c4f9e1|typed-7be2d0|env-91aa37/;
const env = { SHOP_TOKEN: 'env-91aa37', GITHUB_TOKEN: 'not-for-tests', ANTHROPIC_API_KEY: 'not-for-tests' };
const stablyTest = (workspace, ...args) => workspace.start('stably', ['test', ...args], { env });

function lastPart(workspace) {
  const { id } = JSON.parse(workspace.read('.stably/last-run.json'));
  const folder = workspace.path(`.stably/runs/${id}`);
  const parts = readdirSync(folder).filter((name) => !name.startsWith('.'));
  expect(parts).toHaveLength(1);
  return { id, folder, part: JSON.parse(readFileSync(`${folder}/${parts[0]}/part.json`, 'utf8')) };
}

const statuses = (part) => part.results.map(({ test, status }) => `${test.title} ${status}`);

function textOf(path) {
  const bytes = readFileSync(path);
  return (path.endsWith('.zip') ? Object.values(unzipSync(bytes)) : [bytes])
    .map((own) => strFromU8(own))
    .join();
}

async function viewer(workspace, trace) {
  const port = await freePort();
  const args = ['show-trace', '--host=127.0.0.1', `--port=${port}`, trace];
  const server = spawn(workspace.path('node_modules/.bin/playwright'), args, { stdio: 'ignore' });
  const browser = await chromium.launch({ executablePath: workspace.env.CHROMIUM_PATH });
  onTestFinished(async () => {
    server.kill();
    await Promise.all([browser.close(), once(server, 'exit')]);
  });
  await vi.waitUntil(() => isListening(port), 20_000);
  const tab = await browser.newPage();
  await tab.goto(`http://127.0.0.1:${port}`);
  return tab;
}

test('stably test keeps scrubbed evidence of a failure, and remembers what passed', async () => {
  const workspace = await page(APP, GREEN + RED);
  workspace.replace(CONFIG, "testDir: './src',", "testDir: './src', reporter: 'stably/reporter',");
  const red = await stablyTest(workspace, 'apps/shop-e2e/src/app.spec.ts').done;
  expect(red.code, red.output).toBe(1);
  expect(red.output.match(/stably fix/g)).toHaveLength(1);
  expect(red.output).not.toContain('preload.cjs');

  const { folder, part } = lastPart(workspace);
  expect(statuses(part)).toEqual(['dismisses passed', 'sends failed']);
  expect(part).toMatchObject({ config: CONFIG, project: 'shop-e2e', branch: 'main' });
  expect(Object.keys(part.tree.uncommitted)).toEqual([CONFIG]);
  expect(Object.keys(part.sightings)).toEqual(["getByRole('button', { name: 'Dismiss' })"]);
  expect(JSON.parse(workspace.read('.stably/fingerprints/shop-e2e.json')).locators).toEqual(part.sightings);
  expect(existsSync(workspace.path('.stably/baselines'))).toBe(false);

  const { attachments, signals } = part.results[1];
  expect(signals.map(({ text }) => text)).toEqual(['The page threw Error: boom']);
  expect(attachments.map(({ kind }) => kind)).toEqual(['trace', 'screenshot', 'dom', 'dom', 'log']);
  const texts = attachments.map(({ file }) => textOf(`${folder}/${file}`));
  expect(texts.join() + JSON.stringify(part)).not.toMatch(SECRETS);
  expect(texts[2]).toContain('<button>Send</button>');
  expect(texts[4]).toContain(
    'console log: sending sid=[redacted]\npage error: boom\nstdout:\nusing [redacted]',
  );
  const left = readdirSync(workspace.path('test-results'), { recursive: true }) as string[];
  expect(left.filter((file) => /\.(zip|png|html|trace)$/.test(file))).toEqual([]);
  const tab = await viewer(workspace, `${folder}/${attachments[0].file}`);
  await tab.getByText('Fill "[redacted]"').first().waitFor();

  workspace.replace(SPEC, RED, '');
  const green = await stablyTest(workspace, '--reporter=json').done;
  expect(green.code, green.output).toBe(0);
  expect(green.output).toContain('"attachments": []');
  expect(statuses(lastPart(workspace).part)).toEqual(['dismisses passed']);
  expect(JSON.parse(workspace.read('.stably/baselines/shop-e2e.json')).commit).toBe(part.tree.commit);
});

test('a signal ends the whole tree, and leaves the tests that did not run blocked', async () => {
  const waits = `test('waits', async ({ page }) => { console.log('waiting'); await page.waitForEvent('popup'); });`;
  const workspace = await page(APP, waits + GREEN);
  const running = stablyTest(workspace);
  await vi.waitUntil(() => running.output.includes('waiting'), 60_000);
  running.child.kill('SIGTERM');
  expect((await running.done).code).toBe(143);
  expect(statuses(lastPart(workspace).part)).toEqual(['waits blocked', 'dismisses blocked']);
  await expect.poll(() => processesOf(workspace), { timeout: 5000 }).toEqual([]);
});

test('the reporter records plain Playwright, and its own faults change nothing', async () => {
  const workspace = await shop();
  const config = 'apps/admin-e2e/playwright.config.mts';
  workspace.write(
    config,
    `export default { testDir: './src', reporter: [['json'], ['stably/reporter']], use: { trace: 'on' } };\n`,
  );
  workspace.write(
    'apps/admin-e2e/src/admin.spec.ts',
    `import { test } from '@playwright/test';
test('passes', () => {});
test('fails', () => { throw new Error('Refused ' + process.env.SHOP_TOKEN); });\n`,
  );
  const playwright = (...args) =>
    workspace.start('playwright', ['test', '-c', config, ...args], { env }).done;
  expect((await playwright('--list')).code).toBe(0);
  expect(existsSync(workspace.path('.stably'))).toBe(false);

  rmSync(workspace.path('.git'), { recursive: true });
  const red = await playwright('--shard=1/1');
  const { id, folder, part } = lastPart(workspace);
  expect([red.code, red.output.match(/npx .*/g)]).toEqual([1, [`npx --no stably fix ${id}`]]);
  expect([part.tree, part.shard]).toEqual([undefined, { current: 1, total: 1 }]);
  expect(part.results[1].errors[0].message).toBe('Error: Refused [redacted]');
  expect(textOf(`${folder}/${part.results[1].attachments[0].file}`)).not.toMatch(SECRETS);
  expect(readdirSync(workspace.path('.nx/workspace-data/stably'))).toHaveLength(1);

  rmSync(workspace.path('.stably'), { recursive: true });
  workspace.write('.stably', 'not a folder');
  const green = await playwright('--grep=passes');
  expect([green.code, green.output]).toEqual([0, expect.stringContaining('could not record this run')]);
});
