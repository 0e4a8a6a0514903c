import { expect, test } from 'vitest';
import { added, APP, fix, page, SPEC, verdicts } from './shop';

const LIST = `const [rows, setRows] = useState([]);
  const [status, setStatus] = useState('Idle');
  const later = (change, ms) => () => void setTimeout(change, ms);
  const load = async () => setStatus((await fetch('/api/' + location.hash.slice(1))).ok ? 'Loaded' : 'Idle');
  return <main>
    <button onClick={later(() => setRows(['Tea', 'Jam']), 300)}>Search</button>
    <button onClick={later(() => setStatus('Saved 2'), 300)}>Save</button>
    <button onClick={load}>Load</button>
    <p role="status">{status}</p>
    <ul>{rows.map((row) => <li key={row} className="result">{row}</li>)}</ul>
  </main>;`;
const click = (name) => `page.getByRole('button', { name: '${name}' }).click();`;

test('repairs early reads, a short sleep, a missing await and a rename in a race, with proof', async () => {
  const workspace = await page(
    LIST,
    `test('read and rename', async ({ page }) => {
       await ${click('Search')}
       const count = await page.locator('.result').count();
       expect(count).toBe(2);
     });
     test('sleep', async ({ page }) => {
       await ${click('Save')}
       await page.waitForTimeout(20);
       expect((await page.getByRole('status').textContent())?.trim()).toBe('Saved 2');
     });
     test('await', async ({ page }) => {
       await ${click('Search')}
       expect(page.getByText('Jam')).toBeVisible();
       page.getByText('Tea').click();
     });`,
  );
  workspace.replace(APP, '"result"', '"match"');

  const { code, output, report } = await fix(workspace);

  expect(code, output).toBe(0);
  expect(added(workspace)).toEqual([
    "await expect(page.locator('.match')).toHaveCount(2);",
    "await expect.poll(async () => (await page.getByRole('status').textContent())?.trim()).toBe('Saved 2');",
    "await expect(page.getByText('Jam')).toBeVisible();",
    "await page.getByText('Tea').click();",
  ]);
  expect(workspace.read(SPEC)).not.toContain('waitForTimeout');
  expect(verdicts(report)).toEqual(['fixed test_outdated', ...Array(3).fill('fixed unstable')]);
  for (const { evidence } of report.issues.filter(({ category }) => category === 'unstable'))
    expect(evidence.at(-1).summary).toContain('3 of 3 repeats under injected delay');
});

test('reports only the real cause where waiting does not help, and tells flaky tests from bugs', async () => {
  const workspace = await page(
    LIST,
    `test('bug', async ({ page }) => {
       await ${click('Save')}
       expect(await page.getByRole('status').textContent()).toBe('Saved 3');
     });
     test('first run only', async ({}, { config }) => {
       const [fs, mark] = [process.getBuiltinModule('fs'), config.rootDir + '/mark'];
       const seen = fs.existsSync(mark);
       fs.writeFileSync(mark, '');
       expect(seen).toBe(true);
     });`,
  );

  const { code, output, report } = await fix(workspace);

  expect(code, output).toBe(1);
  expect(verdicts(report)).toEqual(['flagged actual_bug', 'unfixed unstable']);
  expect(report.issues[0].rootCause).toContain('"Saved 2"');
  expect(added(workspace)).toEqual([]);
});

test('waits for a slow response, repairs a test that passed on retry, and stays green over one it cannot', async () => {
  const workspace = await page(
    LIST,
    `test('slow', async ({ page }) => {
       await page.route('**/api/*', (route) => setTimeout(() => route.continue(), 1100));
       await page.goto('/#report');
       await ${click('Load')}
       await expect(page.getByRole('status')).toHaveText('Loaded', { timeout: 600 });
     });
     test.describe(() => {
       test.describe.configure({ retries: 1 });
       test('flaky', async ({ page }, { retry }) => {
         await ${click('Search')}
         if (retry) await page.getByText('Tea').waitFor();
         expect(await page.getByText('Tea').isVisible()).toBe(true);
         await ${click('Load')}
         await page.waitForTimeout(120);
         expect(await page.getByRole('status').innerText()).toBe('Loaded');
       });
       test('hopeless', ({}, { retry }) => expect(retry).toBe(1));
     });`,
  );

  const { code, output, report } = await fix(workspace);

  expect(code, output).toBe(0);
  expect(added(workspace)).toEqual([
    "const reportResponse = page.waitForResponse((response) => response.url().includes('/api/report'));",
    'await reportResponse;',
    "await expect(page.getByText('Tea')).toBeVisible();",
    "await expect.poll(() => page.getByRole('status').innerText()).toBe('Loaded');",
  ]);
  expect(new Set(verdicts(report))).toEqual(new Set(['fixed unstable', 'unfixed unstable']));
  expect(report.tests).toMatchObject({ passed: 1, repaired: 2, failing: 0 });
});
