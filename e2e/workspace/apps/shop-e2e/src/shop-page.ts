import type { Page } from '@playwright/test';
import { TEST_IDS } from './test-ids';

export class ShopPage {
  constructor(private readonly page: Page) {}

  get total() {
    return this.page.getByTestId(TEST_IDS.total);
  }

  async add(product: string) {
    await this.page
      .locator('.product-card', { hasText: product })
      .getByRole('button', { name: 'Add to cart' })
      .click();
  }
}
