import { expect, it } from 'vitest';
import { isWording } from './slots';

it.each([
  ['text', 'e-mail', true],
  ['aria-label', 'Close', true],
  ['string', 'Order placed', true],
  ['heading', 'Orders', true],
  ['string', '/orders', false],
  ['string', 'order-row', false],
  ['data-testid', 'pay', false],
  ['class', 'card', false],
  ['tag', 'h2', false],
])('a rename of the %s %j is wording: %s', (slot, before, expected) => {
  expect(isWording({ slot, before })).toBe(expected);
});
