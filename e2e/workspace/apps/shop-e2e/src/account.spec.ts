import { expect, test } from '@playwright/test';
import { Shell } from '@shop/pages';

test('signs in', async ({ page }) => {
  const shell = new Shell(page);
  await page.goto('/');
  await shell.signIn.click();
  await expect(shell.greeting).toHaveText('Hello, Ada');
  await expect(shell.version).toHaveText('Shop');
  expect(await page.locator('h1').innerText()).toBe('Corner shop');
});
