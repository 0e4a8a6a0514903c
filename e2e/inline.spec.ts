import { existsSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { briefOf, startMessagesServer, text } from '../tools/messages-server.mjs';
import { added, APP, CONFIG, fix, page, SPEC, verdicts } from './shop';

const SETTINGS = 'stably.config.ts';
const ON = `import type { StablyConfig } from 'stably/test';
export default { autoHeal: { locators: true } } satisfies StablyConfig;\n`;
const FINGERPRINTS = '.stably/fingerprints/shop-e2e.json';

const NOTES = `
  const [said, say] = useState('');
  return <main>
    <h1>Notes</h1>
    <button data-testid="keep" onClick={() => say('Kept')}>Keep</button>
    <button onClick={() => say('Sent')}>Send to the team</button>
    <p role="status">{said}</p>
  </main>;`;

const NOTE_TESTS = `
test('keeps', async ({ page }) => {
  expect(process.env.ANTHROPIC_API_KEY).toBeUndefined();
  await page.getByTestId('keep').describe('Keep button').click();
  await expect(page.getByRole('status')).toHaveText('Kept');
});
test('sends', async ({ page }) => {
  await page.getByRole('button', { name: 'Send to the team' }).describe('sends the note').click();
  await expect(page.getByRole('status')).toHaveText('Sent');
});`;

test('stably test heals by fingerprint and by model, and fix writes both heals', async () => {
  const model = await startMessagesServer(() => [
    text('{"reason":"It still sends the note.","candidate":1}'),
  ]);
  onTestFinished(() => model.close());
  const env = { ANTHROPIC_API_KEY: model.key, ANTHROPIC_BASE_URL: model.url };
  const workspace = await page(NOTES, NOTE_TESTS);
  workspace.replace(SPEC, '@playwright/test', 'stably/test');
  workspace.replace(CONFIG, 'use: {', 'use: { actionTimeout: 2000,');
  workspace.write(SETTINGS, ON);
  workspace.commit('Switch auto-heal on');
  const green = await workspace.stably('test', { env });
  expect([green.code, green.output.includes('Auto-heal')], green.output).toEqual([0, false]);
  const remembered = [FINGERPRINTS, '.stably/baselines/shop-e2e.json'];
  const before = remembered.map((file) => workspace.read(file));

  workspace.replace(APP, '"keep"', '"keep-note"');
  workspace.replace(APP, 'Send to the team', 'Share');
  const healed = await workspace.stably('test', { env });
  const { id } = JSON.parse(workspace.read('.stably/last-run.json'));
  const lines = [
    `${SPEC}:9  getByTestId('keep') no longer matches; it is now getByTestId('keep-note')`,
    `${SPEC}:13  getByRole('button', { name: 'Send to the team' }) no longer matches; it is now getByRole('button', { name: 'Share' })`,
  ];
  expect(healed.code, healed.output).toBe(0);
  expect(healed.output).toContain('Auto-heal got past 2 steps:');
  expect(healed.output).toContain(`To repair these locators: npx --no stably fix ${id}`);
  expect(model.requests.map((request) => briefOf(request).includes('sends the note'))).toEqual([true]);
  expect(remembered.map((file) => workspace.read(file))).toEqual(before);
  const { output } = await workspace.stably(`runs ${id}`);
  for (const line of ['2 passed, 2 auto-healed', ...lines]) expect(output).toContain(line);

  const fixed = await fix(workspace);
  expect(fixed.report.tests, fixed.output).toMatchObject({ repaired: 2, failing: 0 });
  expect(verdicts(fixed.report)).toEqual(['fixed test_outdated', 'fixed ui_change']);
  expect(added(workspace)).toEqual([
    "await page.getByTestId('keep-note').describe('Keep button').click();",
    "await page.getByRole('button', { name: 'Share' }).describe('sends the note').click();",
  ]);
});

const SAVE = '<button id="save">Save</button>';
const STORE = '<button id="store">Save</button>';
const form = (control) => `<h1>Profile</h1><p>Your details</p>${control}<button>Cancel</button>`;
const later = (html) => `<script>setTimeout(() => document.body.innerHTML += '${html}', 600)</script>`;
const save = `page.locator('#save').describe('Save button')`;
const click = `await ${save}.click({ timeout: 900 })`;

/** The page before and after, the steps, and how the test ends after. */
const CASES = {
  renamed: [form(SAVE), form(STORE), click, 'passed healed'],
  asserted: [form(SAVE), form(STORE), `await expect(${save}).toHaveText('Save')`, 'passed healed'],
  slow: [form(SAVE), form(STORE) + later(SAVE), click, 'passed'],
  'removed beside a twin': [
    form(SAVE) + `<h2>Billing</h2>${STORE}`,
    form('') + `<h2>Billing</h2>${STORE}`,
    click,
    'failed',
  ],
  undescribed: [form(SAVE), form(STORE), `await page.locator('#save').click({ timeout: 500 })`, 'failed'],
  negative: [
    form(SAVE),
    form(STORE),
    `await expect(${save}).not.toHaveText('No', { timeout: 500 })`,
    'failed',
  ],
  'still there': [
    form('<button id="save" onclick="this.remove()">Save</button>'),
    form(STORE),
    `${click}; await expect(page.locator('#save')).toBeHidden({ timeout: 100 })`,
    'failed healed',
  ],
  'page error': [form(SAVE), form(STORE) + '<script>null.x</script>', click, 'failed'],
  tolerated: [form(SAVE), form(STORE), `${click}.catch(() => {})`, 'passed'],
};

/** Fingerprints are kept by locator, so each case has an id of its own. */
const apart = (code, at) => code.replace(/(?<=[#"])save/g, `save-${'abcdefghijklmnopqrstuvwxyz'[at]}`);

test('the fixture heals under plain Playwright, and hides no bug', async () => {
  const workspace = await page(NOTES, '');
  workspace.write(
    CONFIG,
    `export default { use: { launchOptions: { executablePath: process.env.CHROMIUM_PATH } } };`,
  );
  workspace.write('apps/shop-e2e/package.json', '{ "type": "module" }');
  workspace.write('.gitignore', `${workspace.read('.gitignore')}pages.json\n`);
  const tests = Object.entries(CASES).map(
    ([title, [, , steps]], at) => `test('${title}', async ({ page }) => {
  await page.goto('data:text/html,' + encodeURIComponent(pages[${at}][process.env.SIDE]));
  ${apart(steps, at)};
});`,
  );
  workspace.write(
    'pages.json',
    JSON.stringify(Object.values(CASES).map((own, at) => own.map((html) => apart(html, at)))),
  );
  workspace.write(
    SPEC,
    `import { readFileSync } from 'node:fs';
import { mergeTests, test as plain } from '@playwright/test';
import { expect, test as healing } from 'stably/test';
const test = mergeTests(plain.extend({ one: 1 }), healing.extend({ two: 2 }));
const pages = JSON.parse(readFileSync('pages.json', 'utf8'));
${tests.join('\n')}`,
  );
  const run = (SIDE) =>
    workspace.start('playwright', ['test', '-c', CONFIG, '--reporter=json', '--fully-parallel', '-j2'], {
      env: { SIDE, PLAYWRIGHT_JSON_OUTPUT_FILE: workspace.path('report.json') },
    }).done;

  workspace.write(SETTINGS, 'export default { autoHeal: { locator: true } };');
  const broken = await run('0');
  const { stats } = JSON.parse(workspace.read('report.json'));
  expect([broken.code, stats.expected + stats.unexpected]).toEqual([1, 0]);
  expect(broken.output).toContain('"autoHeal.locator" is not a setting.\nDid you mean "locators"?');
  const refused = await workspace.stably('test');
  expect([refused.code, refused.output.match(/Unknown key in stably.config.ts/g)?.length]).toEqual([1, 1]);

  workspace.write(SETTINGS, ON);
  const green = await run('0');
  expect([green.code, existsSync(workspace.path(FINGERPRINTS))], green.output).toEqual([0, true]);
  const { output } = await run('1');
  const results = Object.fromEntries(
    JSON.parse(workspace.read('report.json')).suites[0].specs.map(({ title, tests }) => [
      title,
      tests[0].results[0],
    ]),
  );
  const isHealed = ({ annotations, attachments }) =>
    annotations.some(({ type }) => type === 'auto-heal') &&
    attachments.some(({ name }) => name === 'auto-heal');
  expect(
    Object.entries(results).map(([title, own]) => `${title}: ${own.status}${isHealed(own) ? ' healed' : ''}`),
  ).toEqual(Object.entries(CASES).map(([title, [, , , ending]]) => `${title}: ${ending}`));
  expect(output).toContain('Auto-heal got past 3 steps:');
  expect(results['removed beside a twin'].error.message).toContain('locator.click: Timeout 900ms exceeded');
  expect(results['removed beside a twin'].error.stack).not.toContain('.cjs');
});
