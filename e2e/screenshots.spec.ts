import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { shop } from './shop';

const CONFIG = `export default {
  snapshotPathTemplate: 'baselines/{arg}{ext}',
  reporter: [['json', { outputFile: 'report.json' }]],
  workers: 1,
  use: { viewport: { width: 320, height: 120 }, launchOptions: { executablePath: process.env.CHROMIUM_PATH } },
};`;

const SPEC = `import { copyFileSync } from 'node:fs';
import { expect, test } from 'stably/test';

const NOISE = 'main { transform: translate(.25px, .6px) }';
const show = (page, css = '', total = '305.47') => page.setContent(
  \`<style>body { margin: 0 } \${css}</style><main style="padding:8px;font:14px sans-serif"><h3>Your order</h3>
  <small style="color:#767676">Total \${total}</small> <time style="position:absolute;left:200px">\${total}</time></main>\`);

/** Takes the baseline of the running test from the page without noise. */
async function baseline(page, target = page, options = {}, css = '') {
  await show(page, css);
  const name = test.info().title.replace(/\\W+/g, '-') + '.png';
  const path = test.info().snapshotPath(name);
  await target.screenshot({ ...options, path });
  copyFileSync(path, path + '.before');
  return name;
}

test('noise', async ({ page }) => {
  const name = await baseline(page);
  await show(page, NOISE);
  await expect(page).toHaveScreenshot(name);
});
test('masked locator', async ({ page }) => {
  const options = { mask: [page.locator('time')] };
  const name = await baseline(page, page.locator('html'), options);
  await show(page, 'time { color: red } h3 { transform: translate(.25px, .6px) }');
  await expect(page.locator('html')).toHaveScreenshot(name, options);
});
test('negated', async ({ page }) => {
  const name = await baseline(page);
  await show(page, NOISE);
  await expect(page).not.toHaveScreenshot(name);
});
test('declines a digit', async ({ page }) => {
  const name = await baseline(page);
  await show(page, NOISE, '306.47');
  await expect(expect(page).toHaveScreenshot(name)).rejects.toThrow('of all image pixels');
});
test('declines a timeout', async ({ page }) => {
  const name = await baseline(page);
  await show(page, NOISE);
  // Playwright needs more than 100 ms to call a page stable.
  await expect(expect(page).toHaveScreenshot(name, { timeout: 100 })).rejects.toThrow(/100ms/);
});
test.describe(() => {
  test.use({ deviceScaleFactor: 2 });
  test('dense', async ({ page }) => {
    const name = await baseline(page);
    await show(page, 'main { position: relative; top: 1px }');
    await expect(page).toHaveScreenshot(name, { scale: 'device' });
  });
});
// After those above, whose baseline it shares, since its pass is remembered.
test('same', async ({ page }) => expect(page).toHaveScreenshot(await baseline(page)));
test.describe(() => {
  // Resampled by half a pixel, small text is too soft for its pixels alone to vouch for it.
  const BLUR = 'main { will-change: transform; transform: translate(.5px, .5px); text-rendering: geometricPrecision }';
  const IMAGE = (text) => \`main::after { content: url('data:image/svg+xml,<svg xmlns="http://www.w3.org/2000/svg" width="40" height="14"><text y="11" font-size="11">\${text}</text></svg>') }\`;
  const afterGreen = async (page, css) => {
    const own = css + ' h3::after { content: "' + test.info().title + '" }';
    const name = await baseline(page, page, {}, own);
    await expect(page).toHaveScreenshot(name);
    return [name, own];
  };
  test('known', async ({ page }) => {
    const [name, css] = await afterGreen(page, '');
    await show(page, css + BLUR);
    await expect(page).toHaveScreenshot(name);
  });
  test('known locator, masked', async ({ page }) => {
    const options = { mask: [page.locator('time')] };
    const name = await baseline(page, page.locator('html'), options);
    await expect(page.locator('html')).toHaveScreenshot(name, options);
    await show(page, 'time { color: red } h3 { transform: translate(.5px, .5px); will-change: transform }');
    await expect(page.locator('html')).toHaveScreenshot(name, options);
  });
  for (const [title, change, total] of [
    ['a digit', '', '385.47'],
    ['paler text', 'small { color: #8a8a8a !important }'],
    ['an image', IMAGE('385')],
  ]) {
    test('known, declines ' + title, async ({ page }) => {
      const [name, css] = await afterGreen(page, IMAGE('305'));
      await show(page, css + BLUR + change, total);
      await expect(expect(page).toHaveScreenshot(name)).rejects.toThrow('of all image pixels');
    });
  }
});
// Last, because a failure restarts the worker.
test('missing', async ({ page }) => {
  await show(page, NOISE);
  await expect(page).toHaveScreenshot('missing.png');
});`;

async function run(workspace, ...args) {
  const { output } = await workspace.start('playwright', ['test', '-c', 'shots', ...args]).done;
  const [file] = JSON.parse(workspace.read('shots/report.json')).suites;
  expect(file, output).toBeDefined();
  const specs = [file, ...(file.suites ?? [])].flatMap((suite) => suite.specs);
  return Object.fromEntries(
    specs.map(({ title, tests }) => {
      const { status, attachments } = tests[0].results[0];
      const heal = attachments.map(({ name }) => name).filter((name) => name.startsWith('auto-heal '));
      const record = attachments.find(({ name }) => name === 'auto-heal');
      const decider = record ? [JSON.parse(atob(record.body)).decidedBy] : [];
      return [title, [status, ...heal, ...decider].join(', ')];
    }),
  );
}

test('render noise passes and is reported, and nothing else changes', async () => {
  const workspace = await shop();
  workspace.write('stably.config.ts', 'export default { autoHeal: { screenshots: true } };');
  workspace.write('shots/playwright.config.ts', CONFIG);
  workspace.write('shots/order.spec.ts', SPEC);
  const isUntouched = (name) => {
    const path = workspace.path(`shots/baselines/${name}.png`);
    return readFileSync(path).equals(readFileSync(`${path}.before`));
  };

  const shown = 'passed, auto-heal expected, auto-heal actual, auto-heal diff';
  const healed = `${shown}, pixels`;
  expect(await run(workspace)).toEqual({
    same: 'passed',
    noise: healed,
    'masked locator': healed,
    negated: 'passed',
    'declines a digit': 'passed',
    'declines a timeout': 'passed',
    missing: 'failed',
    dense: healed,
    known: `${shown}, fingerprint`,
    'known locator, masked': `${shown}, fingerprint`,
    'known, declines a digit': 'passed',
    'known, declines paler text': 'passed',
    'known, declines an image': 'passed',
  });
  expect(['noise', 'masked-locator', 'dense'].map(isUntouched)).toEqual([true, true, true]);

  expect(await run(workspace, '-g', 'noise', '--update-snapshots')).toEqual({ noise: 'passed' });
  expect(isUntouched('noise')).toBe(false);
});
