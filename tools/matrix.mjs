// Runs the packed product with each package manager, Nx and Playwright that the docs name. Arguments pick cells by number.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { repository, Scratch, SHOP } from './scratch.mjs';

const PNPM = 'pnpm@10.34.11';
// On Node 20 without these, @nx/playwright 24 at times fails to load a TypeScript config in the daemon.
const SWC = { '@swc-node/register': '^1.11.1', '@swc/core': '^1.15.0' };
const CELLS = [
  { manager: 'npm', nx: '21.6.11', daemon: true, playwright: '1.52.0' },
  { manager: 'pnpm', nx: '21.0.4', daemon: false, playwright: '1.66.1' },
  { manager: 'pnpm', nx: '22.7.12', daemon: true, playwright: '1.58.2' },
  { manager: 'npm', nx: '23.3.0', daemon: false, playwright: '1.58.2' },
  { manager: 'pnpm', nx: '24.0.6', daemon: false, playwright: '1.52.0' },
  { manager: 'npm', nx: '24.0.6', daemon: true, playwright: '1.66.1', extra: SWC },
  { manager: 'pnpm', nx: '24.0.6', daemon: false, playwright: '1.51.1', tooOld: true },
];
const E2E = 'apps/shop-e2e';
const CART = 'apps/shop/src/cart.tsx';
const CONFIG = `${E2E}/playwright.config.ts`;
const TEST_IDS = `${E2E}/src/test-ids.ts`;
const PICTURE = `import { expect, test } from '@playwright/test';
test('picture', async ({ page }) => {
  const shift = process.env['SHIFT'] ?? '0px';
  await page.setContent(\`<h3 style="will-change: transform; translate: \${shift} \${shift}">Total 305.47</h3>\`);
  await expect(page).toHaveScreenshot();
});`;

const tools = mkdtempSync(join(tmpdir(), 'stably-matrix-'));
const PATH = [join(tools, 'node_modules/.bin'), process.env.PATH].join(delimiter);
const packages = (manager, cwd, ...args) =>
  execFileSync(manager, [...args, '--ignore-scripts', '--loglevel=error'], {
    cwd,
    env: { ...process.env, PATH },
    encoding: 'utf8',
  });

/** Gives the shop its own install, and its server and `e2e` targets as Nx's generators set them up. */
function install(workspace, { manager, nx, daemon, playwright, extra }, tarball) {
  Object.assign(workspace.env, { PATH, NX_DAEMON: String(daemon), NX_USE_LOCAL: 'true' });
  workspace.git('rm', '-rq', 'apps/admin', 'apps/admin-e2e');
  const manifest = JSON.parse(workspace.read('package.json'));
  Object.assign(manifest.devDependencies, extra, {
    nx,
    '@nx/devkit': undefined,
    '@nx/playwright': nx,
    '@playwright/test': playwright,
    typescript: parseInt(nx) < 23 ? '5.9.3' : manifest.devDependencies.typescript,
    stably: `file:${tarball}`,
  });
  workspace.write('package.json', JSON.stringify(manifest));
  workspace.replace('nx.json', '"analytics"', '"plugins": ["@nx/playwright/plugin"], "analytics"');
  const exec = manager === 'npm' ? 'npx --no' : 'pnpm exec';
  workspace.replace(CONFIG, 'node tools/serve.mjs apps/shop', `${exec} nx run shop:serve`);
  workspace.replace(CONFIG, 'timeout: 2000', 'timeout: 1000');
  packages(manager, workspace.root, 'install', '--prefer-offline');
  workspace.commit('Install');
}

