import { expect, it } from 'vitest';
import { identifierRefusal, textRefusal } from './meaning';

const AMOUNT = 'a number, currency or unit changed';
const STATE = 'it names another state';
const NEGATED = 'the meaning was negated';

it.each([
  ['Checkout', 'Place order'],
  ['Sign in', 'Log in'],
  ['Remove', 'Delete'],
  ['No items yet', 'Your cart is empty'],
  ['Invalid password', 'That password is wrong'],
  ['Invalid email', 'Please enter a valid email'],
  ['Email is required', "Email can't be blank"],
  ['Out of stock', 'Sold out'],
  ['Cancel', 'Not now'],
  ['Order placed', 'Thanks for your order!'],
  ['No products found', "We couldn't find any products"],
  ['Failed to load', 'Something went wrong'],
  ['Ships in 2 days', 'Arrives within two days'],
  ['Back to products', 'Continue shopping'],
  ['Forgot password?', 'Reset password'],
])('follows %s to %s', (before, after) => {
  expect(textRefusal(before, after)).toBeUndefined();
});

it.each([
  ['Free over $50', 'Free over $60', AMOUNT],
  ['$5', '€5', AMOUNT],
  ['Two left', 'Three left', AMOUNT],
  ['In 3 days', 'In 3 weeks', AMOUNT],
  ['Order placed', 'Order failed', 'a success became an error'],
  ['Wrong password', 'Welcome back', 'an error became a success'],
  ['No items yet', 'Something went wrong', 'the text became an error'],
  ['In stock', 'Out of stock', STATE],
  ['Paid', 'Pending', STATE],
  ['Sign in', 'Sign out', STATE],
  ['Next', 'Previous', STATE],
  ['Price: low to high', 'Price: high to low', STATE],
  ['Saved', 'Not saved', NEGATED],
  ['Cart is empty', 'Cart is not empty', NEGATED],
  ['Follow', 'Unfollow', NEGATED],
  ['Archive', 'Delete', 'a harmless label became a destructive one'],
  ['Your cart', 'cart.title', 'the new text is a raw message key'],
  ['Hi you', 'Hi undefined', 'the new text is a placeholder'],
  ['Title', 'TODO', 'the new text is a placeholder'],
])('refuses %s to %s', (before, after, reason) => {
  expect(textRefusal(before, after)).toBe(reason);
});

it.each([
  ['cart', 'cart-v2', undefined],
  ['message', 'error-message', undefined],
  ['row-1', 'row-2', 'a number changed'],
  ['nextPage', 'prevPage', STATE],
  ['alert-success', 'alert-error', STATE],
])('judges the identifier %s to %s', (before, after, reason) => {
  expect(identifierRefusal(before, after)).toBe(reason);
});
