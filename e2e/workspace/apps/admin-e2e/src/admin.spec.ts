import { expect, test } from '@playwright/test';
import { Shell } from '@shop/pages';

test('staff see the orders', async ({ page }) => {
  const shell = new Shell(page);
  await page.goto('/');
  await shell.signIn.click();
  await expect(shell.greeting).toHaveText('Hello, Ada');
  await expect(page.locator('.open-orders')).toHaveText('No open orders');
  await expect(shell.version).toHaveText('Admin');
});
