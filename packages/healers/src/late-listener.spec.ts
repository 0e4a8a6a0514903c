import { describe, expect, it } from 'vitest';
import { lateListener } from './late-listener';
import { heal, spec } from './races/heal';

const ACT = 'await save.click();';
const CHECK = 'await expect(note).toBeVisible();';
const REQUEST = { event: 'request', method: 'PUT', url: 'http://shop.test/api/cart' };
const WAIT = "await page.①waitForResponse('**/api/cart');";

/** What the call on the test's first line set off. */
const caused = (consequence) => ({
  finding: { stack: [{ file: 'a.spec.ts', line: 3, column: 14 }], caused: [consequence] },
});

describe('late-listener', () => {
  it.each([
    ["waitForResponse('**/api/cart')", REQUEST, 'responsePromise'],
    ['waitForRequest(/api.cart$/)', REQUEST, 'requestPromise'],
    ["waitForResponse((each) => each.url().endsWith('/cart') && each.ok())", REQUEST, 'responsePromise'],
    ["waitForEvent('download')", { event: 'download' }, 'downloadPromise'],
    ["waitForEvent('popup')", { event: 'popup' }, 'popupPromise'],
  ])('hoists %s', async (call, consequence, name) => {
    expect(
      await heal(lateListener, spec([ACT, CHECK, `const got = await page.①${call};`]), caused(consequence)),
    ).toBe(spec([`const ${name} = page.${call};`, ACT, CHECK, `const got = await ${name};`]));
  });

  it.each([
    ['another request', [ACT, WAIT], { ...REQUEST, url: 'http://shop.test/api/user' }],
    ['another event', [ACT, "await page.①waitForEvent('popup');"], REQUEST],
    ['the request of an earlier action', [ACT, 'await page.reload();', WAIT], REQUEST],
    [
      'a value that comes later',
      [ACT, "const path = '**/cart';", 'await page.①waitForResponse(path);'],
      REQUEST,
    ],
    ['a wait under a condition', [ACT, `if (slow) ${WAIT}`], REQUEST],
  ])('declines %s', async (_, lines, consequence) => {
    expect(await heal(lateListener, spec(lines), caused(consequence))).toBeUndefined();
  });
});
