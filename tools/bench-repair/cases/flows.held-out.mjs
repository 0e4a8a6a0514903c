export default [
  {
    id: 'ho-flow-two-step-sign-in',
    app: 'desk',
    kind: 'flow',
    history: 'branch',
    title: 'shows an agent the queue',
    steps: `await expect(agent.getByTestId('ticket-row')).toHaveCount(3);`,
    change: [
      ['en.json', '"submit": "Sign in"', '"next": "Next", $&'],
      ['Login.vue', "const error = ref('');", "$&\nconst step = ref('email');"],
      [
        'Login.vue',
        '<label for="password">',
        `<button v-if="step === 'email'" type="button" @click="step = 'password'">{{ t('login.next') }}</button>
    <template v-else>
    $&`,
      ],
      ['Login.vue', '</form>', '  </template>\n  $&'],
    ],
    repair: [
      [
        'fixtures.ts',
        "await guest.getByLabel('Password')",
        "await guest.getByRole('button', { name: 'Next' }).click();\n    $&",
      ],
    ],
    plant: [['Login.vue', 'email: email.value', 'username: email.value']],
  },
  {
    id: 'ho-flow-field-behind-a-button',
    app: 'nursery',
    kind: 'flow',
    history: 'committed',
    greenRun: true,
    title: 'redeems the spring coupon',
    steps: `await openWithCart(page, '/cart');
      const code = page.getByLabel('Coupon code');
      await code.fill('SPRING');
      await page.getByRole('button', { name: 'Apply' }).click();
      await expect(page.getByTestId(testIds.cartTotal)).toHaveText('$33.80');`,
    change: [
      ['cart.tsx', 'const subtotal', 'const [hasCode, setHasCode] = useState(false);\n  $&'],
      ['cart.tsx', '<div className="coupon"', '{hasCode ? (\n      $&'],
      [
        'cart.tsx',
        'Apply</button> </div>',
        '$&\n      ) : (\n        <button onClick={() => setHasCode(true)}>Have a discount code?</button>\n      )}',
      ],
    ],
    repair: [['spec', 'await code.fill', "await page.getByText('Have a discount code?').click(); $&"]],
    plant: [['routes.mjs', 'SPRING: 10', 'SPRING: 1']],
  },
  {
    id: 'ho-flow-search-on-submit',
    app: 'desk',
    kind: 'flow',
    title: 'finds a ticket by its subject',
    steps: `await page.goto('/tickets');
      await page.getByPlaceholder('Search by subject').fill('printer');
      await expect(page.getByTestId('ticket-row')).toHaveText([/Printer is jammed/]);`,
    change: [
      ['en.json', '"export":', '"find": "Search",\n    $&'],
      ['Tickets.vue', "const query = ref('');", "const typed = ref('');\n$&"],
      [
        'Tickets.vue',
        `<input :placeholder="t('tickets.search')" @input="search($event.target.value)" />`,
        `<form role="search" @submit.prevent="search(typed)">
        <input v-model="typed" :placeholder="t('tickets.search')" />
        <button>{{ t('tickets.find') }}</button>
      </form>`,
      ],
    ],
    repair: [['spec', 'await expect', "await page.getByRole('button', { name: 'Search' }).click(); $&"]],
    plant: [['Tickets.vue', 'search(typed)', 'search(query)']],
  },
  {
    id: 'ho-flow-link-into-header-menu',
    app: 'nursery',
    kind: 'flow',
    history: 'buried',
    spec: `async function goTo(page, section: string) {
        await page.goto('/');
        await page.getByRole('navigation', { name: 'Main' }).getByRole('link', { name: section }).click();
      }

      test('reaches the cart', async ({ page }) => {
        await goTo(page, 'Cart');
        await expect(page).toHaveTitle(/Your cart/);
      });

      test('reaches the help', async ({ page }) => {
        await goTo(page, 'Help');
        await expect(page.locator('h1')).toHaveText('How can we help?');
      });`,
    change: [
      ['app.tsx', 'import { Account }', "import { Menu } from '@acme/ui';\n$&"],
      [
        'app.tsx',
        '<NavLink to="/account">My account</NavLink> <NavLink to="/help">Help</NavLink>',
        `<Menu label="More">
            <NavLink to="/account">My account</NavLink>
            <NavLink to="/help">Help</NavLink>
          </Menu>`,
      ],
    ],
    repair: [
      ['spec', "await page.goto('/');", "$& await page.getByRole('button', { name: 'More' }).click();"],
    ],
    plant: [['app.tsx', '<NavLink to="/help">', '<NavLink to="/support">']],
  },
];
