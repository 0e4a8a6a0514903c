export default [
  {
    id: 'structure-css-list',
    app: 'nursery',
    kind: 'structure',
    history: 'committed',
    greenRun: true,
    title: 'sorts by price',
    steps: `const catalogue = new CataloguePage(page);
      await catalogue.open();
      await page.getByLabel('Sort by').selectOption('price');
      await expect(catalogue.names).toHaveText(['English ivy', 'Aloe vera', 'Boston fern', 'Fiddle-leaf fig']);`,
    change: [
      ['catalogue.tsx', '<ul', '<div'],
      ['catalogue.tsx', '</ul>', '</div>'],
      ['catalogue.tsx', '<li key', '<article key'],
      ['catalogue.tsx', '</li>', '</article>'],
    ],
    repair: [['pages.ts', 'ul.plants > li', '.plants > article']],
    plant: [['catalogue.tsx', 'a.price - b.price', 'b.price - a.price']],
  },
  {
    id: 'structure-xpath',
    app: 'desk',
    kind: 'structure',
    greenRun: true,
    title: 'counts the open tickets',
    steps: `await page.goto('/reports');
      const open = page.locator('//section[@id="report"]/dl/dd[1]');
      await expect(open).toHaveText('2');`,
    change: [
      ['Reports.vue', '<dl>', '<div class="card">\n    <dl>'],
      ['Reports.vue', '</dl>', '</dl>\n    </div>'],
    ],
    repair: [['spec', '/dl/', '/div/dl/']],
    plant: [['routes.mjs', 'open: open.length', 'open: tickets.length']],
  },
  {
    id: 'structure-test-id-moves-to-input',
    app: 'nursery',
    kind: 'structure',
    history: 'branch',
    title: 'applies a coupon',
    steps: `await openWithCart(page, '/cart');
      await page.getByTestId(testIds.coupon).locator('input').fill('SPRING');
      await page.click('text=Apply');
      await expect(page.getByTestId(testIds.cartTotal)).toHaveText('$33.80');`,
    change: [
      ['cart.tsx', 'className="coupon" data-testid="coupon"', 'className="coupon"'],
      ['cart.tsx', '<input aria-label', '<input data-testid="coupon" aria-label'],
    ],
    repair: [['spec', ".locator('input')", '']],
    plant: [['cart.tsx', 'setCode(event.target.value)', 'setCode(event.target.name)']],
  },
  {
    id: 'structure-frame',
    app: 'nursery',
    kind: 'structure',
    history: 'buried',
    title: 'checks a gift card',
    steps: `await page.goto('/help');
      const widget = page.frameLocator('section > iframe#gift-card');
      await widget.getByLabel('Card number').fill('4242');
      await widget.getByRole('button', { name: 'Check balance' }).click();
      await expect(widget.getByRole('status')).toHaveText('$25.00 left');`,
    change: [
      [
        'help.tsx',
        '<iframe id="gift-card" title="Gift card balance" src="/gift-card.html" />',
        '<aside id="gift-card">\n        <iframe title="Gift card balance" src="/gift-card.html" />\n      </aside>',
      ],
    ],
    repair: [['spec', 'section > iframe#gift-card', '#gift-card > iframe']],
    plant: [['gift-card.html', "=== '4242'", '=== 4242']],
  },
  {
    id: 'structure-shadow-dom',
    app: 'nursery',
    kind: 'structure',
    history: 'committed',
    spec: `test.beforeEach(async ({ page }) => {
        await page.goto('/plants/fern');
        await page.waitForSelector('stock-badge p.stock > b');
      });

      test('says how many are left', async ({ page }) => {
        await expect(page.locator('stock-badge p.stock > b')).toHaveText('4');
      });`,
    change: [['stock-badge.tsx', '<b>${count}</b>', '<strong>${count}</strong>']],
    repair: [['spec', 'stock > b', 'stock > strong']],
    plant: [['plant-page.tsx', 'count={plant.stock}', 'count={plant.price}']],
  },
  {
    id: 'structure-select-option',
    app: 'desk',
    kind: 'structure',
    title: 'filters by state',
    steps: `await page.goto('/tickets');
      await page.getByLabel('State').selectOption('closed');
      await expect(page.getByTestId('ticket-row')).toHaveText([/New starter laptop/]);`,
    change: [
      ['Tickets.vue', 'value="closed"', 'value="done"'],
      ['routes.mjs', "state: 'closed'", "state: 'done'"],
      ['Ticket.vue', "'closed'", "'done'"],
      ['en.json', '"closed":', '"done":'],
      ['Tickets.vue', 'state.closed', 'state.done'],
    ],
    repair: [['spec', "'closed'", "'done'"]],
    plant: [['Tickets.vue', 'ticket.state === state.value', 'ticket.state !== state.value']],
  },
];
