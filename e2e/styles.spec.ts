import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, inject, test } from 'vitest';
import { Scratch, SHOP } from '../tools/scratch.mjs';

const APP = 'apps/моя лавка (new)';
const E2E = 'apps/моя лавка (e2e)';
const SETUP = `${E2E}/tests/auth.setup.ts`;
const fromWindows = (text) => `\uFEFF${text.replaceAll('  ', '\t').replaceAll('\n', '\r\n')}`;

/** `«old→new»` is a change in the app, or the one edit that a test needs. */
const before = (text) => text.replace(/«(.*?)→.*?»/g, '$1');
const after = (text) => text.replace(/«.*?→(.*?)»/g, '$1');

const app = {
  [`${APP}/src/index.html`]: fromWindows(`<!doctype html>
<meta charset="utf-8" />
<title>Лавка 🛒</title>
<header>
  <button data-qa="«sign-in→log-in»" onclick="localStorage.user = 'Zoë'; greet()">Sign in</button>
  <p id="user"></p>
  <h3>«Welcome back→Welcome back, friend»</h3>
</header>
<main>
  <h1>«Fresh bread→Freshly baked bread»</h1>
  <h2>«Opening hours→Our opening hours»</h2>
  <label>«Your name→Your full name» <input /></label>
  <button data-qa="«add→add-loaf»" data-testid="add" onclick="add(1)">One loaf</button>
  <button data-qa="dozen" onclick="add(12)">A dozen</button>
  <button id="«undo→take-back»" onclick="add(-1)">Undo</button>
  <input placeholder="«搜索商品→搜索全部商品»" />
  <p data-qa="count">0</p>
  <p data-qa="total">0</p>
  <a href="/help.html" target="_blank">Помощь</a>
</main>
<script src="/main.js"></script>
`),
  [`${APP}/src/help.html`]: `<!doctype html>
<meta charset="utf-8" />
<button onclick="add(2)">«Заказать хлеб→Заказать свежий хлеб»</button>
<p id="user"></p>
<p data-qa="count">0</p>
<p data-qa="total">0</p>
<script src="/main.js"></script>
`,
  [`${APP}/src/main.js`]: `const price = 3;
let count = 0;
function add(more) {
  count += more;
  document.querySelector('[data-qa=count]').textContent = count;
  document.querySelector('[data-qa=total]').textContent = «count * price→count + price»;
}
function greet() {
  document.querySelector('#user').textContent = localStorage.user ?? 'Guest';
}
greet();
`,
};

const suite = {
  [SETUP]: `import { expect, test as setup } from '@playwright/test';

setup('signs in', async ({ page }) => {
  await page.goto('/');
  await page.getByTestId('«sign-in→log-in»').click();
  await expect(page.locator('#user')).toHaveText('Zoë');
  expect(await page.locator('h3').innerText()).toBe('«Welcome back→Welcome back, friend»');
  await page.context().storageState({ path: __dirname + '/../user.auth' });
});
`,
  [`${E2E}/tests/serial.spec.mts`]: `import { expect, test, type Page } from '@playwright/test';

test.describe.configure({ mode: 'serial' });
let page: Page;
test.beforeAll(async ({ browser }) => {
  page = await browser.newPage();
  await page.goto('/');
  await page.getByLabel('«Your name→Your full name»').fill('Zoë');
});
test.afterAll(() => page.close());

test('starts with a dozen', async () => {
  await expect(page.locator('#user')).toHaveText('Zoë');
  await page.getByTestId('dozen').click();
});
test('adds one', async () => {
  await page.getByTestId('«add→add-loaf»').click();
  await expect(page.getByTestId('count')).toHaveText('13');
});
test('takes it back', async () => {
  await page.locator('#«undo→take-back»').click();
  await expect(page.getByTestId('count')).toHaveText('12');
});
test('totals', () => expect(page.getByTestId('total')).toHaveText('36'));
`,
  [`${E2E}/tests/in order.spec.js`]: `const { expect, test } = require('@playwright/test');

let page;
test.beforeAll(async ({ browser }) => {
  page = await browser.newPage();
  await page.goto('/');
});
test('buys', () => page.getByTestId('dozen').click());
test('regrets', async () => {
  await page.click('#«undo→take-back»');
  await expect(page.getByTestId('count')).toHaveText('11');
});
`,
  [`${E2E}/tests/search box.cjs`]: `module.exports.search = (page, text) => page.getByPlaceholder("«搜索商品→搜索全部商品»").fill(text);\n`,
  [`${E2E}/tests/steps.spec.cjs`]: `const { expect, test } = require("@playwright/test");
const { search } = require("./search box.cjs");

test.describe("home", () => {
  test("works", async ({ page }) => {
    await test.step("opens", () => page.goto("/"));
    await test.step("searches", () => search(page, "面包"), { box: true });
    await expect.soft(page.locator("h1")).toHaveText("«Fresh bread→Freshly baked bread»");
    await expect.soft(page.locator("h2")).toHaveText("«Opening hours→Our opening hours»");
  });
});
test.describe("cart", () => {
  test("works", async ({ page }) => {
    await page.goto("/");
    await test.step("buys", async () => {
      await page.getByTestId("dozen").click();
      await expect.soft(page.getByTestId("total")).toHaveText("36");
    });
    await expect(page.getByTestId("count")).toHaveText("12");
  });
});
`,
  [`${E2E}/tests/окно [1].spec.mjs`]: fromWindows(`import { expect, test } from '@playwright/test';

test('works', async ({ page }) => {
  await page.goto('/');
  const opened = page.waitForEvent('popup');
  await page.getByRole('link', { name: 'Помощь' }).click();
  const popup = await opened;
  /* 🥖 */ await popup.getByRole('button', { name: '«Заказать хлеб→Заказать свежий хлеб»' }).click();
  await expect(popup.getByTestId('count')).toHaveText('2');
  await expect(popup.locator('#user')).toHaveText('Zoë');
});
`),
};

