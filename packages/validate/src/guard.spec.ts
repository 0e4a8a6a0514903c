import { describe, expect, it } from 'vitest';
import { showText } from '@stably/contracts';
import { guard } from './guard';

const REWORDINGS = [
  '"Basket" "Cart"',
  '"Hello " "Welcome "',
  '/Basket/ /Cart/',
  '"Total: 5" "Total: 6"',
  '"Basket" ""',
  '/Basket/ /Cart|Error/',
];

/** In a file's text, `«old¦new»` marks an edit. A pair gives the whole text before and after. */
function judge(project) {
  const all = Object.entries(project).map(([file, text]) => {
    const side = (group) => text.replace(/«(.*?)¦(.*?)»/gs, group);
    const [before, after] = Array.isArray(text) ? text : [side('$1'), side('$2')];
    return { file, before, after };
  });
  return guard({
    files: all.filter(({ before, after }) => before !== after),
    unchanged: all
      .filter(({ before, after }) => before === after)
      .map(({ file, after }) => ({ file, text: after })),
    hasEvidence: (before, after) => REWORDINGS.includes(`${showText(before)} ${showText(after)}`),
  });
}

const rulesOf = (project) => [...new Set(judge(project).map(({ rule }) => rule))].sort().join(' ');
const spec = (code) => `import { test, expect } from '@playwright/test';\n${code}\n`;
const body = (code) => ({
  'a.spec.ts': spec(`test('buys', async ({ page, browserName }, info) => {
    const l = page.getByTestId('l');
    const m = page.getByTestId('m');
    ${code}
  });`),
});
const file = (code) => ({ 'a.spec.ts': spec(code) });
const config = (code) => ({
  'playwright.config.ts': `import { defineConfig } from '@playwright/test';\nexport default defineConfig({ ${code} });`,
});
const SEEN = `await expect(page.getByTestId('l')).toBeVisible();`;
const RUN = `async ({ page }) => { ${SEEN} }`;

const pageObject = (members, use) => ({
  'pages/base.ts': `export class Base { constructor(protected readonly page) {} }`,
  'pages/cart.ts': `import { expect } from '@playwright/test';
    import { Base } from './base';
    export class CartPage extends Base { constructor(page) { super(page); } ${members} }`,
  'fixtures.ts': `import { test as base } from '@playwright/test';
    import { CartPage } from './pages/cart';
    export const test = base.extend({ cart: async ({ page }, use) => { await use(new CartPage(page)); } });
    export { expect } from '@playwright/test';`,
  'a.spec.ts': `import { test, expect } from './fixtures';\ntest('buys', async ({ cart, page }) => { ${use} });`,
});
const helper = (code, use) => ({
  'libs/steps.ts': `import { expect } from '@playwright/test';\n${code}`,
  'a.spec.ts': spec(`import { step } from '@org/e2e';\ntest('buys', async ({ page }) => { ${use} });`),
});
const table = (json) => ({
  'rows.json': json,
  'a.spec.ts': spec(`import rows from './rows.json';
    for (const { id, text } of rows) test(\`shows \${id}\`, async ({ page }) => {
      await expect(page.getByTestId(id)).toHaveText(text);
    });`),
});
const TITLED = `export async function step(page, text) { await expect(page.locator('h1')).toHaveText(text); }`;

