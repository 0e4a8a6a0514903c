import { test as base, type Page } from '@playwright/test';

export { expect } from '@playwright/test';

/** `page` starts with Ada's session. `guest` is a page with none, and `agent` has signed in as Bo through the form. */
export const test = base.extend<{ guest: Page; agent: Page }>({
  page: async ({ page }, use) => {
    await page.addInitScript(() => localStorage.setItem('user', '{"name":"Ada","role":"admin"}'));
    await use(page);
  },
  guest: async ({ context }, use) => {
    await use(await context.newPage());
  },
  agent: async ({ guest }, use) => {
    await guest.goto('/login');
    await guest.getByLabel('Work email').fill('bo@desk.test');
    await guest.getByLabel('Password').fill('letmein');
    await guest.getByRole('button', { name: 'Sign in' }).click();
    await guest.waitForURL('**/tickets');
    await use(guest);
  },
});
