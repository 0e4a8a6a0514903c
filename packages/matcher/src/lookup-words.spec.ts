import { expect, it } from 'vitest';
import { wordsOf, wordsOfText } from './lookup-words';

it.each([
  ['Add to cart', ['Add to cart']],
  ['row-42', ['row-42', 'row-']],
  ['user-ada', ['user-ada', 'user-']],
  ['Showing 3 of 10 products', ['Showing 3 of 10 products', 'products', 'Showing']],
  ['Hello, Ada', ['Hello, Ada', 'Hello']],
  ['http://localhost:4200/products/7', ['/products/7', 'products']],
  ['**/products/*', ['/products/', 'products']],
  [{ regex: '^\\d+ items left|sold out', flags: 'i' }, ['Items left', 'items left', 'Sold out', 'sold out']],
  ['$12.50', []],
])('looks %j up as %j', (text, expected) => {
  expect(wordsOfText(text)).toEqual(expected);
});

it('takes the words of selectors, options and nested chains, but no common tag or role', () => {
  const has = { steps: [{ method: 'getByRole', arg: 'button', options: { name: 'Pay now' }, stack: [] }] };
  const steps = [{ method: 'locator', arg: 'app-cart li#row-42', options: { has }, stack: [] }];
  expect(wordsOf(steps)).toEqual(['app-cart', 'Pay now', 'row-42', 'app-', 'row-']);
});