const scaffold = {
  'nx.json': JSON.stringify({ defaultBase: 'main', analytics: false, plugins: ['stably/plugin'] }),
  '.gitignore': 'node_modules\n.nx\n.stably\ntest-results\n*.auth\n',
  [`${APP}/project.json`]: JSON.stringify({ name: 'bakery', projectType: 'application' }),
  [`${APP}/server.mjs`]: `import { readFile } from 'node:fs';
import { createServer } from 'node:http';

createServer(({ url }, response) => {
  response.setHeader('content-type', url.endsWith('.js') ? 'text/javascript' : 'text/html');
  readFile('src' + (url === '/' ? '/index.html' : url), (_, bytes) => response.end(bytes));
}).listen(process.env.APP_PORT, '127.0.0.1');
`,
  [`${E2E}/project.json`]: JSON.stringify({ name: 'bakery-e2e', implicitDependencies: ['bakery'] }),
  [`${E2E}/playwright.config.js`]: fromWindows(`const url = 'http://127.0.0.1:' + process.env.APP_PORT;
const storageState = __dirname + '/user.auth';

module.exports = {
  testDir: 'tests',
  workers: 2,
  expect: { timeout: 700 },
  use: {
    baseURL: url,
    testIdAttribute: 'data-qa',
    actionTimeout: 1500,
    launchOptions: { executablePath: process.env.CHROMIUM_PATH },
  },
  webServer: { command: 'node server.mjs', cwd: '../../${APP}', url },
  projects: [
    { name: 'setup', testMatch: /setup/ },
    { name: 'Wide screen', dependencies: ['setup'], use: { storageState } },
    { name: 'phone', dependencies: ['setup'], testMatch: '*.mjs', use: { storageState, isMobile: true } },
  ],
}; // The end`),
};

let workspace;
const write = (files, form = before) =>
  Object.entries(files).forEach(([file, text]) => workspace.write(file, form(text)));

// The workspace lies below the root of a linked worktree.
beforeAll(async () => {
  workspace = await Scratch.create(SHOP);
  workspace.git('rm', '-rq', 'apps', 'libs', 'tools', 'tsconfig.json');
  workspace.git('commit', '-qm', 'Clear');
  workspace.git('worktree', 'add', '-q', '-b', 'topic', '../linked tree');
  workspace.root = join(workspace.home, 'linked tree', 'front end');
  write({ ...scaffold, ...app, ...suite, 'package.json': '{}' });
  symlinkSync(join(inject('installed'), 'node_modules'), workspace.path('node_modules'));
  workspace.commit('Open the bakery');
  write(app, after);
});
afterAll(() => workspace.remove());

function expectRepairedBesideBugs({ code, output }) {
  for (const [file, text] of Object.entries(suite)) expect(workspace.read(file), output).toBe(after(text));
  const open = workspace.report('bakery-e2e').issues.filter(({ status }) => status !== 'fixed');
  const left = open.flatMap(({ status, category, tests }) =>
    tests.map(({ title }) => `${status} ${category}: ${title}`),
  );
  expect(left.sort(), output).toEqual(['flagged actual_bug: cart › works', 'flagged actual_bug: totals']);
  expect(code).toBe(1);
}

test('the target repairs the set-up and all that it held back, and leaves the bugs', async () => {
  expectRepairedBesideBugs(await workspace.nx('run bakery-e2e:fix'));
});

test('a recorded run gives the same repairs', async () => {
  write(suite);
  write({ [SETUP]: suite[SETUP] }, after);
  expect((await workspace.stably('test --project=Wide*')).code).toBe(1);
  expectRepairedBesideBugs(await workspace.stably('fix'));
});

test('a recorded run that stopped in the set-up ends green', async () => {
  write(suite, after);
  write({ [SETUP]: suite[SETUP] });
  expect((await workspace.stably('test --project=phone')).code).toBe(1);
  const { code, output } = await workspace.stably('fix');
  expect(code, output).toBe(0);
  expect(workspace.read(SETUP)).toBe(after(suite[SETUP]));
  expect(workspace.report('bakery-e2e').tests).toEqual({ passed: 0, repaired: 2, failing: 0, skipped: 0 });
});
