import { expect, it } from 'vitest';
import { deadLocator } from './dead-locator';
import { findingOf, marked, step } from './marked';

function substituted(source, path, before, after, kind = 'dead') {
  const { at, ways } = marked(source);
  const substitutions = [{ stack: at(), path, before, after }];
  return ways(deadLocator, { kind, remedy: { kind: 'substitute', substitutions, wording: false } });
}

it.each([
  ['page.①getByText("a")', ['page.getByText("b\'s \\"c\\"")']],
  [
    'const A = `a`;\r\npage.①getByText(A);',
    ['const A = `b\'s "c"`;\r\npage.getByText(A);', "page.getByText('b\\'s \"c\"');"],
  ],
  ["page.①getByText('other');", []],
  ["page.①getByText('a'); // stably-ignore", []],
])('renames the literal of %j', (source, expected) => {
  expect(substituted(source, [0], 'a', 'b\'s "c"')).toEqual(expected);
});

it.each([
  ["page.①getByRole('heading', { level: 2 });", ["page.getByRole('heading', { level: 3 });"]],
  [
    "const level = 2;\npage.①getByRole('heading', { level });",
    ["const level = 3;\npage.getByRole('heading', { level });"],
  ],
  ["page.①getByRole('heading', { level: depth + 1 });\nfield.fill('2');", []],
  ["page.①getByRole('heading', { level: 4 });", []],
])('changes the level in %j', (source, expected) => {
  expect(substituted(source, [1, 'level'], '2', '3')).toEqual(expected);
});

it('leaves an expected text to another healer', () => {
  expect(substituted("expect(a).①toHaveText('a');", [0], 'a', 'b', 'mismatch')).toEqual([]);
});

const RENAME = { slot: 'data-testid', before: 'spinner', after: 'loader' };

it.each([
  [[RENAME], ["expect(page.getByTestId('loader')).toBeHidden();"]],
  [[{ ...RENAME, beforeElsewhere: true }], []],
  [[{ ...RENAME, refusal: 'it names another state' }], []],
  [[RENAME, { ...RENAME, after: 'busy', line: 9 }], []],
  [[], []],
])('lets a check of absence follow %j', async (renames, expected) => {
  const { at, ways, diagnose } = marked("expect(page.①getByTestId('spinner')).toBeHidden();");
  const findings = [findingOf({ kind: 'absent', steps: [step('getByTestId', 'spinner', undefined, at())] })];
  const found = await diagnose(deadLocator, { findings }, renames);
  expect(found.flatMap((finding) => ways(deadLocator, finding))).toEqual(expected);
});
