import { chmodSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import {
  added,
  APP,
  CART,
  CART_SPEC,
  CHECKOUT,
  fix,
  isListening,
  page,
  processesOf,
  shop,
  SPEC,
  TEST_IDS,
} from './shop';

const printed = (running, text) =>
  expect.poll(() => running.output, { timeout: 60_000, interval: 20 }).toContain(text);

test('keeps uncommitted work, the index, line ends, a BOM and the mode', async () => {
  const workspace = await shop();
  workspace.write(CART_SPEC, `// Staged, café\n${workspace.read(CART_SPEC)}`);
  workspace.git('add', CART_SPEC);
  const saved = `\uFEFF${workspace.read(CART_SPEC)}// Not staged\n`.replaceAll('\n', '\r\n');
  workspace.write(CART_SPEC, saved);
  chmodSync(workspace.path(CART_SPEC), 0o755);
  workspace.replace(CHECKOUT, 'place-order', 'submit-order');
  const index = workspace.git('ls-files', '--stage');

  const { code, output } = await fix(workspace);

  expect(code, output).toBe(0);
  expect(workspace.read(CART_SPEC)).toBe(saved.replace('#place-order', '#submit-order'));
  expect(statSync(workspace.path(CART_SPEC)).mode & 0o777).toBe(0o755);
  expect(workspace.git('ls-files', '--stage')).toBe(index);
  expect(workspace.git('status', '--short')).toBe(`MM ${CART_SPEC}\n M ${CHECKOUT}\n`);
});

test('a file that changes during the run is a conflict, not overwritten', async () => {
  const workspace = await shop();
  workspace.replace(CART, 'cart-total', 'order-total');
  const running = workspace.start('nx', ['run', 'shop-e2e:fix']);
  await printed(running, 'Re-running');
  const mine = `${workspace.read(TEST_IDS)}// Mine\n`;
  workspace.write(TEST_IDS, mine);

  const { code, output } = await running.done;

  expect(code).toBe(1);
  expect(output).toContain('could not write every repair');
  expect(workspace.read(TEST_IDS)).toBe(mine);
  expect(workspace.report('shop-e2e')).toMatchObject({ success: false, issues: [{ status: 'unfixed' }] });
});

test.runIf(process.platform === 'linux').each(['SIGINT', 'SIGKILL'])(
  '%s leaves no edit and no process',
  async (signal) => {
    const workspace = await shop();
    workspace.replace('apps/admin/src/main.tsx', 'open-orders', 'order-queue');
    const running = workspace.start('nx', ['run', 'admin-e2e:fix']);
    await printed(running, 'Re-running');

    process.kill(-running.child.pid, signal);

    await expect.poll(() => processesOf(workspace), { timeout: 30_000 }).toEqual([]);
    expect(await isListening(workspace.port)).toBe(false);
    expect(added(workspace)).toEqual([]);
  },
);

test('never edits what the app imports, even to make a test pass', async () => {
  const workspace = await page(
    `return <main><h1 id="headline">{LABEL}</h1></main>;`,
    `test('headline', ({ page }) => expect(find(page)).toBeVisible());`,
  );
  workspace.write(
    'libs/ui/src/labels.ts',
    `export const LABEL = 'News';\nexport const find = (page) => page.locator('#headline');\n`,
  );
  workspace.write(APP, `import { LABEL } from '../../../libs/ui/src/labels';\n${workspace.read(APP)}`);
  workspace.write(SPEC, `import { find } from '../../../libs/ui/src/labels';\n${workspace.read(SPEC)}`);
  workspace.commit('Share a file with the app');
  workspace.replace(APP, 'id="headline"', 'id="main-headline"');

  const { code, report } = await fix(workspace);

  expect(code).toBe(1);
  expect(report.issues).toMatchObject([{ status: 'unfixed' }]);
  expect(workspace.git('status', '--short')).toBe(` M ${APP}\n`);
});

test('secrets reach no output or record, and tests do not inherit our keys', async () => {
  const secret = 'tr0ub4dor-horse-staple';
  const workspace = await page(
    `return <main><input aria-label="Code" /><p>Welcome</p></main>;`,
    `test('leaks', async ({ page }) => {
       await page.getByLabel('Code').fill(process.env.SHOP_PASSWORD);
       await expect(page.getByLabel('Code')).toHaveValue('other');
     });
     test('has no keys', () => expect([process.env.ANTHROPIC_API_KEY, process.env.GITHUB_TOKEN]).toEqual([undefined, undefined]));
     test('is not run by a shell $(touch hit)', () => expect(1).toBe(1));`,
  );
  workspace.write('.env', `SHOP_PASSWORD=${secret}\n`);

  const env = {
    ANTHROPIC_API_KEY: 'made-up-key',
    ANTHROPIC_BASE_URL: 'http://127.0.0.1:9',
    GITHUB_TOKEN: 'made-up-token',
  };
  const { output } = await workspace.nx(['run', 'shop-e2e:fix', '--grep=leaks|keys|$(touch hit)'], { env });

  expect(workspace.report('shop-e2e').tests).toMatchObject({ passed: 1, failing: 1 });
  const stored = readdirSync(workspace.path('.stably'), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => readFileSync(join(entry.parentPath, entry.name), 'utf8'));
  expect(output).toMatch(/received "\[redacted\]"/i);
  expect([output, ...stored].join()).not.toContain(secret);
  expect(workspace.git('status', '--short')).toBe('');
});
