import { slowRoute } from '../edits.mjs';

export default [
  {
    id: 'ho-race-field-filled-from-api',
    app: 'nursery',
    kind: 'race',
    history: 'committed',
    title: 'shows the current nickname',
    steps: `await page.goto('/account');
      const nickname = await page.locator('#nickname').inputValue();
      expect(nickname, 'the form starts with the saved profile').toBe('Sam');`,
    change: [
      [
        'routes.mjs',
        "'PUT /profile':",
        "'GET /profile': async () => {\n    return { nickname: 'Sam' };\n  },\n  $&",
      ],
      slowRoute('return { nickname'),
      ['account.tsx', '{ useState }', '{ useEffect, useState }'],
      ['account.tsx', "useState('Sam')", "useState('')"],
      [
        'account.tsx',
        'async function save',
        "useEffect(() => {\n    call('GET', '/profile').then((profile) => setNickname(profile.nickname));\n  }, []);\n\n  $&",
      ],
    ],
    repair: [['spec', 'const nickname', "await expect(page.locator('#nickname')).toHaveValue('Sam'); $&"]],
    plant: [['routes.mjs', "{ nickname: 'Sam' }", "{ nickname: '' }"]],
  },
  {
    id: 'ho-race-leaves-before-signed-in',
    app: 'desk',
    kind: 'race',
    files: {
      'apps/desk-e2e/src/support/auth.ts': `import type { Page } from '@playwright/test';

      export async function signIn(page: Page, email: string) {
        await page.goto('/login');
        await page.fill('#email', email);
        await page.fill('#password', 'letmein');
        await page.click('.btn-login');
      }`,
    },
    spec: `import { signIn } from './support/auth';

      test('lets an admin manage the team', async ({ guest }) => {
        await signIn(guest, 'ada@desk.test');
        await guest.goto('/team');
        await expect(guest.getByRole('button', { name: 'Invite' })).toBeVisible();
      });`,
    given: [slowRoute('const user =', 800)],
    repair: [['auth.ts', "click('.btn-login');", "$& await page.waitForURL('**/tickets');"]],
    plant: [['routes.mjs', "role: 'admin'", "role: 'Admin'"]],
  },
  {
    id: 'ho-race-acts-before-data',
    app: 'desk',
    kind: 'race',
    history: 'buried',
    greenRun: true,
    title: 'exports the open tickets',
    steps: `await page.goto('/tickets');
      await page.waitForTimeout(400);
      await page.getByLabel('State').selectOption('open');
      await page.getByText('Export CSV').click();
      await expect(page.getByRole('status')).toHaveText('Exported 2 rows');`,
    change: [slowRoute('return tickets;', 1400)],
    repair: [['spec', 'page.waitForTimeout(400)', "page.getByTestId('ticket-row').first().waitFor()"]],
    plant: [['Tickets.vue', 'count: shown.value.length', 'count: tickets.value.length']],
  },
  {
    id: 'ho-race-step-not-awaited',
    app: 'nursery',
    kind: 'race',
    title: 'carries a plant to the cart',
    steps: `const catalogue = new CataloguePage(page);
      await page.goto('/');
      catalogue.add('fig');
      await page.getByRole('link', { name: 'Cart' }).click();
      await expect(page.locator('tbody tr')).toContainText(['Fiddle-leaf fig']);`,
    given: [slowRoute('return plants;', 900)],
    repair: [['spec', 'catalogue.add', 'await $&']],
    plant: [['catalogue.tsx', 'addPlant(plant)', 'addPlant(shown[0])']],
  },
  {
    id: 'ho-race-listens-too-late',
    app: 'nursery',
    kind: 'race',
    history: 'branch',
    title: 'stores a new nickname',
    steps: `await page.goto('/account');
      await page.getByLabel('Nickname').fill('Moss');
      await page.getByRole('button', { name: 'Save' }).click();
      await expect(page.getByRole('status')).toHaveText('Profile saved for Moss');
      const response = await page.waitForResponse('**/api/profile');
      expect(response.request().postDataJSON()).toEqual({ nickname: 'Moss' });`,
    given: [
      slowRoute('return body;'),
      [
        'account.tsx',
        "const profile = await call('PUT', '/profile', { nickname }); setNotice(`Profile saved for ${profile.nickname}`);",
        "setNotice(`Profile saved for ${nickname}`);\n    await call('PUT', '/profile', { nickname });",
      ],
    ],
    change: [
      [
        'account.tsx',
        "setNotice(`Profile saved for ${nickname}`); await call('PUT', '/profile', { nickname });",
        "await call('PUT', '/profile', { nickname });\n    setNotice(`Profile saved for ${nickname}`);",
      ],
    ],
    repair: [
      ['spec', "await page.waitForResponse('**/api/profile')", 'await saving'],
      ['spec', "await page.getByRole('button'", "const saving = page.waitForResponse('**/api/profile'); $&"],
    ],
    plant: [['account.tsx', "'/profile', { nickname }", "'/profile', { name: nickname }"]],
  },
  {
    id: 'ho-race-dismisses-only-if-visible',
    app: 'desk',
    kind: 'race',
    history: 'committed',
    greenRun: true,
    spec: `test.beforeEach(async ({ page }) => {
        await page.goto('/tickets');
        await page.getByRole('heading', { name: 'All tickets' }).waitFor();
        const skipTour = page.getByRole('button', { name: 'Skip tour' });
        if (await skipTour.isVisible()) await skipTour.click();
      });

      test('opens a ticket', async ({ page }) => {
        await page.getByRole('link', { name: 'VPN drops at noon' }).click();
        await expect(page.locator('article h1')).toHaveText('VPN drops at noon');
      });`,
    given: [
      slowRoute('return tickets;'),
      ['en.json', '"export":', '"tour": "Take a tour of your queue",\n    "skipTour": "Skip tour",\n    $&'],
      ['Tickets.vue', "const query = ref('');", '$&\nconst touring = ref(true);'],
      [
        'Tickets.vue',
        '</table>',
        `$&
    <div v-if="touring" class="overlay" role="dialog" :aria-label="t('tickets.tour')">
      <button @click="touring = false">{{ t('tickets.skipTour') }}</button>
    </div>`,
      ],
    ],
    change: [['Tickets.vue', 'v-if="touring"', 'v-if="touring && tickets.length > 0"']],
    repair: [['spec', 'if (await skipTour.isVisible())', '']],
    plant: [['Tickets.vue', '/tickets/${ticket.id}', '/tickets/${ticket.id - 1}']],
  },
  {
    id: 'ho-race-parsed-number',
    app: 'nursery',
    kind: 'race',
    files: {
      'apps/nursery-e2e/src/cart-page.ts': `import type { Page } from '@playwright/test';

      export class CartPage {
        constructor(private readonly page: Page) {}

        async redeem(code: string) {
          await this.page.locator('.coupon input').fill(code);
          await this.page.locator('.coupon button').click();
        }

        async total() {
          const text = await this.page.getByTestId('cart-total').innerText();
          return parseFloat(text.replace('$', ''));
        }
      }`,
    },
    spec: `import { CartPage } from './cart-page';

      test('gives ten percent off the plants', async ({ page }) => {
        const cart = new CartPage(page);
        await openWithCart(page, '/cart');
        await cart.redeem('SPRING');
        expect(await cart.total()).toBeCloseTo(33.8);
      });`,
    given: [slowRoute('return body.code')],
    repair: [['spec', 'expect(await cart.total())', 'await expect.poll(() => cart.total())']],
    plant: [
      [
        'cart.tsx',
        'subtotal * (1 - percent / 100) + DELIVERY',
        '(subtotal + DELIVERY) * (1 - percent / 100)',
      ],
    ],
  },
  {
    id: 'ho-race-enabled-read-early',
    app: 'portal',
    kind: 'race',
    title: 'is ready to publish the draft',
    steps: `await page.goto('/notes');
      await page.waitForSelector('#notes_ifr');
      expect(await page.locator('#publish').isDisabled()).toBe(false);`,
    given: [
      [
        'routes.mjs',
        "'POST /pickups':",
        "'GET /rights': async () => {\n    return { canPublish: true };\n  },\n  $&",
      ],
      slowRoute('return { canPublish', 600),
      [
        'notes.js',
        'publish.disabled = false;',
        "const rights = await (await fetch('/api/rights')).json();\n  publish.disabled = !rights.canPublish;",
      ],
    ],
    repair: [
      [
        'spec',
        "expect(await page.locator('#publish').isDisabled()).toBe(false)",
        "await expect(page.locator('#publish')).toBeEnabled({ timeout: 2500 })",
      ],
    ],
    plant: [['notes.js', 'rights.canPublish', 'rights.publish']],
  },
];
