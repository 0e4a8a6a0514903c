import { describe, expect, it } from 'vitest';
import { missingAwait } from './missing-await';
import { heal, spec } from './races/heal';

const HELPERS = `async function signIn(page) { await page.click('#in'); }
const open = (page) => page.goto('/');
function note(text) { console.log(text); }`;

describe('missing-await', () => {
  // `+` stands where `await` is missing.
  it.each([
    [['+a.click();', '+expect(a).toBeVisible();']],
    [['+signIn(page);', '+open(page);', "note('x');", 'await expect(a).①toBeVisible();']],
    [["+test.step('a', async () => { +page.keyboard.press('A'); });"]],
    [['+expect.poll(() => a.count()).toBe(1);']],
    [['expect(+alert.isVisible()).①toBe(false);']],
  ])('awaits %s', async (lines) => {
    const marked = spec(lines, HELPERS);
    expect(await heal(missingAwait, marked.replaceAll('+', ''))).toBe(
      marked.replaceAll('+', 'await ').replace('①', ''),
    );
  });

  it.each([
    "async function save(page) { +page.click('#save'); }",
    "const save = async () => {}; test.beforeEach(async ({ page }) => { +page.goto('/'); });",
  ])('awaits in %s', async (helper) => {
    const marked = spec('await save(page);', helper);
    expect(await heal(missingAwait, marked.replace('+', ''))).toBe(marked.replace('+', 'await '));
  });

  it('makes a promised read wait', async () => {
    const before = spec(['const n = rows.count();', 'expect(n).①toBe(3);']);
    expect(await heal(missingAwait, before)).toBe(spec('await expect(rows).toHaveCount(3);'));
  });

  it.each([
    ['a promise that is let go on purpose', ['void a.click();', 'a.click().catch(() => {});']],
    ['a promise that is kept', ['const done = a.click();', 'await done;']],
    ['a step ahead of a listener', ['a.click();', "await page.waitForEvent('dialog');"]],
    ['a listener', ["page.waitForResponse('/a');", 'await a.click();']],
    ['an event handler', ["page.on('popup', async (popup) => { popup.reload(); });"]],
    ['a collection', ['const seen = new Set();', 'seen.clear();']],
    ['a step after the failure', ['await expect(a).①toBeVisible();', 'a.click();']],
    ['a plain value', ["expect(page.url()).①toBe('/');"]],
  ])('declines %s', async (_, lines) => {
    expect(await heal(missingAwait, spec(lines))).toBeUndefined();
  });
});
