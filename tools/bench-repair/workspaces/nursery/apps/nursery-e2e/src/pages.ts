import type { Locator, Page } from '@playwright/test';

export class CataloguePage {
  readonly search: Locator;
  readonly cards: Locator;

  constructor(readonly page: Page) {
    this.search = page.getByPlaceholder('Search plants');
    this.cards = page.locator('.plant-card');
  }

  get names() {
    return this.page.locator('ul.plants > li > h2');
  }

  async open() {
    await this.page.goto('/');
    await this.page.getByRole('link', { name: 'Boston fern' }).waitFor();
  }

  async add(id: string) {
    await this.page.getByTestId(`plant-${id}`).getByRole('button', { name: 'Add to cart' }).click();
  }
}