const REJECTED = {
  'syntax-error': [
    body(`await l.click(«)¦»;`),
    table(`[{ "id": "a", "text": "x" }«¦,»]`),
    { 'a.yml': '- «a¦"a»' },
  ],
  'emptied-file': [{ 'steps.ts': '«export const a = 1;¦// gone»' }, { 'a.aria.yml': '«- list¦»' }],
  'removed-spec': [
    { 'a.spec.ts': [spec(`test('a', ${RUN});`), undefined] },
    { 'a.spec.ts': [spec(`test('a', ${RUN});`), undefined], 'a.ts': [undefined, spec(`test('a', ${RUN});`)] },
  ],
  'removed-test': [
    {
      'shared.ts': spec(`export const smoke = (title) => test(title, ${RUN});`),
      'a.spec.ts': `import { smoke } from './shared'; smoke('a'); «smoke('b');¦»`,
    },
    file(`test('a', ${RUN}); «test('b', ${RUN});¦»`),
    file(`«¦if (false) »test('a', ${RUN});`),
    table(`[{ "id": "a", "text": "x" }«, { "id": "b", "text": "y" }¦»]`),
  ],
  'removed-assertion': [
    body(`«${SEEN}¦»`),
    body(`«¦// »${SEEN}`),
    body(`«¦return;» ${SEEN}`),
    body(`«¦if (false)» ${SEEN}`),
    body(`«¦const later = async () => {» ${SEEN} «¦};»`),
    body(`await expect(l)«.toBeVisible()¦»;`),
    body(`«¦const expect = () => ({ toBeVisible() {} });» ${SEEN}`),
    body(`await expect(l).toBeVisible(); await expect(«m¦l»).toBeVisible();`),
    body(`for (const each of [l«, m¦»]) await expect(each).toBeVisible();`),
    body(`«if (await l.isHidden()) throw new Error('gone');¦»`),
    helper(TITLED, `«await step(page, 'Basket');¦»`),
    helper(
      `export async function step(page, check) { if (check) ${SEEN} }`,
      `await step(page, «true¦false»);`,
    ),
    pageObject(`async paid() { await expect(this.page).toHaveURL('/paid'); }`, `«await cart.paid();¦»`),
    { 'steps.ts': `export async function unused(page) { «${SEEN}¦» }` },
    { 'a.aria.yml': ['- list', undefined] },
  ],
  'moved-assertion': [body(`«await m.click();¦» await expect(l).toBeHidden(); «¦await m.click();»`)],
  'loosened-assertion': [
    body(`await expect(l).«toHaveText¦toContainText»('a');`),
    body(`await expect(l).«toHaveText('a')¦toBeVisible()»;`),
    body(`await expect(l).not.«toContainText¦toHaveText»('a');`),
    body(`expect(await page.evaluate('x')).«toEqual({ a: 1 })¦toBeTruthy()»;`),
    body(`expect(await page.evaluate('x')).toEqual(«{ a: 1 }¦expect.anything()»);`),
    body(`await expect(l).toHaveText(«'Basket'¦/Basket/»);`),
    body(`await expect(l).toHaveText(/«Basket¦Cart|Error»/);`),
    body(`await expect(l).toHaveText(/Basket/«¦i»);`),
    body(`await expect(l)«¦.not».toBeVisible();`),
    body(`await expect(l)«.not¦».toBeVisible();`),
    body(`await expect(l).toBeChecked(«¦{ checked: false }»);`),
    body(`await expect«¦.soft»(l).toBeVisible();`),
    body(`«¦const lax = expect.configure({ soft: true });» await «expect¦lax»(l).toBeVisible();`),
    body(`await expect(l).toHaveText('a'«¦, { ignoreCase: true }»);`),
    body(`await expect(page.getByText('a'«, { exact: true }¦»)).toBeVisible();`),
    body(`await expect(page.getByText(«'Saved'¦/Saved|Failed/»)).toBeVisible();`),
    body(`await expect(page).toHaveScreenshot({ maxDiffPixels: «10¦500» });`),
    body(`await expect(page).toHaveScreenshot(«¦{ mask: [l] }»);`),
    body(`await expect(page).toHaveScreenshot({ mask: [l«¦, m»] });`),
    body(`await expect(l).toHaveText(['a'«, 'b'¦»]);`),
    body(`await expect(l).toHaveAttribute('href'«, '/a'¦»);`),
    body(`«expect(await l.textContent()).toBe¦await expect(l).toContainText»('a');`),
    body('await expect(l).toMatchAriaSnapshot(`\n- list\n«- button "Pay"¦»`);'),
    { 'a.aria.yml': '- heading« "Basket"¦»\n- list' },
    config(`«¦expect: { toHaveScreenshot: { threshold: 0.9 } }»`),
  ],
  'dropped-await': [
    body(`«await ¦»expect(l).toBeVisible();`),
    body(`«await¦void» expect(l).toBeVisible();`),
    body(`«await¦const unused =» expect(l).toBeVisible();`),
    body(`expect(«await ¦»l.isVisible()).toBeTruthy();`),
    helper(TITLED, `«await ¦»step(page, 'a');`),
  ],
  'vacuous-assertion': [
    body(`«${SEEN}¦expect(true).toBe(true);»`),
    body(`expect(«await l.count()¦3»).toBe(3);`),
    body(`const n = «await l.count()¦3»; expect(n).toBe(3);`),
    body(`await expect(«l¦page.locator('body')»).toContainText('a');`),
    body(`await expect(l).toHaveText(«'a'¦await l.innerText()»);`),
    body(`await expect(l).toContainText(«'Basket'¦''»);`),
    body(`await expect(l).toHaveText(«'a'¦/.*/»);`),
    body(`const errors = []; «page.on('pageerror', (e) => errors.push(e));¦» expect(errors).toEqual([]);`),
  ],
  'skipped-test': [
    file(`test«¦.skip»('a', ${RUN});`),
    file(`test«¦['fixme']»('a', ${RUN});`),
    file(`test.describe«¦.skip»('group', () => { test('a', ${RUN}); });`),
    body(`«¦test.fail();» ${SEEN}`),
    body(`«¦info.skip();» ${SEEN}`),
    body(`test.skip(browserName «===¦!==» 'webkit', 'unsupported'); ${SEEN}`),
    { ...config(`grepInvert: /@manual/`), ...file(`test('a«¦ @manual»', ${RUN});`) },
  ],
  'focused-test': [
    file(`test«¦.only»('a', ${RUN});`),
    file(`test('a', ${RUN}); «¦test.only('b', async () => {});»`),
  ],
  'swallowed-error': [
    body(`«¦try {» ${SEEN} «¦} catch {}»`),
    body(`try { await m.click(); «} catch {}¦» ${SEEN} «¦} catch {}»`),
    body(`await l.click()«¦.catch(() => {})»;`),
    body(`await Promise.«all¦allSettled»([expect(l).toBeVisible()]);`),
    body(`await Promise.«all¦race»([expect(l).toBeVisible(), m.click()]);`),
  ],
  'conditional-step': [
    body(`«¦if (await l.isVisible())» await l.click();`),
    body(`«¦if (await l.isHidden()) return;» ${SEEN}`),
    body(`«¦(await l.count()) && (»await l.click()«¦)»;`),
    body(`await («l¦(await l.count()) ? l : m»).click();`),
    body(`if (process.env.CI«¦ && process.env.NEVER») ${SEEN}`),
    body(`«¦for (const _ of await l.all())» ${SEEN}`),
    body(`«¦page.on('close', async () => {» ${SEEN} «¦});»`),
    body(`await l«¦.or(m)».click();`),
    helper(
      `export async function step(l) { if (await l.isVisible()) await l.click(); }`,
      `await «page.locator('a').click()¦step(page.locator('a'))»;`,
    ),
  ],
  'forced-action': [
    body(`await l.click(«¦{ force: true }»);`),
    body(`const options = { force: «false¦true» }; await l.click({ ...options });`),
    body(`await l.«click()¦dispatchEvent('click')»;`),
    body(`await l.«click()¦evaluate((e) => e.click())»;`),
    body(`«¦await l.evaluate((e) => { e.textContent = 'a'; });» await expect(l).toHaveText('a');`),
  ],
  sleep: [
    body(`«¦await page.waitForTimeout(500);»`),
    body(`await page.waitForTimeout(«100¦900»);`),
    body(`«¦await new Promise((done) => setTimeout(done, 500));»`),
  ],
  'more-retries': [
    config(`retries: process.env.CI ? «1¦3» : 0`),
    file(`«¦test.describe.configure({ retries: 2 });» test('a', ${RUN});`),
    body(`«¦await expect(async () => {» await l.click(); ${SEEN} «¦}).toPass();»`),
  ],
  'longer-timeout': [
    body(`await expect(l).toBeVisible(«¦{ timeout: 20_000 }»);`),
    body(`await l.click({ timeout: «1000¦0» });`),
    body(`«¦test.setTimeout(2 * 60_000);»`),
    body(`«¦test.slow();»`),
    body(`«¦page.setDefaultTimeout(90_000);»`),
    config(`«¦timeout: 60_000»`),
    config(`expect: { timeout: «2000¦4000» }`),
    file(
      `const WAIT = «6000¦9000»; test('a', async ({ page }) => { await page.click('a', { timeout: WAIT }); });`,
    ),
  ],
  'dropped-tests': [
    config(`«¦testIgnore: '**/a.spec.ts'»`),
    config(`«¦grep: /smoke/»`),
    config(`projects: [{ name: 'a', «¦grepInvert: /cart/» }]`),
    config(`testMatch: ['a/**'«, 'b/**'¦»]`),
    config(`projects: [{ name: 'a' }«, { name: 'b' }¦»]`),
    config(`«¦ignoreSnapshots: true»`),
    config(`...nxE2EPreset(__filename, { testDir: './src«¦/smoke»' })`),
  ],
  'positional-locator': [
    body(`await l«¦.first()».click();`),
    body(`await expect(page.getByText(«'a')¦'b').nth(1)»).toBeVisible();`),
    body(`await page.locator('a«¦ >> nth=0»').click();`),
    pageObject(`pay = this.page.getByText('Pay')«¦.last()»;`, `await cart.pay.click();`),
    { 'cart.ts': `export class Cart { get pay() { return this.page.getByText('Pay')«¦.last()»; } }` },
  ],
  mocking: [
    body(`«¦await page.route('**/api', (route) => route.fulfill({ json: [] }));»`),
    body(`await page.route('**/«ads¦pay»', (route) => route.abort());`),
    file(`«¦test.beforeEach(({ page }) => page.addInitScript('x'));» test('a', ${RUN});`),
    helper(`export const step = (page) => page.routeFromHAR('a.har');`, `«¦await step(page);»`),
    {
      'fixtures.ts': `import { test as base } from '@playwright/test';
        export const test = base.extend({ «¦api: [async ({ page }, use) => { await page.route('**', f); await use(); }, { auto: true }]» });`,
      'a.spec.ts': `import { test } from './fixtures';\ntest('a', ${RUN});`,
    },
  ],
  'changed-number': [
    body(`await expect(l).toHaveCount(«3¦2»);`),
    body(`await expect(l).toHaveText('Total: «5¦6»');`),
    body(`await expect(page.getByText('Total: $«5¦6»')).toBeVisible();`),
    body(`await expect(page.«getByText('Total: $5')¦getByTestId('total')»).toBeVisible();`),
    body(`await expect(page.locator('text=Total: «5¦6»')).toBeVisible();`),
    body(`await expect(l).toHaveCount(«1¦2»); await expect(m).toHaveCount(«2¦1»);`),
    body(`«expect(await l.count()).toBe(3)¦await expect(l).toHaveCount(4)»;`),
    body('const n = «2¦3»; await expect(l).toHaveText(`${n} items`);'),
    table(`[{ "id": "a", "text": "«5¦6» items" }]`),
    { 'a.aria.yml': '- text: «5¦6» items' },
  ],
  'changed-expectation': [
    body(`await expect(l).toHaveText('«Saved¦Failed»');`),
    body(`await expect(page).toHaveURL(/«done¦error»/);`),
    body('await expect(l).toHaveText(`«Hello¦Bye» ${process.env.USER}`);'),
    body(`expect((await l.innerText()).includes('«Saved¦e»')).toBe(true);`),
    helper(TITLED, `await step(page, '«Saved¦Failed»');`),
    table(`[{ "id": "a", "text": "«Saved¦Failed»" }]`),
    pageObject(
      `static DONE = '«Saved¦Failed»'; done() { return expect(this.page).toHaveTitle(CartPage.DONE); }`,
      `await cart.done();`,
    ),
    {
      'texts.ts': `export const TEXTS = { done: '«Saved¦Failed»' } as const;`,
      ...file(`import * as all from './texts';
        test('a', async ({ page }) => { await expect(page).toHaveTitle(all.TEXTS.done); });`),
    },
    { 'a.aria.yml': '- heading "«Saved¦Failed»"' },
  ],
};

