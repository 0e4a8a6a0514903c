import { expect, it } from 'vitest';
import { marked, step } from './marked';
import { newStep } from './new-step';
import { spec } from './races/heal';

const YES = [step('getByText', 'Yes')];
const bare = (source) => source.replace(/[①-⑨]/g, '');
function clicks(source, when = 'after', control = YES) {
  const { at, ways } = marked(source);
  return ways(newStep, { remedy: { kind: 'click', when, stack: at(), control } });
}

it.each([
  ["await page.getByText('Delete').①click();", 'page'],
  ["await page.①click('#delete');", 'page'],
  ['await remove.①click();', 'page'],
  ["await cartPage.row('a').①click();", 'page'],
  ["await cart.page.locator('a').①click();", 'cart.page'],
  ["await adminPage.getByText('Delete').①click();", 'adminPage'],
  ["await other.①click('#delete');", 'other'],
  ["const tab = await page.waitForEvent('popup');\n  await remove.①click();", 'remove.page()'],
])('confirms %j on %s', (line, page) => {
  expect(clicks(spec(line))).toEqual([spec([bare(line), `await ${page}.getByText('Yes').click();`])]);
});

it.each([
  ['class A { async a() {\n§} b() { this.page; } }', 'this.page'],
  ['class A { #page; async a(page: number) {\n§} b() { this.#page; } }', 'this.#page'],
  ['async function a({ page: p }) {\n§}', 'x.page()'],
  ['let page: Page;\nasync function a() {\n§}', 'page'],
])('finds the page in %j', (around, page) => {
  expect(clicks(around.replace('§', 'await x.①click();\n'))).toEqual([
    around.replace('§', `await x.click();\nawait ${page}.getByText('Yes').click();\n`),
  ]);
});

it('keeps the style of the file, and page text as text', () => {
  const source = 'test("a", async ({ page }) => {\r\n\tawait x.①click()\r\n})\r\n';
  expect(clicks(source, 'before', [step('getByText', '"); $& \\ é\n')])).toEqual([
    'test("a", async ({ page }) => {\r\n\tawait page.getByText("\\"); $& \\\\ é\\n").click()\r\n\tawait x.click()\r\n})\r\n',
  ]);
});

it('offers the helper first, and then its caller', () => {
  const helper = (more = '') => `async function drop(page) {\n  await page.①click('#a');\n${more}}`;
  const yes = "await page.getByText('Yes').click();";
  expect(clicks(spec('await ②drop(page);', helper()))).toEqual([
    bare(spec('await drop(page);', helper(`  ${yes}\n`))),
    bare(spec(['await drop(page);', yes], helper())),
  ]);
});

it.each([
  [
    "await page.②getByRole('row', { name }).getByText('Edit').①click();",
    '',
    "page.getByRole('row', { name })",
  ],
  [
    "await ③row(name).getByText('Edit').①click();",
    "const row = (name) => page.②getByRole('row', { name });",
    'row(name)',
  ],
  [
    'await ③edit(name).①click();',
    "const edit = (name) => page.②getByRole('row', { name }).getByText('Edit');",
    "page.getByRole('row', { name: 'Fern' })",
  ],
  [
    "{ const name = f(); x = page.②getByRole('row', { name }); }\n  await x.①click();",
    '',
    "page.getByRole('row', { name: 'Fern' })",
  ],
])("opens the row's own menu for %j", (line, helpers, row) => {
  const { at, ways } = marked(spec(line, helpers));
  const control = [step('getByRole', 'row', { name: 'Fern' }, at(2, 3)), step('getByText', 'More')];
  expect(ways(newStep, { remedy: { kind: 'click', when: 'before', stack: at(1), control } })).toEqual([
    bare(spec(line.replace('await', `await ${row}.getByText('More').click();\n  await`), helpers)),
  ]);
});

it("accepts the browser's dialog", () => {
  const { at, ways } = marked(spec('await x.①click();'));
  expect(ways(newStep, { remedy: { kind: 'accept', stack: at() } })).toEqual([
    spec(["page.once('dialog', (dialog) => dialog.accept());", 'await x.click();']),
  ]);
});

it.each([
  ['before', 'if (a) await x.①click();'],
  ['before', 'for (const x of rows) await x.①click();'],
  ['before', 'switch (a) { case 1: await x.①click(); }'],
  ['after', 'a && (await x.①click());'],
  ['after', "await Promise.all([page.waitForURL('/'), x.①click()]);"],
  ['after', 'return x.①click();'],
  ['after', 'rows.forEach((x) => { x.①click(); });'],
  ['after', 'await x.①click(); // stably-ignore'],
])('declines a click %s %j', (when, line) => {
  expect(clicks(spec(line), when)).toEqual([]);
});
