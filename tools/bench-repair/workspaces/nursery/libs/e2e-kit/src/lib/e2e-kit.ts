import type { Page } from '@playwright/test';

export const testIds = { cartCount: 'cart-count', cartTotal: 'cart-total', coupon: 'coupon' };

/** Opens a page with two ferns and an aloe in the cart. */
export async function openWithCart(page: Page, path: string) {
  const lines = [
    { id: 'fern', name: 'Boston fern', price: 12, quantity: 2 },
    { id: 'aloe', name: 'Aloe vera', price: 8, quantity: 1 },
  ];
  await page.addInitScript((basket) => localStorage.setItem('basket', basket), JSON.stringify(lines));
  await page.goto(path);
}

export async function placeOrder(page: Page, name: string, email: string) {
  await page.getByLabel('Full name').fill(name);
  await page.getByLabel('Email').fill(email);
  await page.getByRole('button', { name: 'Place order' }).click();
}
