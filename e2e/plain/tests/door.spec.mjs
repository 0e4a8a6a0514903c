import { expect, test } from '@playwright/test';
import { Door } from '../pages/door.mjs';

test('rings', async ({ page }) => {
  const door = new Door(page);
  await page.goto('/');
  await door.ring();
  await expect(door.sound).toHaveText('Ding');
});
