import { rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { added, CART, CART_SPEC, CHECKOUT, CONFIG, fix, shop } from './shop';

const noHistory = (workspace) => rmSync(workspace.path('.git'), { recursive: true });

test.each([
  ['no git repository', noHistory, /not in a usable git repository/],
  ['no commits', (w) => (noHistory(w), w.git('init', '-q')), /has no commits/],
  ['no browser', (w) => (w.env.CHROMIUM_PATH = w.path('chrome')), /There is no browser at .*chrome/],
  [
    'a spec that does not parse',
    (w) => w.replace(CART_SPEC, "test('checks out',", 'test(,'),
    /cart\.spec\.ts:20 does not parse/,
  ],
  [
    'a config that throws',
    (w) => w.replace(CONFIG, 'const url', 'throw new Error("No secrets file");\nconst url'),
    /config did not load[^]*No secrets file/,
  ],
  [
    'a server that will not start',
    (w) => w.replace(CART, 'return (', 'return (('),
    /web server did not start[^]*cart\.tsx/,
  ],
  [
    'zero tests',
    (w) => w.replace(CONFIG, "testDir: './src'", "testDir: './src', testMatch: 'none'"),
    /No tests ran in shop-e2e/,
  ],
  [
    'a mistyped key',
    (w) => w.write('stably.yaml', 'agent:\n  fix:\n    tesCode: fix\n'),
    /stably\.yaml.*3[^]*testCode/,
  ],
  [
    'a mistyped value',
    (w) => w.write('stably.yaml', 'agent:\n  fix:\n    testCode: flagg\n'),
    /stably\.yaml.*3[^]*flag\b/,
  ],
])('%s gives one message and a failing exit', async (_name, spoil, message) => {
  const workspace = await shop();
  spoil(workspace);
  const spec = workspace.read(CART_SPEC);

  const { code, output, report } = await fix(workspace);

  expect(code).toBe(1);
  expect(output).toMatch(message);
  expect(report).toMatchObject({
    success: false,
    issues: [{ category: 'miscellaneous', status: 'unfixed' }],
  });
  expect(workspace.read(CART_SPEC)).toBe(spec);
});

test('a shallow clone goes on with what it has, and says what is missing', async () => {
  const workspace = await shop();
  workspace.replace(CART, 'cart-total', 'order-total');
  workspace.commit('Rename');
  workspace.write('.git/shallow', workspace.git('rev-parse', 'HEAD'));
  workspace.replace(CHECKOUT, 'place-order', 'submit-order');

  const { code, output } = await fix(workspace, '--spec=cart');

  expect(code).toBe(1);
  expect(output).toContain('git fetch --unshallow');
  expect(added(workspace)).toEqual(["await page.click('#submit-order');"]);
});

test('init previews, sets up, and then changes nothing', async () => {
  const workspace = await shop({ plugin: false });
  await workspace.nx('g stably:init --dry-run');
  expect(workspace.git('status', '--short')).toBe('');

  await workspace.nx('g stably:init');
  expect(workspace.git('status', '--short')).toBe(
    ' M .gitignore\n M nx.json\n?? STABLY.md\n?? stably.yaml\n',
  );
  const { output } = await workspace.nx('show project admin-e2e --json');
  expect(Object.keys(JSON.parse(output).targets).sort()).toEqual(['fix', 'triage', 'validate']);

  workspace.write('STABLY.md', 'Ours');
  workspace.commit('Set up');
  await workspace.nx('g stably:init');
  expect(workspace.git('status', '--short')).toBe('');
});
