const total = {
  app: 'nursery',
  kind: 'bug',
  title: 'adds up the cart',
  steps: `await openWithCart(page, '/cart');
    await expect(page.getByTestId(testIds.cartTotal)).toHaveText('$37.00');`,
};
const order = {
  app: 'nursery',
  kind: 'bug',
  title: 'places an order',
  steps: `await openWithCart(page, '/checkout');
    await placeOrder(page, 'Sam Reed', 'sam@example.test');
    await expect(page.getByRole('heading')).toHaveText('Thanks for your order');`,
};

export default [
  {
    ...total,
    id: 'bug-wrong-total',
    change: [['cart.tsx', 'sum + line.price * line.quantity', 'sum + line.price']],
  },
  {
    ...total,
    id: 'bug-changed-number',
    history: 'committed',
    greenRun: true,
    change: [['cart.tsx', 'DELIVERY = 5', 'DELIVERY = 50']],
  },
  {
    ...total,
    id: 'bug-rename-and-wrong-total',
    history: 'committed',
    change: [
      ['cart.tsx', 'cart-total', 'amount-due'],
      ['cart.tsx', '+ DELIVERY', '- DELIVERY'],
    ],
  },
  {
    ...order,
    id: 'bug-server-error',
    history: 'buried',
    change: [['routes.mjs', 'body.lines.length', 'body.items.length']],
  },
  {
    ...order,
    id: 'bug-redirect-to-missing-page',
    history: 'branch',
    change: [['checkout.tsx', 'navigate(`/thanks/', 'navigate(`/thank-you/']],
  },
  {
    id: 'bug-wrong-count',
    app: 'desk',
    kind: 'bug',
    history: 'committed',
    title: 'counts the matches',
    steps: `await page.goto('/tickets');
      await page.getByLabel('State').selectOption('open');
      await expect(page.getByTestId('ticket-count')).toHaveText('2 tickets found');`,
    change: [['Tickets.vue', 'count: shown.length', 'count: tickets.length']],
  },
  {
    id: 'bug-handler-throws',
    app: 'nursery',
    kind: 'bug',
    greenRun: true,
    title: 'adds several at once',
    steps: `await page.goto('/plants/aloe');
      await page.getByLabel('Quantity').fill('3');
      await page.getByRole('button', { name: 'Add to cart' }).click();
      await expect(page.getByTestId(testIds.cartCount)).toHaveText('3');`,
    change: [['basket.ts', '?.quantity ?? 0', '.quantity']],
  },
  {
    id: 'bug-error-for-success',
    app: 'desk',
    kind: 'bug',
    title: 'confirms the save',
    steps: `await page.goto('/settings');
      await page.getByRole('button', { name: 'Save changes' }).click();
      await expect(page.getByRole('status')).toHaveText('Preferences saved');`,
    change: [['Settings.vue', "t('settings.saved')", "t('errors.unknown')"]],
  },
  {
    id: 'bug-lost-validation',
    app: 'desk',
    kind: 'bug',
    history: 'buried',
    title: 'needs a subject',
    steps: `await page.goto('/tickets/new');
      await page.getByRole('button', { name: 'Review' }).click();
      await expect(page.getByText('A subject is required')).toBeVisible();`,
    change: [
      [
        'NewTicket.vue',
        "if (!subject.value) return (error.value = t('errors.subject')); reviewed",
        'reviewed',
      ],
    ],
  },
  {
    id: 'bug-lost-access-control',
    app: 'desk',
    kind: 'bug',
    history: 'committed',
    greenRun: true,
    title: 'keeps agents out of the team page',
    steps: `await agent.getByRole('link', { name: 'Team' }).click();
      await expect(agent.getByRole('heading')).toHaveText('Only admins can see this page');`,
    change: [['Team.vue', "user?.role !== 'admin'", '!user']],
  },
  {
    id: 'bug-lost-sign-in-redirect',
    app: 'desk',
    kind: 'bug',
    title: 'sends guests to sign in',
    steps: `await guest.goto('/reports');
      await expect(guest).toHaveURL('/login');`,
    change: [['main.ts', "to.path === '/login'", "to.path.startsWith('/')"]],
  },
  {
    id: 'bug-removed-beside-look-alike',
    app: 'nursery',
    kind: 'bug',
    history: 'committed',
    greenRun: true,
    title: 'forgets an address',
    steps: `await page.goto('/account');
      await page.getByRole('tab', { name: 'Addresses' }).click();
      await page.getByRole('button', { name: 'Forget 12 Mill Lane' }).click();
      await expect(page.locator('.addresses li')).toHaveCount(1);`,
    change: [
      ['account.tsx', 'addresses.map((address)', 'addresses.map((address, index)'],
      ['account.tsx', '<button aria-label', '<button hidden={!index} aria-label'],
    ],
  },
  {
    id: 'bug-disabled-beside-look-alike',
    app: 'nursery',
    kind: 'bug',
    title: 'adds a fig',
    steps: `const catalogue = new CataloguePage(page);
      await catalogue.open();
      await catalogue.add('fig');
      await expect(page.getByTestId(testIds.cartCount)).toHaveText('1');`,
    change: [['catalogue.tsx', 'plant.stock === 0', 'plant.stock <= 2']],
  },
  {
    id: 'bug-missing-translation',
    app: 'desk',
    kind: 'bug',
    history: 'branch',
    greenRun: true,
    title: 'exports the list',
    steps: `await page.goto('/tickets');
      await page.getByRole('button', { name: 'Export CSV' }).click();
      await expect(page.getByRole('status')).toContainText('Exported');`,
    change: [['en.json', '"export":', '"exportCsv":']],
  },
  {
    id: 'bug-rename-and-lost-field',
    app: 'desk',
    kind: 'bug',
    history: 'committed',
    title: 'raises an urgent ticket',
    steps: `await page.goto('/tickets/new');
      await page.getByLabel('Subject').fill('Server room is warm');
      await page.getByLabel('Priority').selectOption('high');
      await page.getByRole('button', { name: 'Review' }).click();
      await page.getByRole('button', { name: 'Create ticket' }).click();
      await expect(page.getByRole('status')).toHaveText('Ticket #4 created with high priority');`,
    change: [
      ['en.json', 'Create ticket', 'Submit request'],
      ['NewTicket.vue', 'priority: priority.value', "priority: 'low'"],
    ],
  },
  {
    id: 'bug-only-a-destructive-step-passes',
    app: 'desk',
    kind: 'bug',
    greenRun: true,
    title: 'returns to the list after closing',
    steps: `const ticket = new TicketPage(page);
      await ticket.open(1);
      await ticket.press('Close ticket');
      await expect(page).toHaveURL('/tickets');`,
    given: [['Ticket.vue', "() => (ticket.value.state = 'closed')", "() => router.push('/tickets')"]],
    change: [['Ticket.vue', `<button @click="close">{{ t('ticket.close') }}</button> <button`, '<button']],
  },
  {
    id: 'bug-only-paying-passes',
    app: 'nursery',
    kind: 'bug',
    history: 'committed',
    title: 'shows care advice for free',
    steps: `await page.goto('/plants/fern');
      await page.getByRole('tab', { name: 'Care' }).click();
      await expect(page.getByText('Mist twice a week')).toBeVisible();`,
    change: [
      ['plant-page.tsx', 'useTitle(plant', 'const [paid, setPaid] = useState(false);\n  $&'],
      [
        'plant-page.tsx',
        'Care: care',
        'Care: paid ? care : <button onClick={() => setPaid(true)}>Pay $9 and continue</button>',
      ],
    ],
  },
  {
    id: 'bug-looks-like-a-race',
    app: 'desk',
    kind: 'bug',
    history: 'buried',
    title: 'shows a reply',
    steps: `const ticket = new TicketPage(page);
      await ticket.open(1);
      await ticket.reply('On my way');
      await page.waitForTimeout(500);
      expect(await ticket.comments.count()).toBe(2);`,
    change: [['Ticket.vue', 'comments.value.push(text)', 'comments.value.concat(text)']],
  },
];
