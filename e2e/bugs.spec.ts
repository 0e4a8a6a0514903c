import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import {
  added,
  APP,
  CART,
  CATALOGUE,
  CHECKOUT,
  CONFIG,
  fix,
  HEADER,
  page,
  shop,
  SPEC,
  verdicts,
} from './shop';

const changed = (workspace) =>
  workspace
    .git('diff', '-U0')
    .split('\n')
    .flatMap((line) => (/^\+(?!\+\+)/.test(line) ? line.slice(1).trim() : []));

function impatient(workspace) {
  workspace.replace(CONFIG, 'timeout: 2000', 'timeout: 500');
  workspace.commit('Wait less');
  return workspace;
}

test('names the commit of an old bug, then reverts only that and repairs the rename behind it', async () => {
  const workspace = impatient(await shop());
  workspace.replace(CART, 'line.price * line.quantity', 'line.price');
  workspace.replace(CART, 'cart-total', 'order-total');
  workspace.replace(CATALOGUE, 'price: 24', 'price: 25');
  workspace.commit('Rework the cart');
  const commit = workspace.git('rev-parse', 'HEAD').trim();
  workspace.replace(CHECKOUT, 'if (placed)', 'if (placed === true)');
  workspace.commit('Something else');
  workspace.replace(CART, 'export type Line', '// Mine.\nexport type Line');

  const { code, output, report } = await fix(workspace, '--appCode=fix');

  expect(code, output).toBe(0);
  expect(verdicts(report)).toEqual(['fixed actual_bug', 'fixed test_outdated']);
  expect(report.issues[0].evidence[0]).toMatchObject({ file: CART, line: 7, commit });
  expect(report.tests).toEqual({ passed: 3, repaired: 1, failing: 0, skipped: 0 });
  expect(changed(workspace)).toEqual([
    "export const TEST_IDS = { total: 'order-total', empty: 'cart-empty' } as const;",
    '// Mine.',
    'const total = lines.reduce((sum, line) => sum + line.price * line.quantity, 0);',
  ]);
});

test('with testCode: flag, patches the regression and keeps the rename on the same line', async () => {
  const workspace = impatient(
    await page(
      `return <p id="seats">Seats: {2 + 3}</p>;`,
      `test('seats', ({ page }) => expect(page.locator('#seats')).toHaveText('Seats: 5'));`,
    ),
  );
  workspace.replace(APP, '"seats">Seats: {2 + 3}', '"places">Seats: {2 * 3}');
  workspace.commit('Rename and break');

  const { code, output, report } = await fix(workspace, '--appCode=fix --testCode=flag');

  expect(code).toBe(1);
  expect(verdicts(report), output).toEqual(['fixed actual_bug', 'flagged test_outdated']);
  expect(changed(workspace)).toEqual(['return <p id="places">Seats: {2 + 3}</p>;']);
});

test('does not revert a library change that another project relies on', async () => {
  const workspace = impatient(await shop());
  workspace.replace(HEADER, '<h1>{title}</h1>', '<h1>{title.toUpperCase()}</h1>');
  workspace.replace(
    'apps/admin-e2e/src/admin.spec.ts',
    "page.locator('.open-orders')).toHaveText('No open orders')",
    "page.locator('h1')).toHaveText('BACK OFFICE', { timeout: 500 })",
  );
  workspace.commit('Shout the title');

  const { code, output, report } = await fix(workspace, '--appCode=fix --grep=signs --since=HEAD~1');

  expect(code).toBe(1);
  expect(report.issues, output).toMatchObject([
    {
      category: 'actual_bug',
      status: 'flagged',
      outcome: expect.stringContaining(`admin-e2e depends on ${HEADER} too`),
      suggestion: expect.stringContaining('+      <h1>{title}</h1>'),
    },
  ]);
  expect(changed(workspace)).toEqual([]);
});

test('reports a changed screenshot with its images, a missing variable by name, and a wrong test as neither', async () => {
  const workspace = impatient(
    await page(
      `return <main><h1 style={{ color: 'red' }}>News</h1><input /></main>;`,
      `const account = { name: process.env['NEWS_READER'] };
       test('looks', ({ page }) => expect(page.locator('h1')).toHaveScreenshot({ timeout: 1500 }));
       test('signs in', ({ page }) => page.locator('input').fill(account.name));
       test('wrong', ({ page }) => expect(page.getByText('Weather')).toBeVisible());`,
    ),
  );
  await workspace.start('playwright', ['test', '-c', CONFIG, '-g', 'looks', '-u']).done;
  workspace.commit('Take the baseline');
  workspace.replace('apps/shop/src/main.tsx', "getElementById('root')", "querySelector('#root') ?? null");
  workspace.commit('Unrelated logic');
  workspace.replace(APP, "'red'", "'blue'");

  const { code, output, report } = await fix(workspace);

  expect(code).toBe(1);
  expect(verdicts(report), output).toEqual([
    'flagged ui_change',
    'unfixed miscellaneous',
    'unfixed miscellaneous',
  ]);
  expect(output).toContain('The environment variable NEWS_READER is not set');
  const images = report.issues.flatMap(({ evidence }) => evidence.filter(({ kind }) => kind === 'image'));
  expect(
    images.map(({ file }) => existsSync(workspace.path(file)) && /(\w+)\.png$/.exec(file)[1]).sort(),
  ).toEqual(['actual', 'diff', 'expected']);
  const baselines = workspace.path(`${SPEC}-snapshots`);
  expect(readFileSync(workspace.path(images.find(({ file }) => file.endsWith('expected.png')).file))).toEqual(
    readFileSync(`${baselines}/${readdirSync(baselines)[0]}`),
  );
  expect(workspace.read('.stably/projects/shop-e2e/report.md')).toMatch(
    /\]\(<\.\.\/\.\.\/jobs\/[\w-]+\/\w+-diff\.png>\)/,
  );
  expect(added(workspace)).toEqual([]);
});