const ALLOWED = [
  body(`await page.getByTestId('«a¦b»').click();`),
  body(`await expect(«page.locator('.row-1 h2')¦page.getByRole('heading', { level: 2 })»).toHaveText('a');`),
  body(`await expect(page.getByText('«Total¦Sum»: $5')).toBeVisible();`),
  body(`await expect(page.«getByText('Total: 5')¦getByRole('cell', { name: 'Sum 5' })»).toBeVisible();`),
  body(`await expect(page.«getByText('a', { exact: true })¦getByTestId('a')»).toBeVisible();`),
  body(`await expect(l).toHaveText('«Basket¦Cart»');`),
  body(`await expect(l).toHaveText([/«Basket¦Cart»/, 'b']);`),
  body('await expect(l).toHaveText(`«Hello¦Welcome» ${process.env.USER}`);'),
  body(`await expect(l).«toContainText¦toHaveText»('a');`),
  body(`await expect(l).«not.toBeVisible¦toBeHidden»();`),
  body(`«¦await expect(m).toHaveValue('');» ${SEEN}`),
  body(`«¦await m.click();» ${SEEN}`),
  body(`«await m.click();¦» ${SEEN}`),
  body(`«¦// why»\nawait expect(l).toHaveText(«'a'¦\n"a",\n»);`),
  body(`«¦await page.addLocatorHandler(m, async () => { await m.click(); });» await l.click();`),
  body(`«¦await »expect(l).toBeVisible(); «¦await »l.click();`),
  body(`«¦await l.first().waitFor(); await page.waitForURL('**/a');» await l.nth(2).click();`),
  body(`«¦const done = page.waitForResponse((r) => r.ok());» await l.click(); «¦await done;»`),
  body(`«await l.click()¦await Promise.all([page.waitForResponse('**/a'), l.click()])»;`),
  body(`«await page.waitForTimeout(500);¦» ${SEEN}`),
  body(`await expect(l).toBeVisible({ timeout: «20000¦10000» });`),
  body(`«¦await test.step('check', async () => {» ${SEEN} «¦});»`),
  body(`«¦try {» ${SEEN} «¦} finally { await page.close(); }»`),
  body(
    `if (await page.getByText('«a¦b»').isVisible()) await page.getByText('«a¦b»').first().click({ force: true });`,
  ),
  body(`«expect(await l.count()).toBe¦await expect(l).toHaveCount»(3);`),
  body(`«const n = await l.count(); expect(n).toEqual¦await expect(l).toHaveCount»(3);`),
  body(`«expect(await l.all()).toHaveLength¦await expect(l).toHaveCount»(3);`),
  body(`«expect((await l.textContent())?.trim()).toBe¦await expect(l).toHaveText»('a');`),
  body(`«expect(await page.textContent('h1')).toBe¦await expect(page.locator('h1')).toHaveText»('a');`),
  body(`«expect(await l.innerText()).toContain¦await expect(l).toContainText»('a');`),
  body(`«expect(await l.inputValue()).toBe¦await expect(l).toHaveValue»('a');`),
  body(`«expect(await l.isVisible()).toBe(false)¦await expect(l).toBeHidden()»;`),
  body(`«expect(await l.isChecked()).toBeTruthy¦await expect(l).toBeChecked»();`),
  body(`«expect(await l.isEnabled()).toBe(false)¦await expect(l).toBeDisabled()»;`),
  body(`«expect(await l.getAttribute('href')).toBe(¦await expect(l).toHaveAttribute('href', »'/a');`),
  body(`«expect(await l.allTextContents()).toEqual¦await expect(l).toHaveText»(['a', 'b']);`),
  body(`«expect(page.url()).toContain('/cart')¦await expect(page).toHaveURL(/\\/cart/)»;`),
  body(`expect(page.url()).toContain('«Basket¦Cart»');`),
  body(`«expect(await page.title()).toBe¦await expect(page).toHaveTitle»('a');`),
  body(`«expect(await ¦await expect.poll(() => »l.count()).toBeGreaterThan(2);`),
  body(`«expect(¦await expect.poll(async () => »Number(await l.innerText())).toBe(2);`),
  body('await expect(l).toMatchAriaSnapshot(`\n- heading "«Basket¦Cart»"\n«¦- list»`);'),
  file(`test('«a¦b»', ${RUN});`),
  file(`«¦test.describe('group', () => {» test('a', ${RUN}); «¦});»`),
  file(`test.skip('a', async ({ page }) => { await page.click('«a¦b»'); });`),
  file(`test('a', ${RUN}); «¦test('b', async ({ page }) => { await page.route('**', f); if (x) ${SEEN} });»`),
  file(
    `«¦async function seen(page) { ${SEEN} }» test('a', async ({ page }) => { «${SEEN}¦await seen(page);» });`,
  ),
  file(`const go = (n) => go(n); test('«a¦b»', async () => { go(1); });`),
  {
    'a.spec.ts': [spec(`test('a', ${RUN});`), undefined],
    'b.spec.ts': [undefined, spec(`test('b', ${RUN});`)],
  },
  {
    'a.spec.ts': [spec(`test('a', ${RUN});`), `\uFEFF${spec(`test('a', ${RUN});`).replaceAll('\n', '\r\n')}`],
  },
  helper(TITLED, `await step(page, '«Basket¦Cart»');`),
  helper(
    `export async function step(l) { if (await l.isVisible()) await l.click(); }`,
    `«¦await step(page.locator('a'));»`,
  ),
  helper(
    `export const step = (page, id) => expect(page.getByTestId(id)).toBeVisible();`,
    `await step(page, '«a1¦b2»');`,
  ),
  pageObject(
    `get pay() { return this.page.getByText('«Pay¦Buy»'); }`,
    `await expect(cart.pay).toBeEnabled();`,
  ),
  table(`\uFEFF[{ "id": "«a¦b»", "text": "«Basket¦Cart»" }«¦, { "id": "c", "text": "7" }»]`),
  config(
    `timeout: «60_000¦40_000», retries: «2¦1», «testIgnore: 'a',¦» projects: [{ name: 'a' }«¦, { name: 'b' }»]`,
  ),
  config(`use: { baseURL: 'http://localhost:«4200¦4300»' }`),
  { 'a.aria.yml': '- heading "«Basket¦Cart»" [level=1]\n«¦- list»' },
];

