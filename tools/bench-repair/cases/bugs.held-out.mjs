const bugs = [
  {
    id: 'ho-bug-rounded-total',
    app: 'nursery',
    history: 'committed',
    greenRun: true,
    title: 'charges the discounted total',
    steps: `await openWithCart(page, '/cart');
      await page.getByLabel('Coupon code').fill('SPRING');
      await page.getByRole('button', { name: 'Apply' }).click();
      await expect(page.locator('.summary strong')).toHaveText('Total: $33.80');`,
    given: [['cart.tsx', '>{money(total)}', '>Total: {money(total)}']],
    change: [
      ['cart.tsx', 'Total: {', 'To pay: {'],
      ['cart.tsx', 'subtotal * (1 - percent / 100)', 'Math.round($&)'],
    ],
  },
  {
    id: 'ho-bug-placeholder-not-filled',
    app: 'desk',
    history: 'branch',
    title: 'says who is signed in',
    steps: `await page.goto('/tickets');
      await expect(page.getByTestId('greeting')).toHaveText('Signed in as Ada');`,
    change: [['en.json', 'Signed in as {name}', 'Logged in as {user}']],
  },
  {
    id: 'ho-bug-language-falls-back',
    app: 'desk',
    history: 'committed',
    greenRun: true,
    title: 'translates the navigation',
    steps: `await page.goto('/settings');
      await page.locator('#language').selectOption('de');
      await page.getByRole('link', { name: 'Berichte' }).click();
      await expect(page).toHaveURL('/reports');`,
    given: [['i18n.ts', '?? key', '?? catalogues.en[group]?.[name] ?? key']],
    change: [
      ['en.json', '"reports": "Reports"', '"insights": "Insights"'],
      ['App.vue', 'nav.reports', 'nav.insights'],
    ],
  },
  {
    id: 'ho-bug-messages-swapped',
    app: 'nursery',
    history: 'buried',
    title: 'asks for a name',
    steps: `await openWithCart(page, '/checkout');
      await placeOrder(page, '', 'ines@example.test');
      await expect(page.getByRole('alert')).toHaveText('Enter your name');`,
    change: [
      [
        'checkout.tsx',
        'export function Checkout',
        "const MESSAGES = { name: 'Please enter your name', email: 'Please enter a valid email address' };\n\n$&",
      ],
      ['checkout.tsx', "setError('Enter your name')", 'setError(MESSAGES.email)'],
      ['checkout.tsx', "setError('Enter a valid email address')", 'setError(MESSAGES.email)'],
    ],
  },
  {
    id: 'ho-bug-server-error-behind-wait',
    app: 'desk',
    title: 'reports the open tickets',
    steps: `await page.goto('/reports');
      await page.waitForLoadState('networkidle');
      expect(await page.getByTestId('open-count').textContent()).toBe('2');`,
    change: [
      [
        'routes.mjs',
        'open: open.length,',
        '$& overdue: open.filter((ticket) => ticket.sla.breached).length,',
      ],
    ],
  },
  {
    id: 'ho-bug-control-lost-for-agents',
    app: 'desk',
    history: 'buried',
    greenRun: true,
    title: 'lets an agent reply',
    steps: `const ticket = new TicketPage(agent);
      await ticket.open(2);
      await ticket.reply('Restart the router');
      await expect(ticket.comments.last()).toContainText('Restart the router');`,
    given: [
      ['en.json', '"send": "Send reply"', '"note": "Send note",\n    $&'],
      [
        'Ticket.vue',
        '</article>',
        `  <button :disabled="!draft" @click="comments.push(\`Internal: \${draft}\`)">{{ t('ticket.note') }}</button>\n  $&`,
      ],
    ],
    change: [
      ['Ticket.vue', '{ api, toast }', '{ api, toast, user }'],
      ['Ticket.vue', 'const draft', "const isStaff = ['admin', 'agents'].includes(user.value.role);\n$&"],
      [
        'Ticket.vue',
        '<button :disabled="!draft" @click="send">',
        '<button v-if="isStaff" :disabled="!draft" @click="send">',
      ],
    ],
  },
  {
    id: 'ho-bug-rendered-twice',
    app: 'desk',
    history: 'committed',
    title: 'lists an invited colleague',
    steps: `await page.goto('/team');
      await page.getByLabel("Colleague's email").fill('cy@desk.test');
      await page.getByRole('button', { name: 'Invite' }).click();
      await expect(page.getByText('cy@desk.test')).toBeVisible();`,
    change: [
      ['Team.vue', '<input v-model="email"', '<form @submit.prevent="invite">\n    $&'],
      ['Team.vue', '</section>', '  </form>\n  $&'],
    ],
  },
  {
    id: 'ho-bug-dialog-is-an-error',
    app: 'nursery',
    title: 'shows the care advice',
    steps: `await page.goto('/plants/aloe');
      await page.waitForLoadState('networkidle');
      await page.getByRole('tab', { name: 'Care' }).click();
      await expect(page.getByRole('tabpanel')).toHaveText('Water once a month');`,
    given: [
      [
        'routes.mjs',
        "'POST /coupons':",
        "'GET /reviews/:id': async () => {\n    return { stars: 4 };\n  },\n  $&",
      ],
      ['plant-page.tsx', '{ useState }', '{ useEffect, useState }'],
      ['plant-page.tsx', '{ money,', '{ Dialog, money,'],
      ['plant-page.tsx', '{ useData,', '{ call, useData,'],
      [
        'plant-page.tsx',
        'useTitle(plant',
        `const [stars, setStars] = useState(0);
  const [failed, setFailed] = useState(false);
  useEffect(() => {
    if (plant) call('GET', \`/reviews/\${plant.id}\`).then((reviews) => setStars(reviews.stars), () => setFailed(true));
  }, [plant]);
  $&`,
      ],
      [
        'plant-page.tsx',
        '</article>',
        `  <p>{'★'.repeat(stars)}</p>
      {failed && (
        <Dialog title="Reviews are taking a break">
          <button onClick={() => setFailed(false)}>OK</button>
        </Dialog>
      )}
    $&`,
      ],
    ],
    change: [['routes.mjs', 'GET /reviews/', 'GET /ratings/']],
  },
  {
    id: 'ho-bug-handler-throws-after-rename',
    app: 'nursery',
    history: 'branch',
    title: 'checks a gift card',
    steps: `await page.goto('/help');
      const widget = page.frameLocator('#gift-card');
      await widget.locator('#card').fill('4242');
      await widget.locator('#check').click();
      await expect(widget.locator('output')).toHaveText('$25.00 left');`,
    change: [['gift-card.html', 'id="card"', 'id="card-number"']],
  },
  {
    id: 'ho-bug-order-reversed',
    app: 'nursery',
    history: 'committed',
    title: 'puts the cheapest plant first',
    steps: `const catalogue = new CataloguePage(page);
      await catalogue.open();
      await page.getByLabel('Sort by').selectOption('price');
      await expect(catalogue.names.first()).toHaveText('English ivy');`,
    change: [
      [
        'catalogue.tsx',
        "if (order === 'price') shown.sort((a, b) => a.price - b.price);",
        "if (order !== 'featured') shown.sort((a, b) => String(a[order]).localeCompare(String(b[order])));",
      ],
      ['catalogue.tsx', '</select>', '  <option value="name">A to Z</option>\n      $&'],
    ],
  },
  {
    id: 'ho-bug-key-no-longer-checked',
    app: 'portal',
    greenRun: true,
    title: 'refuses a pickup without a key',
    steps: `await page.goto('/reference');
      await page.getByText('Book a pickup').click();
      await page.getByRole('button', { name: 'Try it out' }).click();
      await page.getByRole('button', { name: 'Execute' }).click();
      await expect(page.locator('.live-responses-table .microlight').first()).toContainText('Unknown key');`,
    change: [
      [
        'routes.mjs',
        "headers['x-key'] === 'demo'",
        "['demo', process.env.PARTNER_KEY].includes(headers['x-key'])",
      ],
    ],
  },
];

export default bugs.map((bug) => ({ ...bug, kind: 'bug' }));
