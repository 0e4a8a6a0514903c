export default [
  {
    id: 'flow-new-confirmation',
    app: 'nursery',
    kind: 'flow',
    history: 'committed',
    title: 'empties the cart',
    steps: `await openWithCart(page, '/cart');
      await page.getByRole('button', { name: 'Empty cart' }).click();
      await expect(page.getByText('Your cart is empty')).toBeVisible();`,
    change: [
      ['cart.tsx', '{ money }', '{ Dialog, money }'],
      ['cart.tsx', 'const subtotal', 'const [asking, setAsking] = useState(false);\n  $&'],
      [
        'cart.tsx',
        '<button onClick={() => setLines([])}>Empty cart</button>',
        `<button onClick={() => setAsking(true)}>Empty cart</button>
      {asking && (
        <Dialog title="Empty your cart?">
          <button onClick={() => setAsking(false)}>Keep my plants</button>
          <button onClick={() => setLines([])}>Yes, empty it</button>
        </Dialog>
      )}`,
      ],
    ],
    repair: [['spec', 'await expect', "await page.getByText('Yes, empty it').click(); $&"]],
    plant: [['cart.tsx', 'setLines([])', 'setLines(lines.slice(1))']],
  },
  {
    id: 'flow-into-menu',
    app: 'desk',
    kind: 'flow',
    greenRun: true,
    title: 'exports the list',
    steps: `await page.goto('/tickets');
      await expect(page.getByTestId('ticket-row')).toHaveCount(3);
      await page.getByRole('button', { name: 'Export CSV' }).click();
      await expect(page.getByRole('status')).toHaveText('Exported 3 rows');`,
    change: [
      ['en.json', '"export": "Export CSV",', '"more": "More actions",\n    $&'],
      ['Tickets.vue', "const query = ref('');", '$&\nconst menuOpen = ref(false);'],
      [
        'Tickets.vue',
        `<button @click="exportRows">{{ t('tickets.export') }}</button>`,
        `<button aria-haspopup="menu" :aria-expanded="menuOpen" @click="menuOpen = !menuOpen">
        {{ t('tickets.more') }}
      </button>
      <div v-if="menuOpen" role="menu">
        <button role="menuitem" @click="exportRows">{{ t('tickets.export') }}</button>
      </div>`,
      ],
    ],
    repair: [
      [
        'spec',
        "await page.getByRole('button'",
        "await page.getByText('More actions').click(); await page.getByRole('menuitem'",
      ],
    ],
    plant: [['Tickets.vue', '@click="exportRows"', '@click="menuOpen = false"']],
  },
  {
    id: 'flow-into-tab',
    app: 'nursery',
    kind: 'flow',
    history: 'branch',
    title: 'joins the newsletter',
    steps: `await page.goto('/account');
      await page.getByRole('button', { name: 'Join the newsletter' }).click();
      await expect(page.getByRole('status')).toHaveText('You are subscribed');`,
    change: [
      ['account.tsx', '</button> {newsletter}', '</button>'],
      ['account.tsx', 'Addresses: book', '$&, Emails: newsletter'],
    ],
    repair: [
      [
        'spec',
        "await page.getByRole('button'",
        "await page.getByRole('tab', { name: 'Emails' }).click(); $&",
      ],
    ],
    plant: [['account.tsx', "onClick={() => setNotice('You", "onDoubleClick={() => setNotice('You"]],
  },
  {
    id: 'flow-into-disclosure',
    app: 'desk',
    kind: 'flow',
    history: 'buried',
    title: 'turns on the digest',
    steps: `await page.goto('/settings');
      await page.check('#digest');
      await expect(page.getByTestId('preview')).toContainText('digest on');`,
    change: [
      ['en.json', '"digest":', '"advanced": "Advanced",\n    $&'],
      [
        'Settings.vue',
        '<label for="digest">',
        "<details>\n    <summary>{{ t('settings.advanced') }}</summary>\n    $&",
      ],
      ['Settings.vue', 'type="checkbox" />', '$&\n    </details>'],
    ],
    repair: [['spec', 'await page.check', "await page.getByText('Advanced').click(); $&"]],
    plant: [['Settings.vue', 'v-model="digest"', '']],
  },
  {
    id: 'flow-first-visit-overlay',
    app: 'nursery',
    kind: 'flow',
    history: 'committed',
    spec: `test.beforeEach(async ({ page }) => {
        await page.goto('/plants/fig');
      });

      test('adds to the cart', async ({ page }) => {
        await page.getByRole('button', { name: 'Add to cart' }).click();
        await expect(page.getByTestId(testIds.cartCount)).toHaveText('1');
      });

      test('explains the care', async ({ page }) => {
        await page.getByRole('tab', { name: 'Care' }).click();
        await expect(page.getByRole('tabpanel')).toHaveText('Turn it every week');
      });`,
    change: [
      [
        'app.tsx',
        'import { Account }',
        "import { useState } from 'react';\nimport { Dialog } from '@acme/ui';\n$&",
      ],
      ['app.tsx', 'const count', 'const [welcomed, setWelcomed] = useState(false);\n  $&'],
      [
        'app.tsx',
        '</footer>',
        `$&
      {!welcomed && (
        <Dialog title="We now deliver on Sundays">
          <button onClick={() => setWelcomed(true)}>Got it</button>
        </Dialog>
      )}`,
      ],
    ],
    repair: [['spec', "'/plants/fig');", "$& await page.getByText('Got it').click();"]],
    plant: [['plant-page.tsx', 'addPlant(plant, amount)', 'addPlant(plant, amount - 1)']],
  },
  {
    id: 'flow-step-gone',
    app: 'desk',
    kind: 'flow',
    history: 'committed',
    greenRun: true,
    title: 'raises a ticket',
    steps: `await page.goto('/tickets/new');
      await page.getByLabel('Subject').fill('Screen flickers');
      await page.getByRole('button', { name: 'Review' }).click();
      await page.getByRole('button', { name: 'Create ticket' }).click();
      await expect(page.getByRole('status')).toHaveText('Ticket #4 created with low priority');`,
    change: [
      ['en.json', '"review": "Review", "submit"', '"submit"'],
      ['NewTicket.vue', 'const reviewed = ref(false); const', 'const'],
      ['NewTicket.vue', 'function review() {', 'async function create() {'],
      ['NewTicket.vue', 'reviewed.value = true; } async function create() { try', 'try'],
      [
        'NewTicket.vue',
        `<button v-if="!reviewed" @click="review">{{ t('form.review') }}</button> <button v-else`,
        '<button',
      ],
    ],
    repair: [['spec', "await page.getByRole('button', { name: 'Review' }).click();", '']],
    plant: [['NewTicket.vue', "api('/tickets'", "api('/ticket'"]],
  },
];
