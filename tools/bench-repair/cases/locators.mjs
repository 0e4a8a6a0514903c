export default [
  {
    id: 'wording-in-method',
    app: 'nursery',
    kind: 'wording',
    history: 'committed',
    title: 'adds a plant to the cart',
    steps: `const catalogue = new CataloguePage(page);
      await catalogue.open();
      await catalogue.add('aloe');
      await expect(page.getByTestId(testIds.cartCount)).toHaveText('1');`,
    change: [['catalogue.tsx', 'Add to cart', 'Take it home']],
    repair: [['pages.ts', 'Add to cart', 'Take it home']],
    plant: [['catalogue.tsx', 'addPlant(plant)', 'addPlant(plant, 0)']],
  },
  {
    id: 'wording-in-fixture',
    app: 'desk',
    kind: 'wording',
    history: 'buried',
    spec: `test('starts on the tickets', async ({ agent }) => {
        await expect(agent.getByRole('heading')).toHaveText('All tickets');
      });

      test('signs out', async ({ agent }) => {
        await agent.getByRole('button', { name: 'Sign out' }).click();
        await expect(agent).toHaveURL('/login');
      });`,
    change: [
      ['en.json', '"Work email"', '"Company address"'],
      ['en.json', '"Sign in"', '"Continue"'],
    ],
    repair: [
      ['fixtures.ts', 'Work email', 'Company address'],
      ['fixtures.ts', 'Sign in', 'Continue'],
    ],
    plant: [['Login.vue', 'password: password.value', 'password: email.value']],
  },
  {
    id: 'wording-in-library',
    app: 'nursery',
    kind: 'wording',
    greenRun: true,
    title: 'gives a reference',
    steps: `await openWithCart(page, '/checkout');
      await placeOrder(page, 'Sam Reed', 'sam@example.test');
      await expect(page.locator('.reference')).toContainText('GH-1002');`,
    change: [['checkout.tsx', 'Full name', 'Who is it for?']],
    repair: [['e2e-kit.ts', 'Full name', 'Who is it for?']],
    plant: [['checkout.tsx', 'name="name"', 'name="recipient"']],
  },
  {
    id: 'wording-at-caller',
    app: 'desk',
    kind: 'wording',
    history: 'branch',
    title: 'closes a ticket',
    steps: `const ticket = new TicketPage(page);
      await ticket.open(1);
      await ticket.press('Close ticket');
      await expect(ticket.state).toHaveText('Closed');`,
    change: [['en.json', 'Close ticket', 'Mark as done']],
    repair: [['spec', 'Close ticket', 'Mark as done']],
    plant: [['Ticket.vue', "state = 'closed'", "state = 'open'"]],
  },
  {
    id: 'id-class-in-field',
    app: 'nursery',
    kind: 'id',
    history: 'buried',
    title: 'filters by light',
    steps: `const catalogue = new CataloguePage(page);
      await catalogue.open();
      await page.getByLabel('Likes shade').check();
      await expect(catalogue.cards).toHaveCount(2);`,
    change: [['catalogue.tsx', '"plant-card"', '"tile tile--plant"']],
    repair: [['pages.ts', '.plant-card', '.tile--plant']],
    plant: [['catalogue.tsx', "plant.light === 'shade'", 'plant.light']],
  },
  {
    id: 'id-custom-attribute-in-getter',
    app: 'desk',
    kind: 'id',
    history: 'committed',
    title: 'shows that a ticket is closed',
    steps: `const ticket = new TicketPage(page);
      await ticket.open(3);
      await expect(ticket.state).toHaveText('Closed');`,
    change: [['Ticket.vue', 'data-qa="ticket-state"', 'data-qa="status-pill"']],
    repair: [['ticket-page.ts', 'ticket-state', 'status-pill']],
    plant: [['Ticket.vue', 'state.${ticket.state}', 'state.open']],
  },
  {
    id: 'role-link-becomes-button',
    app: 'nursery',
    kind: 'role',
    title: 'goes to the checkout',
    steps: `await openWithCart(page, '/cart');
      const proceed = page.getByRole('link', { name: 'Go to checkout' });
      await proceed.click();
      await expect(page.getByRole('heading')).toHaveText('Checkout');`,
    change: [
      ['cart.tsx', '{ Link }', '{ useNavigate }'],
      ['cart.tsx', 'const lines = useLines();', '$&\n  const navigate = useNavigate();'],
      [
        'cart.tsx',
        '<Link to="/checkout">Go to checkout</Link>',
        "<button onClick={() => navigate('/checkout')}>Go to checkout</button>",
      ],
    ],
    repair: [['spec', "'link'", "'button'"]],
    plant: [['cart.tsx', "navigate('/checkout')", "navigate('/')"]],
  },
  {
    id: 'ambiguity-longer-name',
    app: 'nursery',
    kind: 'ambiguity',
    history: 'committed',
    title: 'saves the profile',
    steps: `await page.goto('/account');
      await page.getByLabel('Nickname').fill('Fern');
      await page.getByRole('button', { name: 'Save' }).click();
      await expect(page.getByRole('status')).toHaveText('Profile saved for Fern');`,
    change: [
      [
        'account.tsx',
        '<button onClick={save}>',
        "<button onClick={() => localStorage.setItem('draft', nickname)}>Save as draft</button>\n      $&",
      ],
    ],
    repair: [['spec', "name: 'Save'", '$&, exact: true']],
    plant: [['account.tsx', "'/profile', { nickname }", "'/profile', { nickname: 'Sam' }"]],
  },
  {
    id: 'ambiguity-same-link-in-footer',
    app: 'nursery',
    kind: 'ambiguity',
    greenRun: true,
    title: 'opens the account from the navigation',
    steps: `await page.goto('/cart');
      await page.getByRole('link', { name: 'My account' }).click();
      await expect(page.getByLabel('Nickname')).toHaveValue('Sam');`,
    change: [['app.tsx', '<footer>', '$&\n        <Link to="/account">My account</Link>']],
    repair: [['spec', "page.getByRole('link'", "page.getByRole('navigation').getByRole('link'"]],
    plant: [['app.tsx', '<NavLink to="/account">', '<NavLink to="/acount">']],
  },
  {
    id: 'ambiguity-label',
    app: 'desk',
    kind: 'ambiguity',
    history: 'buried',
    title: 'previews the signature',
    steps: `await page.goto('/settings');
      await page.getByLabel('Signature').fill('Cheers');
      await expect(page.getByTestId('preview')).toHaveText('Cheers');`,
    change: [
      ['en.json', '"signature": "Signature",', '$&\n    "mobile": "Signature on mobile",'],
      [
        'Settings.vue',
        '<label for="signature">',
        '<label for="mobile">{{ t(\'settings.mobile\') }}</label>\n    <input id="mobile" />\n    $&',
      ],
    ],
    repair: [['spec', "'Signature'", '$&, { exact: true }']],
    plant: [['Settings.vue', 'v-model="signature"', ':value="signature"']],
  },
];
