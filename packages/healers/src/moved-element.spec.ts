import { expect, it } from 'vitest';
import { marked, step } from './marked';
import { movedElement } from './moved-element';

const PAY = step('getByRole', 'button', { name: "Pay 'now'" });
const WRITTEN = "getByRole('button', { name: 'Pay \\'now\\'' })";
function moved(source, steps, to, selector?) {
  const { at, ways } = marked(source);
  const from = steps.map((each, index) => ({ ...each, stack: at(index + 1) }));
  return ways(movedElement, { remedy: { kind: 'relocate', from, to: to(from), selector } });
}

it.each([
  ["page.①locator('.a');", [`page.${WRITTEN};`, "page.locator('#pay');"]],
  ["page.①click('.a');", ["page.click('#pay');"]],
  [
    "const A = '.a';\npage.①locator(A);",
    ["const A = '#pay';\npage.locator(A);", "page.locator('#pay');", `page.${WRITTEN};`],
  ],
  ["const row = (a) => page.①locator(a);\nrow('.a');", ["const row = (a) => page.locator(a);\nrow('#pay');"]],
  ["page.①locator('.a'); // stably-ignore", []],
  ["const A = '.a'; // stably-ignore\npage.①locator(A);", []],
])('writes %j anew', (source, expected) => {
  expect(moved(source, [step('locator', '.a')], () => [PAY], '#pay')).toEqual(expected);
});

it.each([
  ["page.①locator('.a').②locator('b');", [`page.${WRITTEN};`]],
  ["page.①locator('.a') // the form\n  .②locator('b');", []],
  ["const a = page.①locator('.a');\na.②locator('b');", []],
])('replaces the chain in %j', (source, expected) => {
  expect(moved(source, [step('locator', '.a'), step('locator', 'b')], () => [PAY])).toEqual(expected);
});

it.each([
  ["page.①locator('.a').getByText('b');", "page.getByText('b');"],
  ["(await open()).①locator('.a').getByText('b');", "(await open()).getByText('b');"],
  ["page\r\n\t.①locator('.a')\r\n\t.getByText('b')", "page\r\n\t.getByText('b')"],
])('leaves out a step of %j', (source, expected) => {
  expect(moved(source, [step('locator', '.a')], () => [])).toEqual([expected]);
});

it.each([
  ['page.①getByText(a);', 'page.form.getByText(a);'],
  ['page\n  .①getByText(a);', 'page\n  .form\n  .getByText(a);'],
  ['const a = f();\npage.①getByText(a);', 'const a = f();\npage.form.getByText(a);'],
])('scopes %j', (source, expected) => {
  expect(moved(source, [step('getByText', 'a')], (from) => [step('locator', 'form'), ...from])).toEqual([
    expected.replace('form', "locator('form')"),
  ]);
});

it.each([
  ['(a)', {}, '(a, { exact: true })'],
  ['(a, {})', {}, '(a, { exact: true })'],
  ['(a, { name })', {}, '(a, { name, exact: true })'],
  ['(a, {\n  name, // why\n})', {}, '(a, {\n  name,\n  exact: true, // why\n})'],
  ['(a, options)', {}, undefined],
  ['(a, { exact: false })', { exact: false }, undefined],
])('makes %j exact', (args, options, expected) => {
  const exact = ([old]) => [{ ...old, options: { exact: true } }];
  expect(moved(`page.①getByRole${args};`, [step('getByRole', 'a', options)], exact)).toEqual(
    expected ? [`page.getByRole${expected};`] : [],
  );
});