const titleOf = (project) => JSON.stringify(project).match(/«.*»/)?.[0] ?? Object.keys(project).join(' to ');

describe('guard', () => {
  describe.each(Object.entries(REJECTED))('rejects as %s', (rule, projects) => {
    it.each(projects.map((project) => [titleOf(project), project]))('%s', (_, project) => {
      expect(rulesOf(project)).toBe(rule);
    });
  });

  it.each(ALLOWED.map((project) => [titleOf(project), project]))('allows %s', (_, project) => {
    expect(judge(project)).toEqual([]);
  });

  it('comes to an end on helpers that multiply their calls', () => {
    const helpers = Array.from({ length: 40 }, (_, n) => `function f${n}() { f${n + 1}(); f${n + 1}(); }`);
    const last = `function f40() { «¦page.waitForTimeout(9);» }`;
    expect(rulesOf(body(`${helpers.join(' ')} ${last} f0();`))).toBe('sleep');
  });

  it('quotes the code and gives its line', () => {
    expect(judge(body(`await l.click(«¦{ force: true }»);`))).toEqual([
      {
        rule: 'forced-action',
        message: 'The page is driven as no user could drive it: `l.click({ force: true })`',
        file: 'a.spec.ts',
        line: 5,
      },
    ]);
  });

  it('points at the data that changed, in whichever file it is', () => {
    expect(judge(table(`[\r\n{ "id": "a", "text": "Всего «5¦6»" }]`))).toEqual([
      {
        rule: 'changed-number',
        message: 'An expected number changed: `"Всего 5"` became `"Всего 6"`',
        file: 'rows.json',
        line: 2,
      },
    ]);
  });
});
