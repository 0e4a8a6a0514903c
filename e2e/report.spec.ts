import { readdirSync, readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { chromium } from '@playwright/test';
import { strFromU8, unzipSync } from 'fflate';
import { expect, onTestFinished, test } from 'vitest';
import { findChromium } from '../tools/chromium.mjs';
import { APP, fix, page, verdicts } from './shop';

const SECRET = 'hush-7c1d09e4b2';
const TITLE = 'pays <img src=x onerror=alert(1)>';

const TILL = `  const [paid, setPaid] = useState(false);
  const [key, setKey] = useState('');
  const total = 2 * 21;
  const at = (left, top) => ({ position: 'absolute', left, top, width: 120, height: 30, margin: 0 });
  return (
    <main>
      <h1>Till</h1>
      <button data-testid="pay" style={at(40, 100)} onClick={() => setPaid(true)}>
        Pay
      </button>
      <p role="status" style={at(200, 100)}>{paid ? 'Paid' : 'Open'}</p>
      <input aria-label="Key" value={key} onChange={(event) => setKey(event.target.value)} />
      <button data-testid="save">Save</button>
      <p data-testid="total" style={at(40, 1500)}>{total}</p>
    </main>
  );`;

const TESTS = `
for (const title of ['${TITLE}', 'pays again'])
  test(title, async ({ page }) => {
    await page.getByTestId('pay').click();
    await expect(page.getByRole('status')).toHaveText('Paid');
  });
test('saves a key', async ({ page }) => {
  await page.getByLabel('Key').fill(process.env.TILL_TOKEN);
  await page.getByTestId('save').click();
});
test('adds up', async ({ page }) => {
  await expect(page.getByTestId('total')).toHaveText('42', { timeout: 500 });
});
test('looks the same', async ({ page }) => {
  await page.getByLabel('Key').fill(process.env.TILL_TOKEN);
  await expect(page).toHaveScreenshot('till.png', { timeout: 1000 });
});`;

/** A PNG of one pixel. */
const BASELINE =
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==';

test('report.html shows the evidence of each issue, offline and without a secret', async () => {
  const workspace = await page(TILL, TESTS);
  workspace.write(
    `apps/shop-e2e/src/app.spec.ts-snapshots/till-chromium-${process.platform}.png`,
    Buffer.from(BASELINE, 'base64'),
  );
  workspace.commit('Take the baseline');
  workspace.replace(APP, '"pay"', '"pay-now"');
  workspace.replace(APP, '"save"', '"save-key"');
  workspace.replace(APP, '2 * 21', '2 + 21');

  const { output, report } = await fix(workspace, '', { env: { TILL_TOKEN: SECRET } });

  const issueOf = (title) => report.issues.find(({ tests }) => tests.some((test) => test.title === title));
  const [pay, save, bug, looks] = [TITLE, 'saves a key', 'adds up', 'looks the same'].map(issueOf);
  expect(verdicts({ issues: [pay, save, bug] }), output).toEqual([
    'fixed test_outdated',
    'fixed test_outdated',
    'flagged actual_bug',
  ]);
  const view = { width: 1280, height: 720 };
  const button = { x: 40, y: 100, width: 120, height: 30 };
  const file = expect.stringContaining(`.stably/jobs/${report.job}/page-`);
  expect(pay.pictures).toEqual({
    failing: { ...view, file, mark: { ...button, kind: 'successor' } },
    repaired: { ...view, file, mark: { ...button, kind: 'element' } },
  });
  expect(bug.pictures).toEqual({ failing: { ...view, file, mark: { ...button, y: 690, kind: 'element' } } });
  expect(save.pictures).toEqual({ failing: view, repaired: view });
  expect(looks.evidence.map(({ summary }) => summary)).toContain(
    'The page may show a secret, so its images are not kept',
  );
  const kept = readdirSync(workspace.path(`.stably/jobs/${report.job}`)).filter(
    (name) => !/\.jsonl?$/.test(name),
  );
  expect(kept.sort()).toEqual(['page-1.jpg', 'page-2.jpg', 'page-3.jpg', 'trace-1.zip', 'trace-2.zip']);
  const trace = Object.values(unzipSync(readFileSync(workspace.path(save.trace.file))))
    .map((bytes) => strFromU8(bytes))
    .join();
  expect(trace).toContain('save-key');
  expect(trace).not.toContain(SECRET);

  const browser = await chromium.launch({ executablePath: await findChromium() });
  onTestFinished(() => browser.close());
  const tab = await browser.newPage({ offline: true });
  const heard = [];
  tab
    .on('request', (request) => heard.push(request.url()))
    .on('console', (message) => heard.push(message.text()));
  const address = pathToFileURL(workspace.path('.stably/projects/shop-e2e/report.html')).href;
  await tab.goto(address);

  const card = ({ id }) => tab.locator(`[data-issue="${id}"]`);
  expect(await tab.locator('[data-issue]').first().getAttribute('data-issue')).toBe(bug.id);
  expect(await card(bug).locator('mark').allTextContents()).toEqual(['*', '+']);
  expect(await card(pay).locator('h3').allTextContents()).toEqual([
    'What changed in the app',
    'What changed in the test',
    'Proof',
  ]);
  expect(await card(pay).getByRole('img').count()).toBe(2);
  expect(await card(pay).textContent()).toContain(TITLE);
  expect((await card(pay).boundingBox()).height).toBeLessThan(view.height);
  const [download] = await Promise.all([
    tab.waitForEvent('download'),
    card(pay).getByRole('link', { name: 'Download trace' }).click(),
  ]);
  expect(readFileSync(await download.path())).toEqual(readFileSync(workspace.path(pay.trace.file)));

  await tab.getByRole('radio', { name: 'All' }).press('ArrowRight');
  expect([await card(bug).isVisible(), await card(pay).isVisible()]).toEqual([true, false]);
  await tab.getByRole('radio', { name: 'All' }).check();
  await tab.setViewportSize({ width: 360, height: 640 });
  expect(await tab.evaluate('document.documentElement.scrollWidth')).toBe(360);
  expect(heard).toEqual([address]);
});
