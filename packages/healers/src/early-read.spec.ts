import { describe, expect, it } from 'vitest';
import { earlyRead } from './early-read';
import { heal, spec } from './races/heal';

const CART = `class Cart {
  constructor(readonly page) {}
  async count() { return Number(await this.page.locator('#n').textContent()); }
  async add() { await this.page.click('#add'); return this.count(); }
}`;

describe('early-read', () => {
  it.each([
    ['expect(await rows.count()).①toBe(3);', 'await expect(rows).toHaveCount(3);'],
    ["await expect(await rows.count(), 'why').①toEqual(n)", "await expect(rows, 'why').toHaveCount(n)"],
    ['expect((await rows.all()).length).①toBe(3);', 'await expect(rows).toHaveCount(3);'],
    ['expect(await rows.allTextContents()).①toHaveLength(3);', 'await expect(rows).toHaveCount(3);'],
    ["expect(await box.inputValue()).①toBe('é');", "await expect(box).toHaveValue('é');"],
    ["expect(await a.getAttribute('rel')).①toBe('x');", "await expect(a).toHaveAttribute('rel', 'x');"],
    ['expect(await a.isVisible()).①toBeTruthy();', 'await expect(a).toBeVisible();'],
    ['expect.soft(await a.isChecked()).①toBe(false);', 'await expect.soft(a).not.toBeChecked();'],
    ['expect(await a.isEnabled()).not.①toBe(true);', 'await expect(a).toBeDisabled();'],
    ['expect(await spinner.isHidden()).①toBe(true);', 'await expect(spinner).toBeHidden();'],
    ["expect(await page.title()).①toBe('Cart');", "await expect(page).toHaveTitle('Cart');"],
    ['expect(page.url()).①toMatch(/cart$/);', 'await expect(page).toHaveURL(/cart$/);'],
    ["expect(page.url()).①toContain('/cart');", "await expect.poll(() => page.url()).toContain('/cart');"],
    ["expect(await a.textContent()).①toBe('A');", "await expect(a).toHaveText('A');"],
    ["expect(await a.textContent()).①toBe(' A');", "await expect.poll(() => a.textContent()).toBe(' A');"],
    ['expect(await rows.count()).not.①toBe(0);', 'await expect.poll(() => rows.count()).not.toBe(0);'],
    [
      'expect(await rows.count()).①toBeGreaterThan(0);',
      'await expect.poll(() => rows.count()).toBeGreaterThan(0);',
    ],
    [
      "expect(await page.isVisible('a')).①toBe(true);",
      "await expect.poll(() => page.isVisible('a')).toBe(true);",
    ],
    [
      "expect((await a.innerText())?.trim()).①toBe('A');",
      "await expect.poll(async () => (await a.innerText())?.trim()).toBe('A');",
    ],
    [
      'expect(await new Cart(page).count()).①toBe(2);',
      'await expect.poll(() => new Cart(page).count()).toBe(2);',
    ],
    [['const n = await rows.count();', 'expect(n).①toBe(3);'], 'await expect(rows).toHaveCount(3);'],
    [
      ['const text = await a.textContent();', 'const n = Number(text?.slice(1));', 'expect(n).①toBe(3);'],
      'await expect.poll(async () => Number((await a.textContent())?.slice(1))).toBe(3);',
    ],
    [
      ['const all = await rows.all();', 'expect(all.length).①toBe(3);', 'await all[2].click();'],
      ['await expect(rows).toHaveCount(3);', 'const all = await rows.all();', 'await all[2].click();'],
    ],
    [
      [
        'const n = await rows.count();',
        'const m = await cells.count();',
        'expect(n).①toBe(3);',
        'expect(m).toBe(6);',
      ],
      ['await expect(rows).toHaveCount(3);', 'const m = await cells.count();', 'expect(m).toBe(6);'],
    ],
    [
      ['const n = await rows.count();', 'const wanted = 3; // all', 'expect(n).①toBe(wanted);'],
      ['const wanted = 3; // all', 'await expect(rows).toHaveCount(wanted);'],
    ],
    [
      [
        'const was = await rows.count();',
        'await add.click();',
        'const is = await rows.count();',
        'expect(is - was).①toBe(1);',
      ],
      [
        'const was = await rows.count();',
        'await add.click();',
        'await expect.poll(async () => (await rows.count()) - was).toBe(1);',
      ],
    ],
    [
      ['const was = await rows.count();', 'await add.click();', 'expect(await rows.count()).①toBe(was + 1);'],
      ['const was = await rows.count();', 'await add.click();', 'await expect(rows).toHaveCount(was + 1);'],
    ],
    [
      ["await dialog.getByText('Close').click();", 'expect(await dialog.isVisible()).①toBe(false);'],
      ["await dialog.getByText('Close').click();", 'await expect(dialog).toBeHidden();'],
    ],
  ])('rewrites %s', async (before, after) => {
    expect(await heal(earlyRead, spec(before, CART))).toBe(spec(after, CART));
    const saved = (text) => `\uFEFF${text.replaceAll('\n', '\r\n').replaceAll('  ', '\t')}`;
    expect(await heal(earlyRead, saved(spec(before, CART)))).toBe(saved(spec(after, CART)));
  });

  it.each([
    [
      ["const n = await page.locator('.old').count();", 'expect(n).①toBe(3);'],
      ["await expect(page.locator('.new')).toHaveCount(3);"],
    ],
    [
      ["const n = await page.locator('.old').count();", 'expect(n).①toBe(3);', 'log(n);'],
      [
        "await expect(page.locator('.new')).toHaveCount(3);",
        "const n = await page.locator('.new').count();",
        'log(n);',
      ],
    ],
    [
      ['const text = await a.textContent();', "expect(text).①toBe('old');"],
      ["await expect(a).toHaveText('new');"],
    ],
  ])('leaves room for a rename in %s', async (before, after) => {
    expect(await heal(earlyRead, spec(before), { rename: ['old', 'new'] })).toBe(spec(after));
  });

  it.each([
    ['a negative', ['await save.click();', "expect(await a.textContent()).not.①toContain('Error');"]],
    ['what was never there', ['await save.click();', 'expect(await alert.isVisible()).①toBe(false);']],
    ['an empty list', ['await save.click();', 'expect(await errors.count()).①toBe(0);']],
    [
      'a second absence',
      ['await expect(a).toBeHidden();', 'await save.click();', 'expect(await a.isHidden()).①toBe(true);'],
    ],
    [
      'an unchanged value',
      ['const was = await a.count();', 'await save.click();', 'expect(await a.count()).①toBe(was);'],
    ],
    [
      'a repeated check',
      ['await expect(a).toHaveCount(2);', 'await save.click();', 'expect(await a.count()).①toBe(2);'],
    ],
    ['a snapshot', ['const n = await rows.count();', 'await add.click();', 'expect(n).①toBe(3);']],
    ['a reassigned variable', ['let n = await rows.count();', 'n += 1;', 'expect(n).①toBe(3);']],
    ['a helper that acts', ['expect(await new Cart(page).add()).①toBe(2);']],
    ['a script that acts', ['expect(await a.evaluate((node) => node.click())).①toBe(2);']],
    ['a request', ["expect((await request.post('/a')).status()).①toBe(200);"]],
    ['no read', ['expect(1 + 1).①toBe(3);']],
    ['a retrying assertion', ['await expect(rows).①toHaveCount(3);']],
  ])('declines %s', async (_, lines) => {
    expect(await heal(earlyRead, spec(lines, CART))).toBeUndefined();
  });
});
