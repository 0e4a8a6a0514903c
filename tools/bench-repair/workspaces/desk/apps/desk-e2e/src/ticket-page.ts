import type { Page } from '@playwright/test';

export class TicketPage {
  constructor(private readonly page: Page) {}

  get state() {
    return this.page.getByTestId('ticket-state');
  }

  get comments() {
    return this.page.locator('ul.comments > li');
  }

  async open(id: number) {
    await this.page.goto(`/tickets/${id}`);
  }

  async press(name: string) {
    await this.page.getByRole('button', { name }).click();
  }

  async reply(text: string) {
    await this.page.getByLabel('Comment').fill(text);
    await this.press('Send reply');
  }
}