function stepsFor(workspace, { tooOld, playwright }) {
  const exits = async (running, code) => {
    const run = await running;
    assert.equal(run.code, code, run.output);
    return run.output;
  };
  const fix = (code) => exits(workspace.nx('run shop-e2e:fix'), code);
  const verdicts = () =>
    workspace.report('shop-e2e').issues.map(({ status, category }) => `${status} ${category}`);
  const clean = workspace.read(TEST_IDS);
  const assertRepaired = () => {
    assert.equal(workspace.git('diff', '--name-only', '--', E2E), `${TEST_IDS}\n`);
    assert.equal(workspace.read(TEST_IDS), clean.replace('cart-empty', 'empty-cart'));
  };
  const init = async () => {
    await exits(workspace.nx('g stably:init'), 0);
    workspace.commit('Set up stably');
  };
  if (tooOld) {
    const message = new RegExp(`Playwright ${playwright} is too old.*needs 1.52 or later`, 's');
    return {
      init,
      '`fix` names the version': async () => assert.match(await fix(1), message),
      '`stably test` names the version': async () =>
        assert.match((await workspace.stably('test')).output, message),
    };
  }
  return {
    init,
    async 'a repair'() {
      workspace.replace(CART, 'cart-empty', 'empty-cart');
      await fix(0);
      assertRepaired();
      const { locators } = JSON.parse(workspace.read('.stably/fingerprints/shop-e2e.json'));
      assert.equal(locators["getByTestId('cart-total')"][0].element.attributes['data-testid'], 'cart-total');
    },
    async 'a cached `fix` after a revert'() {
      workspace.write(TEST_IDS, clean);
      assert.match(await fix(0), /cache\]|from the cache/);
      assertRepaired();
    },
    async 'a bug stays red'() {
      workspace.replace(CART, 'line.price * line.quantity', 'line.price');
      await fix(1);
      assert.deepEqual(verdicts(), ['flagged actual_bug']);
      assertRepaired();
    },
    async '`stably test`, then `stably fix`'() {
      workspace.git('checkout', '--', 'apps');
      workspace.replace(CART, 'cart-empty', 'empty-cart');
      await exits(workspace.stably('test'), 1);
      assert.match(await exits(workspace.stably('fix'), 0), /3 results taken from the record/);
      assertRepaired();
    },
    async 'the tasks of a command record one run'() {
      rmSync(workspace.path('.stably/runs'), { recursive: true });
      workspace.replace(CONFIG, 'testDir:', "reporter: 'stably/reporter', testDir:");
      const atomized = ['account', 'cart'].map((name) => `e2e-ci--src/${name}.spec.ts`);
      await exits(workspace.nx(['run-many', '-t', ...atomized]), 0);
      assert.equal(readdirSync(workspace.path('.stably/runs')).length, 1);
    },
    async 'a screenshot is healed by what its baseline showed'() {
      workspace.write('stably.config.ts', 'export default { autoHeal: { screenshots: true } };');
      workspace.write(`${E2E}/src/picture.spec.ts`, PICTURE);
      await exits(workspace.stably('test picture --update-snapshots'), 0);
      const env = { SHIFT: '.5px' };
      assert.match(
        await exits(workspace.stably('test picture --json', { env }), 0),
        /"decidedBy": "fingerprint"/,
      );
    },
  };
}

async function runCell(cell, tarball) {
  const workspace = await Scratch.create(SHOP);
  try {
    install(workspace, cell, tarball);
    for (const [name, step] of Object.entries(stepsFor(workspace, cell))) {
      await step();
      console.log(`  ✔ ${name}`);
    }
  } finally {
    if (existsSync(workspace.path('.nx/workspace-data/d'))) await workspace.nx('daemon --stop');
    workspace.remove();
  }
}

try {
  const tarball = packages('npm', repository, 'pack', '--pack-destination', tools).trim().split('\n').at(-1);
  packages('npm', tools, 'install', '--prefix', tools, PNPM);
  const picked = process.argv.slice(2).map(Number);
  assert.ok(
    picked.every((number) => CELLS[number - 1]),
    `The cells are 1 to ${CELLS.length}.`,
  );
  for (const [index, cell] of CELLS.entries()) {
    if (picked.length > 0 && !picked.includes(index + 1)) continue;
    const { manager, nx, daemon, playwright } = cell;
    console.log(
      `${index + 1}. ${manager}, Nx ${nx}, daemon ${daemon ? 'on' : 'off'}, Playwright ${playwright}`,
    );
    await runCell(cell, join(tools, tarball)).catch((error) => {
      console.log(`  ✖ ${error.stack}`);
      process.exitCode = 1;
    });
  }
} finally {
  rmSync(tools, { recursive: true, force: true });
}
