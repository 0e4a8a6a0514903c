import { slowRoute } from '../edits.mjs';

export default [
  {
    id: 'race-count-without-waiting',
    app: 'nursery',
    kind: 'race',
    title: 'lists every plant',
    steps: `await page.goto('/');
      const cards = await page.locator('.plant-card').count();
      expect(cards).toBe(4);`,
    given: [slowRoute('return plants;')],
    repair: [['spec', 'const cards', "await expect(page.locator('.plant-card')).toHaveCount(4); $&"]],
    plant: [['routes.mjs', 'return plants;', 'return plants.slice(1);']],
  },
  {
    id: 'race-text-without-waiting',
    app: 'desk',
    kind: 'race',
    title: 'adds up the hours',
    steps: `await page.goto('/reports');
      expect(await page.getByTestId('hours').textContent()).toBe('15 h');`,
    given: [slowRoute('const open =')],
    repair: [
      [
        'spec',
        "expect(await page.getByTestId('hours').textContent()).toBe",
        "await expect(page.getByTestId('hours')).toHaveText",
      ],
    ],
    plant: [['routes.mjs', 'hours: tickets.reduce', 'hours: open.reduce']],
  },
  {
    id: 'race-heading-still-loading',
    app: 'nursery',
    kind: 'race',
    title: 'opens a plant',
    steps: `await page.goto('/plants/aloe');
      const heading = page.locator('h1');
      expect(await heading.innerText()).toContain('Aloe');`,
    given: [slowRoute('return plants.find')],
    repair: [['spec', 'expect(await heading.innerText()).toContain', 'await expect(heading).toContainText']],
    plant: [['routes.mjs', 'plant.id === id', 'plant.id !== id']],
  },
  {
    id: 'race-visible-without-waiting',
    app: 'desk',
    kind: 'race',
    title: 'refuses a wrong password',
    steps: `await guest.goto('/login');
      await guest.getByLabel('Work email').fill('ada@desk.test');
      await guest.getByLabel('Password').fill('guess');
      await guest.getByRole('button', { name: 'Sign in' }).click();
      const refused = await guest.getByRole('alert').isVisible();
      expect(refused).toBeTruthy();`,
    given: [slowRoute('const user =')],
    repair: [['spec', 'const refused', "await guest.getByRole('alert').waitFor(); $&"]],
    plant: [['routes.mjs', " && body.password === 'letmein'", '']],
  },
  {
    id: 'race-short-sleep',
    app: 'nursery',
    kind: 'race',
    history: 'committed',
    greenRun: true,
    title: 'takes a coupon off the total',
    steps: `await openWithCart(page, '/cart');
      await page.getByLabel('Coupon code').fill('SPRING');
      await page.getByRole('button', { name: 'Apply' }).click();
      await page.waitForTimeout(350);
      expect(await page.getByTestId(testIds.cartTotal).textContent()).toEqual('$33.80');`,
    change: [slowRoute('return body.code', 1000)],
    repair: [
      [
        'spec',
        'await page.waitForTimeout(350);',
        "await expect(page.getByTestId(testIds.cartTotal)).toHaveText('$33.80');",
      ],
    ],
    plant: [['cart.tsx', 'percent / 100', 'percent / 1000']],
  },
  {
    id: 'race-short-sleep-in-helper',
    app: 'desk',
    kind: 'race',
    spec: `async function rowCount(page) {
        await page.waitForTimeout(100);
        return page.getByTestId('ticket-row').count();
      }

      test('shows the queue', async ({ page }) => {
        await page.goto('/tickets');
        expect(await rowCount(page)).toBeGreaterThan(2);
      });`,
    given: [slowRoute('return tickets;', 900)],
    repair: [
      ['spec', 'await page.waitForTimeout(100);', "await page.getByTestId('ticket-row').first().waitFor();"],
    ],
    plant: [['routes.mjs', 'return tickets;', 'return tickets.slice(0, 2);']],
  },
  {
    id: 'race-missing-await-on-expect',
    app: 'desk',
    kind: 'race',
    title: 'adds a reply',
    steps: `const ticket = new TicketPage(page);
      await ticket.open(1);
      await ticket.reply('On my way');
      expect(ticket.comments).toHaveCount(2);
      expect(await ticket.comments.last().textContent()).toBe('On my way');`,
    given: [slowRoute('return { text:')],
    repair: [['spec', 'expect(ticket.comments)', 'await $&']],
    plant: [['Ticket.vue', 'comments.value.push(text)', 'comments.value.unshift(text)']],
  },
  {
    id: 'race-missing-await-on-method',
    app: 'nursery',
    kind: 'race',
    title: 'shows the plants in order',
    steps: `const catalogue = new CataloguePage(page);
      await page.goto('/help');
      await page.getByRole('link', { name: 'Plants' }).click();
      catalogue.cards.first().waitFor();
      expect(await catalogue.names.allTextContents()).toEqual(['Boston fern', 'Aloe vera', 'Fiddle-leaf fig', 'English ivy']);`,
    given: [slowRoute('return plants;')],
    repair: [['spec', 'catalogue.cards.first()', 'await $&']],
    plant: [['catalogue.tsx', "order === 'price'", "order !== 'price'"]],
  },
  {
    id: 'race-debounce',
    app: 'nursery',
    kind: 'race',
    title: 'searches by name',
    steps: `const catalogue = new CataloguePage(page);
      await catalogue.open();
      await catalogue.search.fill('aloe');
      const names = await catalogue.names.allTextContents();
      expect(names).toEqual(['Aloe vera']);`,
    change: [
      ['catalogue.tsx', '{ useState }', '{ useRef, useState }'],
      [
        'catalogue.tsx',
        'const search = (text: string) => setQuery(text);',
        'const timer = useRef(0);\n  const search = (text: string) => {\n    clearTimeout(timer.current);\n    timer.current = window.setTimeout(() => setQuery(text), 600);\n  };',
      ],
    ],
    repair: [['spec', 'const names', 'await expect(catalogue.names).toHaveCount(1); $&']],
    plant: [['catalogue.tsx', 'plant.name.toLowerCase()', 'plant.name']],
  },
  {
    id: 'race-debounce-then-loop',
    app: 'desk',
    kind: 'race',
    history: 'buried',
    title: 'finds only matching tickets',
    steps: `await page.goto('/tickets');
      const rows = page.getByTestId('ticket-row');
      await expect(rows).toHaveCount(3);
      await page.getByPlaceholder('Search by subject').fill('vpn');
      for (const text of await rows.allInnerTexts()) expect(text).toContain('VPN');`,
    change: [
      [
        'Tickets.vue',
        'const search = (text: string) => (query.value = text);',
        'let timer: number;\nfunction search(text: string) {\n  clearTimeout(timer);\n  timer = window.setTimeout(() => (query.value = text), 600);\n}',
      ],
    ],
    repair: [['spec', 'for (const', 'await expect(rows).toHaveCount(1); $&']],
    plant: [['Tickets.vue', 'includes(query.value.toLowerCase())', 'includes(query.value.slice(-1))']],
  },
  {
    id: 'race-previous-page-mounted',
    app: 'desk',
    kind: 'race',
    history: 'committed',
    greenRun: true,
    title: 'opens a ticket from the list',
    steps: `await page.goto('/tickets');
      await page.getByRole('link', { name: 'Printer is jammed' }).click();
      await page.waitForURL('**/tickets/1');
      await expect(page.getByText('Open', { exact: true })).toBeVisible();`,
    change: [
      [
        'App.vue',
        '<RouterView />',
        '<RouterView v-slot="{ Component }">\n      <Transition name="fade" :duration="700">\n        <component :is="Component" />\n      </Transition>\n    </RouterView>',
      ],
    ],
    repair: [['spec', 'await expect(', "await page.getByRole('table').waitFor({ state: 'detached' }); $&"]],
    plant: [['routes.mjs', 'ticket.id === Number(id)', 'ticket.id === 3']],
  },
  {
    id: 'race-url-read-early',
    app: 'nursery',
    kind: 'race',
    title: 'lands on the confirmation',
    steps: `await openWithCart(page, '/checkout');
      await placeOrder(page, 'Sam Reed', 'sam@example.test');
      expect(page.url()).toContain('/thanks/');`,
    given: [slowRoute('return { reference')],
    repair: [['spec', 'expect(page.url())', "await page.waitForURL('**/thanks/*'); $&"]],
    plant: [['checkout.tsx', 'navigate(`/thanks/${reference}`)', "navigate('/')"]],
  },
  {
    id: 'race-read-in-page-object',
    app: 'desk',
    kind: 'race',
    files: {
      'apps/desk-e2e/src/team-page.ts': `import type { Page } from '@playwright/test';

      export class TeamPage {
        constructor(private readonly page: Page) {}

        async memberNames() {
          return this.page.locator('.members .name').allTextContents();
        }
      }`,
    },
    spec: `import { TeamPage } from './team-page';

      test('lists the team', async ({ page }) => {
        await page.goto('/team');
        expect(await new TeamPage(page).memberNames()).toEqual(['Ada', 'Bo']);
      });`,
    given: [slowRoute('return users;')],
    repair: [['spec', 'expect(await', "await page.locator('.members .name').first().waitFor(); $&"]],
    plant: [['Team.vue', 'unshift(...all)', 'unshift(all[0])']],
  },
  {
    id: 'race-attribute-read-early',
    app: 'desk',
    kind: 'race',
    history: 'branch',
    title: 'closes a ticket',
    steps: `const ticket = new TicketPage(page);
      await ticket.open(2);
      await ticket.press('Close ticket');
      expect(await ticket.state.getAttribute('class')).toBe('badge-closed');`,
    change: [
      [
        'routes.mjs',
        "'GET /report':",
        "'POST /closures': async () => {\n    await new Promise((resolve) => setTimeout(resolve, 700));\n    return {};\n  },\n  $&",
      ],
      [
        'Ticket.vue',
        "const close = () => (ticket.value.state = 'closed');",
        "\nasync function close() {\n  await api('/closures', { id: ticket.value.id });\n  ticket.value.state = 'closed';\n}",
      ],
    ],
    repair: [
      [
        'spec',
        "expect(await ticket.state.getAttribute('class')).toBe",
        'await expect(ticket.state).toHaveClass',
      ],
    ],
    plant: [['Ticket.vue', "ticket.value.state = 'closed'", "ticket.value.status = 'closed'"]],
  },
];
