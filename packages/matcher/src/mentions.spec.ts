import { expect, it } from 'vitest';
import { mentions } from './mentions';

const step = (method, arg, options) => ({ method, arg, options, stack: [] });
const button = {
  tag: 'button',
  text: 'Remove ￼ from cart',
  attributes: { 'data-testid': 'remove-￼', class: 'btn danger', type: 'submit', title: '￼' },
};

it.each([
  [[step('getByRole', 'button', { name: 'remove' }), step('first')], true],
  [[step('getByRole', 'button', { name: 'Remove Tea from cart', exact: true })], true],
  [[step('getByText', 'Remove Tea')], true],
  [[step('getByText', { regex: 'from cart$', flags: '' })], true],
  [[step('getByTestId', 'remove-7')], true],
  [[step('locator', '#list button.danger:not(.off)')], true],
  [[step('locator', '//ul[@id="list"]//button[@type="submit"]')], true],
  [[step('locator', 'li'), step('filter', undefined, { hasText: 'Remove' })], true],
  [[step('getByRole', 'link', { name: 'Remove' })], false],
  [[step('getByRole', 'button', { name: 'Remove', exact: true })], false],
  [[step('getByRole', 'button')], false],
  [[step('getByTitle', 'Anything')], false],
  [[step('getByTestId', 'submit')], false],
  [[step('locator', '.danger .icon')], false],
  [[step('getByTestId', 'remove-7'), step('getByText', 'Undo')], false],
  [[step('filter', undefined, { hasNotText: 'Remove' })], false],
])('%j mentions the button: %s', (steps, expected) => {
  expect(mentions(steps, button)).toBe(expected);
});
