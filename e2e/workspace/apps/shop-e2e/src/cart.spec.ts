import { expect, test } from '@playwright/test';
import { ShopPage } from './shop-page';
import { TEST_IDS } from './test-ids';

test.beforeEach(({ page }) => page.goto('/'));

test('adds up the cart', async ({ page }) => {
  const shop = new ShopPage(page);
  await shop.add('Mug');
  await shop.add('Mug');
  await expect(shop.total).toHaveText('Total: $17.00');
});

test('empties the cart', async ({ page }) => {
  await new ShopPage(page).add('Teapot');
  await page.getByRole('button', { name: 'Empty cart' }).click();
  await expect(page.getByTestId(TEST_IDS.empty)).toBeVisible();
});

test('checks out', async ({ page }) => {
  await page.getByPlaceholder('Search products').fill('Tea');
  await new ShopPage(page).add('Teapot');
  const email = page.getByLabel('Email address');
  await email.fill('ada@example.com');
  await page.click('#place-order');
  await expect(page.getByRole('status')).toHaveText('Thanks for your order, ada@example.com');
  await expect(page.getByLabel('Email address')).toBeHidden();
});
