import { expect, test } from 'vitest';
import {
  added,
  APP,
  CART,
  CART_SPEC,
  CATALOGUE,
  CHECKOUT,
  fix,
  page,
  shop,
  SPEC,
  TEST_IDS,
  verdicts,
} from './shop';

test('repairs every kind of rename where its literal is written, in one pass', async () => {
  const workspace = await shop();
  workspace.replace(CATALOGUE, 'Add to cart', 'Add to basket');
  workspace.replace(CATALOGUE, 'product-card', 'product-tile');
  workspace.replace(CATALOGUE, 'Search products', 'Find an item');
  workspace.commit('Reword the catalogue');
  workspace.commit('Something else');
  workspace.replace(CART, 'cart-total', 'order-total');
  workspace.replace(CHECKOUT, 'Email address', 'Your email');
  workspace.replace(CHECKOUT, 'place-order', 'submit-order');
  workspace.replace(CHECKOUT, 'Thanks for your order', "We've got your order");

  const { code, output, report } = await fix(workspace);

  expect(code, output).toBe(0);
  expect(output).not.toContain('Probing');
  expect(added(workspace)).toEqual([
    "await page.getByPlaceholder('Find an item').fill('Tea');",
    "const email = page.getByLabel('Your email');",
    "await page.click('#submit-order');",
    "await expect(page.getByRole('status')).toHaveText('We\\'ve got your order, ada@example.com');",
    "await expect(page.getByLabel('Your email')).toBeHidden();",
    ".locator('.product-tile', { hasText: product })",
    ".getByRole('button', { name: 'Add to basket' })",
    "export const TEST_IDS = { total: 'order-total', empty: 'cart-empty' } as const;",
  ]);
  expect(report).toMatchObject({
    version: 1,
    success: true,
    repairs: 'applied',
    tests: { passed: 1, repaired: 3, failing: 0 },
  });
  expect(new Set(report.issues.map(({ status }) => status))).toEqual(new Set(['fixed']));
  expect(workspace.read('.stably/projects/shop-e2e/report.md')).toContain(
    "+export const TEST_IDS = { total: 'order-total'",
  );
  expect((await workspace.nx('run shop-e2e:validate')).code).toBe(0);
});

test('repairs a changed role, a plain assertion and a data table whose titles change', async () => {
  const workspace = await page(
    `const [open, setOpen] = useState(false);
     return <main><h1>Team news</h1><button onClick={() => setOpen(true)}>Read more</button>{open && <ul><li>Alpha release</li><li>Beta notes</li></ul>}</main>;`,
    `test('heading', async ({ page }) => {
       expect(await page.locator('h1').innerText()).toBe('Team news');
     });
     for (const item of ['Alpha release', 'Beta notes']) {
       test(\`lists \${item}\`, async ({ page }) => {
         await page.getByRole('button', { name: 'Read more' }).click();
         await expect(page.getByText(item)).toBeVisible();
       });
     }`,
  );
  workspace.replace(APP, 'Team news', 'Latest updates');
  workspace.replace(
    APP,
    '<button onClick={() => setOpen(true)}>Read more</button>',
    '<a href="#" onClick={() => setOpen(true)}>Read more</a>',
  );
  workspace.replace(APP, 'Beta notes', 'Beta diary');

  const { code, output } = await fix(workspace);

  expect(code, output).toBe(0);
  expect(added(workspace)).toEqual([
    "expect(await page.locator('h1').innerText()).toBe('Latest updates');",
    "for (const item of ['Alpha release', 'Beta diary']) {",
    "await page.getByRole('link', { name: 'Read more' }).click();",
  ]);
});

test('leaves passing tests alone: a slow element, a tolerated miss, and a literal that they share', async () => {
  const workspace = await page(
    `const [ready, setReady] = useState(false);
     useEffect(() => void setTimeout(() => setReady(true), 900), []);
     return <main>
       <button id="draft" onClick={() => {}}>Export</button>
       {ready && <a href="/report">Export</a>}
       <h2 id="title">Summary</h2><p>Tips</p>
       <nav><a href="/summary">Summary</a></nav>
     </main>;`,
    `const NAME = 'Summary';
     test('slow', async ({ page }) => {
       await expect(page.getByText('Export').last()).toBeVisible();
     });
     test('tolerant', async ({ page }) => {
       await page.getByText('Tips').click({ timeout: 1500 }).catch(() => {});
     });
     test('link', async ({ page }) => {
       await expect(page.getByRole('link', { name: NAME })).toBeVisible();
     });
     test('heading', async ({ page }) => {
       await expect(page.getByRole('heading', { name: NAME })).toBeVisible();
     });`,
  );
  workspace.replace(APP, '>Export</button>', '>Download</button>');
  workspace.replace(APP, 'Tips', 'Hints');
  workspace.replace(APP, '>Summary</h2>', '>Overview</h2>');

  const { code, output, report } = await fix(workspace);

  expect(code, output).toBe(0);
  expect(added(workspace)).toEqual([
    "await expect(page.getByRole('heading', { name: 'Overview' })).toBeVisible();",
  ]);
  expect(workspace.read(SPEC)).toContain("const NAME = 'Summary';");
  expect(report.tests).toMatchObject({ passed: 3, repaired: 1 });
});

