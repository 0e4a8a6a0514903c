import { expect, type Page } from '@playwright/test';

/** Opens the release notes with all their text selected. */
export async function openNotes(page: Page) {
  await page.goto('/notes');
  await expect(page.getByRole('button', { name: 'Publish' })).toBeEnabled({ timeout: 5000 });
  await page.frameLocator('#notes_ifr').locator('p').click();
  await page.keyboard.press('ControlOrMeta+a');
}

export async function publish(page: Page) {
  await page.getByRole('button', { name: 'Publish' }).click();
  return page.locator('#published');
}
