import { expect, test } from 'vitest';
import { behaviourRefusal, slipIn } from './slips';

test.each([
  ['active', 'actve', 'it looks like a typing slip'],
  ['acc open', 'acc opne', 'it looks like a typing slip'],
  ['express', 'expres', 'it looks like a typing slip'],
  ['mailto:support@acme.test', 'mailto:suport@acme.test', 'it looks like a typing slip'],
  ['Café menu', 'CafÃ© menu', 'the new text is garbled'],
  ['Chekout', 'Checkout', undefined],
  ['Your items', 'Your item', undefined],
  ['Colour', 'Color', undefined],
  ['Saved', 'Save', undefined],
  ['Sign in', 'Log in', undefined],
])('%s to %s: %s', (before, after, slip) => {
  expect(slipIn(before, after)).toBe(slip);
});

test.each([
  ['type', 'password', 'text', true],
  ['type', 'number', 'text', true],
  ['method', 'post', 'get', true],
  ['type', 'text', 'search', false],
  ['id', 'a', 'b', false],
])('%s from %s to %s is refused: %s', (slot, before, after, refused) => {
  expect(behaviourRefusal(slot, before, after) !== undefined).toBe(refused);
});
