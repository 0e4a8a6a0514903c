import { expect, it } from 'vitest';
import { goneStep } from './gone-step';
import { marked } from './marked';
import { spec } from './races/heal';

const CHECK = "await expect(note).toHaveText('Done');";
const NEXT = "async function next(page) {\n  await page.①click('#next');\n}\n";
function dropped(source) {
  const { at, ways } = marked(source);
  return ways(goneStep, { remedy: { kind: 'drop', stack: at() } });
}

it.each([
  [['await next.①click();'], '', [], ''],
  [["const next = page.getByText('Next');", 'await next.①click();'], '', [], ''],
  [['const next = await open();', 'await next.①click();'], '', ['const next = await open();'], ''],
  [['const a = page.locator(A);', 'await a.①click();'], "const A = '#a';\n", [], ''],
  [['await page.①click(A);'], "export const A = '#a';\n", [], "export const A = '#a';\n"],
  [['await page.①click(A);', 'f(A);'], "const A = '#a';\n", ['f(A);'], "const A = '#a';\n"],
  [['await page.①click(A);'], "import { A } from './a';\n", [], ''],
  [['await page.①click(A);'], "import { A, test } from './a';\n", [], "import { test } from './a';\n"],
  [
    ['await page.①click(A + B);'],
    "import { test, A, b as B } from './a';\n",
    [],
    "import { test } from './a';\n",
  ],
  [['await ②next(page);'], NEXT, [], ''],
  [["await test.step('Next', async () => {", '  await next.①click();', '});'], '', [], ''],
])('drops the click in %j after %j', (lines, head, left, headLeft) => {
  expect(dropped(spec([...lines, CHECK], head))).toEqual([spec([...left, CHECK], headLeft)]);
});

it('drops a click in set-up, which each test checks', () => {
  const hook = (line) => `test.beforeEach(async () => {\r\n\tawait a()\r\n${line}})`;
  expect(dropped(hook('\tawait next.①click()\r\n'))).toEqual([hook('')]);
});

it.each([
  'await other.click();',
  'await expect(a).toBeHidden();',
  'await expect(a).not.toBeVisible();',
  'await expect(a).toHaveCount(0);',
  "await expect(a).not.toContainText('Error');",
  'await a.fill(total.toString());',
])('declines where all that follows is %j', (line) => {
  expect(dropped(spec([CHECK, 'await next.①click();', line]))).toEqual([]);
});

it.each([
  ["await Promise.all([page.waitForURL('/b'), next.①click()]);", ''],
  ['if (a) await next.①click();', ''],
  ['await next.①click(); // stably-ignore', ''],
  ['await ②pay(page);', "async function pay(page) { await a(); if (b) { await page.①click('#next'); } }"],
  ['await ②pay(page);', `${NEXT}async function pay(page) { await a(); await next(page); }`],
  ['expect(await ②next(page)).toBe(undefined);', NEXT],
])('declines to drop more than the click in %j', (line, head) => {
  expect(dropped(spec([line, CHECK], head))).toEqual([]);
});
