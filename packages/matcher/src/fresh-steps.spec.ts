import { LOCATOR_KINDS } from '@stably/contracts';
import { expect, it } from 'vitest';
import { describeLocator } from './describe-locator';
import { freshSteps } from './fresh-steps';

const blank = { tag: 'div', role: '', name: '', label: '', text: '', attributes: {} };
const stepsFor = (element, options) =>
  freshSteps(
    { ...blank, ...element },
    { order: LOCATOR_KINDS, testIdAttribute: 'data-qa', list: false, ...options },
  );
const pay = {
  tag: 'button',
  role: 'button',
  name: 'Pay',
  text: 'Pay',
  attributes: { 'data-qa': 'pay', id: 'pay', class: 'pay is-active px-4' },
};

it.each([
  [
    pay,
    {},
    [
      "getByTestId('pay')",
      "getByRole('button', { name: 'Pay' })",
      "getByRole('button', { name: 'Pay', exact: true })",
      "getByText('Pay')",
      "getByText('Pay', { exact: true })",
      "locator('#pay')",
      "locator('.pay')",
      "locator('button.pay')",
    ],
  ],
  [pay, { order: ['id', 'testId'] }, ["locator('#pay')", "getByTestId('pay')"]],
  [
    pay,
    { list: true },
    [
      "getByTestId('pay')",
      "getByRole('button')",
      "locator('.pay')",
      "locator('button.pay')",
      "locator('button')",
    ],
  ],
  [{ role: 'link', name: 'Cart (3)', text: 'Cart (3)' }, {}, []],
  [{ role: 'status', text: '3 saved' }, {}, ["getByRole('status')"]],
  [{ attributes: { 'data-qa': 'row-7' } }, {}, []],
  [{ attributes: { 'data-qa': 'row-7' } }, { list: true }, [`locator('[data-qa^="row-"]')`]],
  [{ tag: 'input', attributes: { name: 'email', type: 'text' } }, {}, [`locator('input[name="email"]')`]],
])('writes steps for %j with %j', (element, options, expected) => {
  expect(stepsFor(element, options).map(({ step }) => describeLocator([step]))).toEqual(expected);
});

it.each([
  [{ role: 'tab', name: 'Say "é"' }, String.raw`internal:role=tab[name="Say \"é\""i]`],
  [{ label: '名前' }, 'internal:label="名前"i'],
  [{ text: 'a\\b' }, String.raw`internal:text="a\\b"i`],
  [{ attributes: { placeholder: 'Search' } }, 'internal:attr=[placeholder="Search"i]'],
  [{ attributes: { 'data-qa': 'pay' } }, 'internal:testid=[data-qa="pay"s]'],
  [{ attributes: { id: 'user.name' } }, '[id="user.name"]'],
  [{ attributes: { class: 'Cart_total__x7Kp2' } }, '[class*="Cart_total__"]'],
  [{ attributes: { class: '_total_1x7kp_12' } }, '[class*="_total_"]'],
  [{ attributes: { class: 'card__title' } }, '.card__title'],
  [{ attributes: { class: 'product__card__title' } }, '.product__card__title'],
])('selects %j with %s', (element, expected) => {
  expect(stepsFor(element)[0].selector).toBe(expected);
});

it.each([
  ...[':r1:', '_r_a_', 'mat-input-0', 'ember123', 'radix-abc', 'a3f9c2be'].map((id) => ({ id })),
  ...['css-1x2y3z', 'sc-bdVaJa', 'kZxQwe', 'ng-dirty', 'tab--selected', 'md:flex', 'Tab_active__x7Kp2'].map(
    (name) => ({ class: name }),
  ),
])('has no use for %j', (attributes) => {
  expect(stepsFor({ attributes })).toEqual([]);
});
