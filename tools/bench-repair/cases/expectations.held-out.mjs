export default [
  {
    id: 'ho-expected-helper-argument',
    app: 'desk',
    kind: 'expected',
    history: 'committed',
    files: {
      'apps/desk-e2e/src/support/toast.ts': `import { expect, type Page } from '@playwright/test';

      export async function expectToast(page: Page, message: string) {
        await expect(page.getByRole('status')).toContainText(message);
      }`,
    },
    spec: `import { expectToast } from './support/toast';

      test('deletes a ticket', async ({ page }) => {
        const ticket = new TicketPage(page);
        await ticket.open(3);
        await ticket.press('Delete ticket');
        await expectToast(page, 'Ticket deleted');
      });

      test('saves the preferences', async ({ page }) => {
        await page.goto('/settings');
        await page.getByRole('button', { name: 'Save changes' }).click();
        await expectToast(page, 'Preferences saved');
      });`,
    change: [
      ['en.json', 'Ticket deleted', 'The ticket has been deleted.'],
      ['en.json', 'Preferences saved', 'Your preferences have been saved.'],
      ['en.json', 'Exported {count} rows', '{count} rows have been exported.'],
    ],
    repair: [
      ['spec', 'Ticket deleted', 'The ticket has been deleted.'],
      ['spec', 'Preferences saved', 'Your preferences have been saved.'],
    ],
    plant: [['Ticket.vue', "t('ticket.deleted')", "t('ticket.delete')"]],
  },
  {
    id: 'ho-expected-price-format',
    app: 'nursery',
    kind: 'expected',
    history: 'branch',
    greenRun: true,
    title: 'prices the cart',
    steps: `await openWithCart(page, '/cart');
      const summary = page.locator('.summary');
      await expect(summary.locator('.delivery')).toHaveText('Delivery: $5.00');
      await expect(summary.getByTestId(testIds.cartTotal)).toHaveText('$37.00');`,
    change: [['money.ts', '`$${amount.toFixed(2)}`', '`${amount.toFixed(2)} USD`']],
    repair: [
      ['spec', '$5.00', '5.00 USD'],
      ['spec', '$37.00', '37.00 USD'],
    ],
    plant: [['cart.tsx', '+ DELIVERY', '+ DELIVERY * lines.length']],
  },
  {
    id: 'ho-expected-message-builder',
    app: 'nursery',
    kind: 'expected',
    history: 'buried',
    files: {
      'libs/e2e-kit/src/lib/copy.ts': `export const copy = {
        thanks: 'Thanks for your order',
        reference: (id: string) => \`Your reference is \${id}\`,
      };`,
    },
    spec: `import { copy } from '@acme/e2e-kit';

      test('gives the order a reference', async ({ page }) => {
        await openWithCart(page, '/checkout');
        await placeOrder(page, 'Ines Duarte', 'ines@example.test');
        await expect(page.locator('h1')).toHaveText(copy.thanks);
        await expect(page.locator('p.reference')).toHaveText(copy.reference('GH-1002'));
      });`,
    given: [['libs/e2e-kit/src/index.ts', 'export *', "export * from './lib/copy';\n$&"]],
    change: [['checkout.tsx', 'Your reference is {reference}', 'Order number: {reference}']],
    repair: [['copy.ts', 'Your reference is', 'Order number:']],
    plant: [['checkout.tsx', '...fields, lines }', '...fields, lines: lines.slice(1) }']],
  },
  {
    id: 'ho-expected-capitals-in-array',
    app: 'desk',
    kind: 'expected',
    title: 'labels the figures',
    steps: `await page.goto('/reports');
      await expect(page.getByTestId('open-count')).toHaveText('2');
      const labels = await page.locator('#report dt').allTextContents();
      expect(labels).toEqual(['Open tickets', 'Hours logged']);`,
    change: [
      ['en.json', 'This week', 'This Week'],
      ['en.json', 'Open tickets', 'Open Tickets'],
      ['en.json', 'Hours logged', 'Hours Logged'],
      ['en.json', 'Your team', 'Your Team'],
    ],
    repair: [['spec', "'Open tickets', 'Hours logged'", "'Open Tickets', 'Hours Logged'"]],
    plant: [['Reports.vue', "t('reports.hours')", "t('reports.open')"]],
  },
  {
    id: 'ho-expected-api-message',
    app: 'nursery',
    kind: 'expected',
    history: 'committed',
    title: 'refuses an unknown coupon',
    steps: `await openWithCart(page, '/cart');
      const coupon = page.getByTestId(testIds.coupon);
      await coupon.getByRole('textbox').fill('WINTER');
      await coupon.getByRole('button').click();
      await expect(page.getByRole('alert')).toContainText('code is not valid');
      await expect(page.getByTestId(testIds.cartTotal)).toHaveText('$37.00');`,
    change: [['routes.mjs', 'That code is not valid', 'We do not recognise that code']],
    repair: [['spec', 'code is not valid', 'do not recognise that code']],
    plant: [['cart.tsx', "'/coupons'", "'/coupon'"]],
  },
  {
    id: 'ho-expected-class',
    app: 'desk',
    kind: 'expected',
    categories: ['ui_change', 'test_outdated'],
    greenRun: true,
    spec: `for (const [id, state] of [[1, 'open'], [3, 'closed']] as const) {
        test(\`colours the badge of ticket \${id}\`, async ({ page }) => {
          const ticket = new TicketPage(page);
          await ticket.open(id);
          await expect(ticket.state).toHaveClass(\`badge-\${state}\`);
        });
      }`,
    change: [['Ticket.vue', '`badge-${ticket.state}`', '`badge badge--${ticket.state}`']],
    repair: [['spec', '`badge-', '`badge badge--']],
    plant: [['Ticket.vue', 'badge--${ticket.state}', 'badge--open']],
  },
];
