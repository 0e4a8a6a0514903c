import type { Locator, Page } from '@playwright/test';

export class Shell {
  readonly signIn: Locator;
  readonly greeting: Locator;
  readonly version: Locator;

  constructor(page: Page) {
    this.signIn = page.getByRole('button', { name: 'Sign in' });
    this.greeting = page.getByTestId('greeting');
    this.version = page.locator('#version');
  }
}
