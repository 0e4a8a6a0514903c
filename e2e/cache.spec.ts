import { onTestFinished, expect, test } from 'vitest';
import {
  added,
  CART,
  CART_SPEC,
  CHECKOUT,
  CONFIG,
  fix,
  HEADER,
  isListening,
  SHELL,
  shop,
  TEST_IDS,
} from './shop';

const REPAIRED = ["export const TEST_IDS = { total: 'order-total', empty: 'cart-empty' } as const;"];

test.each(['false', 'true'])(
  'a cache hit repairs again after a revert, and what matters misses (daemon: %s)',
  async (daemon) => {
    const workspace = await shop();
    workspace.env.NX_DAEMON = daemon;
    onTestFinished(() => workspace.nx('daemon --stop'));
    workspace.replace(CART, 'cart-total', 'order-total');
    const again = (options) => {
      workspace.git('checkout', '--', TEST_IDS);
      return fix(workspace, '--grep=adds', options);
    };

    const first = await again();
    expect(first, first.output).toMatchObject({ code: 0, cached: false });
    expect(added(workspace)).toEqual(REPAIRED);

    workspace.replace('apps/admin/src/main.tsx', 'Back office', 'Office');
    expect(await again()).toMatchObject({ code: 0, cached: true, report: { repairs: 'applied' } });
    expect(added(workspace)).toEqual(REPAIRED);

    expect(await again({ env: { BASE_URL: 'http://127.0.0.1:9' } })).toMatchObject({
      code: 1,
      cached: false,
    });
    if (daemon === 'true') return;

    workspace.write('apps/shop-e2e/test-results/.last-run.json', '{ "status": "failed", "failedTests": [] }');
    expect(await again()).toMatchObject({ code: 0, cached: false });

    // No project holds the server's script, so Nx itself does not hash it.
    workspace.write('tools/serve.mjs', 'process.exit(1);');
    expect(await again()).toMatchObject({ code: 1, cached: false });
  },
);

test('a sibling task sees the files as they were hashed', async () => {
  const workspace = await shop();
  const project = JSON.parse(workspace.read('apps/shop-e2e/project.json'));
  project.targets = { peek: { command: `grep total ${TEST_IDS}`, dependsOn: ['fix'] } };
  workspace.write('apps/shop-e2e/project.json', JSON.stringify(project));
  workspace.commit('Add a sibling');
  workspace.replace(CART, 'cart-total', 'order-total');

  const { code, output } = await workspace.nx('run shop-e2e:peek');

  expect(code, output).toBe(0);
  expect(output).toMatch(/^export const TEST_IDS = \{ total: 'cart-total'/m);
  expect(added(workspace)).toEqual(REPAIRED);
});

test('a target declared by hand, with no plugin, applies its repairs itself and refuses a cache', async () => {
  const workspace = await shop({ plugin: false });
  const project = JSON.parse(workspace.read('apps/shop-e2e/project.json'));
  const declare = (target) => {
    workspace.write(
      'apps/shop-e2e/project.json',
      JSON.stringify({ ...project, targets: { fix: { executor: 'stably:fix', ...target } } }),
    );
    workspace.git('commit', '-qm', 'Declare the target', 'apps/shop-e2e/project.json');
  };
  workspace.replace(CART, 'cart-total', 'order-total');

  declare({ cache: true });
  expect(await fix(workspace)).toMatchObject({
    code: 1,
    output: expect.stringContaining('cannot be cached as it is declared'),
  });

  declare({ options: { grep: 'adds up' } });
  expect(await fix(workspace)).toMatchObject({
    code: 0,
    report: { repairs: 'applied', tests: { passed: 0, repaired: 1 } },
  });
  expect(added(workspace)).toEqual(REPAIRED);
});

test("uses the app's own running server without caching, and refuses another app's", async () => {
  const workspace = await shop();
  workspace.replace(CHECKOUT, 'place-order', 'submit-order');
  const serving = async (app, use) => {
    const server = workspace.start('nx', ['run', `${app}:serve`]);
    await expect.poll(() => isListening(workspace.port), { timeout: 30_000 }).toBe(true);
    await use().finally(() => process.kill(-server.child.pid, 'SIGINT'));
    await expect.poll(() => isListening(workspace.port), { timeout: 30_000 }).toBe(false);
  };

  await serving('admin', async () => {
    const { code, output } = await fix(workspace);
    expect(code).toBe(1);
    expect(output).toContain(`Port ${workspace.port} is taken by something other than the app`);
  });
  await serving('shop', async () => {
    expect(await fix(workspace, '--grep=checks')).toMatchObject({
      code: 0,
      output: expect.stringContaining('already on port'),
    });
    workspace.git('checkout', '--', CART_SPEC);
    expect(await fix(workspace, '--grep=checks')).toMatchObject({ code: 0, cached: false });
  });
});

test('nx affected repairs two apps on one port that share a page object', async () => {
  const workspace = await shop();
  // With nothing but the port's lock to keep them apart.
  workspace.write(
    'nx.json',
    JSON.stringify({
      ...JSON.parse(workspace.read('nx.json')),
      targetDefaults: { fix: { parallelism: true } },
    }),
  );
  workspace.replace(CONFIG, "testDir: './src',", "testDir: './src', testMatch: 'account.spec.ts',");
  workspace.commit('Run side by side');
  workspace.replace(HEADER, 'Sign in', 'Log in');
  workspace.replace('apps/admin/src/main.tsx', 'open-orders', 'order-queue');
  workspace.commit('Reword');

  const { code, output } = await workspace.nx('affected -t fix --base=HEAD~1');

  expect(code, output).toBe(0);
  expect(added(workspace)).toEqual([
    "await expect(page.locator('.order-queue')).toHaveText('No open orders');",
    "this.signIn = page.getByRole('button', { name: 'Log in' });",
  ]);
  expect(await isListening(workspace.port)).toBe(false);
});

test('an edit to a shared page object that would break the other app is flagged', async () => {
  const workspace = await shop();
  workspace.replace('apps/shop/src/main.tsx', 'id="version"', 'id="edition"');

  const { code, report } = await fix(workspace, '--spec=account');

  expect(code).toBe(1);
  expect(report.issues).toMatchObject([
    { status: 'flagged', outcome: expect.stringContaining(`admin-e2e uses ${SHELL} too`) },
  ]);
  expect(added(workspace)).toEqual([]);
});
