import { expect, it } from 'vitest';
import { describeLocator } from './describe-locator';

const step = (method, arg, options) => ({ method, arg, options, stack: [] });
const nested = [step('filter', undefined, { has: { steps: [step('getByText', 'Tea')] } }), step('nth', 0)];

it.each([
  [
    [step('getByRole', 'button', { name: 'Pay', exact: true }), step('first')],
    "getByRole('button', { name: 'Pay', exact: true }).first()",
  ],
  [[step('getByText', { regex: '^\\d+', flags: 'i' }, {})], String.raw`getByText(/^\d+/i)`],
  [[step('getByText', `it's "a"\\\n`)], String.raw`getByText('it\'s "a"\\\n')`],
  [nested, "filter({ has: getByText('Tea') }).nth(0)"],
])('describes %j', (steps, expected) => {
  expect(describeLocator(steps)).toBe(expected);
});

it('gives nested chains a receiver in source', () => {
  expect(describeLocator(nested, JSON.stringify)).toBe('filter({ has: page.getByText("Tea") }).nth(0)');
  expect(describeLocator(nested, JSON.stringify, 'this.page')).toBe(
    'filter({ has: this.page.getByText("Tea") }).nth(0)',
  );
});
