import { describe, expect, it } from 'vitest';
import { parseChain } from './parse-chain';

const step = (method, rest = {}) => ({ method, stack: [], ...rest });

describe('parseChain', () => {
  it.each([
    ['getByText(`Größe`)', [step('getByText', { arg: 'Größe' })]],
    [
      `page.getByRole('row', { name: /a/i, 'exact': true }).nth(-1);`,
      [
        step('getByRole', { arg: 'row', options: { name: { regex: 'a', flags: 'i' }, exact: true } }),
        step('nth', { arg: -1 }),
      ],
    ],
    [
      `locator('li').filter({ has: page.locator('b') })`,
      [
        step('locator', { arg: 'li' }),
        step('filter', { options: { has: { steps: [step('locator', { arg: 'b' })] } } }),
      ],
    ],
  ])('reads %s', (code, steps) => expect(parseChain(code)).toEqual(steps));

  it.each([
    [`getByText('a').click()`, '`click` does not build a locator.'],
    [`other.getByText('a')`, '`other` does not build a locator.'],
    [`getByText(name)`, '`name` is not a literal.'],
    [`getByText('a', { ...rest })`, '`...rest` is not a plain option.'],
    [`getByText('a', 'b')`, '`getByText` has too many arguments.'],
    [`first(); last()`, 'It is not one expression.'],
    ['', 'It is not one expression.'],
  ])('refuses %s', (code, detail) => expect(() => parseChain(code)).toThrow(detail));
});
