import { expect, it } from 'vitest';
import { marked, step } from './marked';
import { newOverlay } from './new-overlay';

const handler = (page = 'page') =>
  `await ${page}.addLocatorHandler(${page}.getByText('It\\'s OK'), (control) => control.click());`;
const HOOK = `test.beforeEach(async ({ page }) => {\n  ${handler()}\n});\n\n`;
const visit = (before = '') => `test('a', async ({ page }) => {\n${before}  await page.①goto('/');\n});\n`;
const bare = (source) => source.replace(/[①②]/g, '');
function dismissed(source) {
  const { at, ways } = marked(source);
  const control = [step('getByText', "It's OK")];
  return ways(newOverlay, { remedy: { kind: 'click', when: 'shown', stack: at(), control } });
}

it.each([
  ["import { test } from 'a';\n\n", ''],
  ["import { test } from 'a';\n\n", '// About a\n'],
  ["const mine = test.extend({});\ntest.use({ locale: 'de' });\n", ''],
])('prefers a hook to the test after %j', (head, comment) => {
  expect(dismissed(head + comment + visit())).toEqual(
    [head + HOOK + comment + visit(), head + comment + visit(`  ${handler()}\n`)].map(bare),
  );
});

it('keeps tabs, CRLF and the lack of semicolons', () => {
  const styled = (text) => text.replaceAll('  ', '\t').replaceAll(';', '').replaceAll('\n', '\r\n');
  expect(dismissed(styled(visit()))[0]).toBe(bare(styled(HOOK + visit())));
});

it.each([
  ["class A {\n  async open() {\n    §await this.tab.①goto('/');\n  }\n}", 'this.tab'],
  ["const mine = test.extend({\n  a: async ({ page }) => {\n    §await page.①goto('/');\n  },\n});", 'page'],
  [
    "test.describe('a', () => {\n  test.beforeEach(async ({ adminPage, page }) => {\n    §await adminPage.①goto('/');\n  });\n});",
    'adminPage',
  ],
])('prefers the shared set-up in %j', (source, page) => {
  expect(dismissed(source.replace('§', ''))[0]).toBe(bare(source.replace('§', `${handler(page)}\n    `)));
});

it.each([visit('  // stably-ignore\n'), "const mine = test.extend({ a: ({ page }) => page.①goto('/') });"])(
  'declines %j',
  (source) => expect(dismissed(source)).toEqual([]),
);