test('flags bugs, a removed control and a rename over a bug, and applies only what it verified', async () => {
  const workspace = await shop();
  workspace.replace(CART, 'line.price * line.quantity', 'line.price');
  workspace.replace(CART, 'cart-total', 'order-total');
  workspace.replace(CART, '      <button onClick={onClear}>Empty cart</button>\n', '');
  workspace.replace(CHECKOUT, 'place-order', 'submit-order');
  const ids = workspace.read(TEST_IDS);

  const { code, report } = await fix(workspace);

  expect(code).toBe(1);
  expect(verdicts(report)).toEqual([
    'fixed test_outdated',
    'flagged actual_bug',
    'flagged actual_bug',
    'unfixed test_outdated',
  ]);
  const [total, removed] = report.issues;
  expect(total.rootCause).toContain('received "Total: $8.50"');
  expect(total.evidence[0]).toMatchObject({ file: CART, line: 6 });
  expect(removed.rootCause).toContain('"Empty cart" that the test uses was removed');
  expect(added(workspace)).toEqual(["await page.click('#submit-order');"]);
  expect(workspace.read(TEST_IDS)).toBe(ids);
});

test('does not follow a changed number or a success that became an error', async () => {
  const workspace = await page(
    `return <main><p id="offer">Free delivery over $50</p><p role="status">Payment succeeded</p></main>;`,
    `test('offer', ({ page }) => expect(page.locator('#offer')).toHaveText('Free delivery over $50'));
     test('status', ({ page }) => expect(page.getByText('Payment succeeded')).toBeVisible());`,
  );
  workspace.replace(APP, '$50', '$500');
  workspace.replace(APP, 'succeeded', 'failed');

  const { code, report } = await fix(workspace);

  expect(code).toBe(1);
  expect(verdicts(report)).toEqual(['flagged actual_bug', 'flagged actual_bug']);
  expect(added(workspace)).toEqual([]);
});

test('triage, dryRun and testCode: flag write nothing; a selection narrows the run', async () => {
  const workspace = await shop();
  workspace.replace(CHECKOUT, 'place-order', 'submit-order');
  workspace.replace(CART, 'cart-total', 'order-total');
  workspace.commit('Rename');

  expect(
    (
      await workspace.nx(
        'run shop-e2e:triage --spec=src/cart.spec.ts --playwrightProject=chromium --since=HEAD~1',
      )
    ).code,
  ).toBe(0);
  expect(verdicts(workspace.report('shop-e2e'))).toEqual(['unfixed test_outdated', 'unfixed test_outdated']);

  const dry = await fix(workspace, '--dryRun --grep=checks');
  expect(dry.code, dry.output).toBe(0);
  expect(dry.output).toContain("+  await page.click('#submit-order');");
  expect(dry.report).toMatchObject({ repairs: 'dry-run', tests: { passed: 0, repaired: 1 } });

  workspace.write('stably.yaml', '\uFEFFagent:\r\n  fix:\r\n    testCode: flag\r\n');
  const flagged = await fix(workspace, '--grep=checks');
  expect(flagged.code).toBe(1);
  expect(flagged.report.issues).toMatchObject([
    { status: 'flagged', diff: '', suggestion: expect.stringContaining('#submit-order') },
  ]);
  expect(added(workspace)).toEqual([]);

  expect((await fix(workspace, '--grep=checks --testCode=fix')).code).toBe(0);
  expect(added(workspace)).toEqual(["await page.click('#submit-order');"]);
});

test('validate rejects weakened tests though they pass', async () => {
  const workspace = await shop();
  workspace.replace(CART, 'line.price * line.quantity', 'line.price');
  workspace.replace(CART_SPEC, '$17.00', '$8.50');
  workspace.replace(CART_SPEC, "test('empties", "test.skip('empties");

  const { code } = await workspace.nx('run shop-e2e:validate');

  expect(code).toBe(1);
  const report = workspace.report('shop-e2e');
  expect(report.tests.failing).toBe(0);
  expect(report.issues.map(({ rootCause }) => rootCause).join()).toMatch(
    /changed-number.*skipped-test|skipped-test.*changed-number/,
  );
});
