import { upgrade } from '../edits.mjs';

export default [
  {
    id: 'ho-wording-placeholder-in-field',
    app: 'nursery',
    kind: 'wording',
    history: 'buried',
    spec: `test.describe('search', () => {
        let catalogue: CataloguePage;

        test.beforeEach(async ({ page }) => {
          catalogue = new CataloguePage(page);
          await catalogue.open();
        });

        test('ignores case', async () => {
          await catalogue.search.fill('IVY');
          await expect(catalogue.names).toHaveText(['English ivy']);
        });

        test('says when nothing matches', async ({ page }) => {
          await catalogue.search.fill('cactus');
          await expect(page.locator('.empty')).toBeVisible();
        });
      });`,
    change: [
      ['catalogue.tsx', 'placeholder="Search plants"', 'aria-label="Search" placeholder="Try fern or aloe…"'],
      ['catalogue.tsx', 'Cheapest first', 'Price, low to high'],
    ],
    repair: [['pages.ts', 'Search plants', 'Try fern or aloe']],
    plant: [['catalogue.tsx', 'query.toLowerCase()', 'query']],
  },
  {
    id: 'ho-wording-name-in-template',
    app: 'desk',
    kind: 'wording',
    history: 'committed',
    greenRun: true,
    spec: `const removeButton = (page, name: string) => page.getByRole('button', { name: \`Remove \${name}\` });

      test('takes a colleague off the team', async ({ page }) => {
        await page.goto('/team');
        await removeButton(page, 'Bo').click();
        await expect(page.locator('.members .name')).toHaveText(['Ada']);
      });`,
    change: [['en.json', 'Remove {name}', 'Revoke access for {name}']],
    repair: [['spec', '`Remove ', '`Revoke access for ']],
    plant: [['Team.vue', 'member.name !== name', 'member.name === name']],
  },
  {
    id: 'ho-wording-regex-and-text-selector',
    app: 'desk',
    kind: 'wording',
    history: 'branch',
    title: 'raises a ticket from the list',
    steps: `await page.goto('/tickets');
      await page.getByRole('link', { name: /new ticket/i }).click();
      await page.fill('#subject', 'Badge reader is down');
      await page.locator('button:has-text("Review")').click();
      await page.locator('button:has-text("Create ticket")').click();
      await expect(page.getByRole('status')).toContainText('#4 created');`,
    change: [
      ['en.json', 'New ticket', 'New request'],
      ['en.json', 'Raise a ticket', 'Raise a request'],
      ['en.json', 'Create ticket', 'Create request'],
      ['en.json', 'Ticket #{id}', 'Request #{id}'],
      ['en.json', 'All tickets', 'All requests'],
    ],
    repair: [
      ['spec', 'new ticket', 'new request'],
      ['spec', 'Create ticket', 'Create request'],
    ],
    plant: [['NewTicket.vue', "api('/tickets'", "api('/requests'"]],
  },
  {
    id: 'ho-wording-editor-label-drift',
    app: 'portal',
    kind: 'wording',
    history: 'committed',
    greenRun: true,
    spec: `const EDITOR_LABEL = 'Rich Text Area. Press ALT-0 for help.';

      test('publishes what was typed', async ({ page }) => {
        await openNotes(page);
        await page.frameLocator('#notes_ifr').getByLabel(EDITOR_LABEL).fill('Lockers open on Sunday');
        await expect(await publish(page)).toHaveText('Lockers open on Sunday');
      });`,
    change: upgrade('tinymce'),
    repair: [['spec', '. Press ALT-0 for help.', '']],
    plant: [['notes.js', 'editor.getContent()', 'editor.startContent']],
  },
  {
    id: 'ho-structure-wrapper-drift',
    app: 'portal',
    kind: 'structure',
    history: 'branch',
    greenRun: true,
    title: 'summarises each operation',
    steps: `const summaries = page.locator('.opblock-summary-control > .opblock-summary-description');
      await page.goto('/reference');
      await page.waitForSelector('.opblock');
      await expect(summaries).toHaveText(['Track a parcel', 'Book a pickup']);`,
    change: upgrade('swagger-ui-dist'),
    repair: [['spec', 'control > ', 'control ']],
    plant: [['openapi.json', '"summary": "Book a pickup",', '']],
  },
  {
    id: 'ho-structure-column-added',
    app: 'desk',
    kind: 'structure',
    title: 'lists the closed ticket',
    steps: `await page.goto('/tickets');
      const row = page.getByTestId('ticket-row').filter({ hasText: 'New starter laptop' });
      const state = row.locator('td').nth(1);
      await expect(state).toHaveText('Closed');`,
    change: [
      ['Tickets.vue', 'data-qa="ticket-row">', '$&\n          <td class="number">#{{ ticket.id }}</td>'],
    ],
    repair: [['spec', 'nth(1)', 'nth(2)']],
    plant: [['Tickets.vue', 'state.${ticket.state}', 'state.${state}']],
  },
  {
    id: 'ho-ambiguity-related-plants',
    app: 'nursery',
    kind: 'ambiguity',
    history: 'committed',
    title: 'adds two ferns',
    steps: `const addToCart = page.getByRole('button', { name: 'Add to cart' });
      await page.goto('/plants/fern');
      await page.getByLabel('Quantity').fill('2');
      await addToCart.click();
      await expect(page.getByTestId(testIds.cartCount)).toHaveText('2');`,
    change: [
      [
        'plant-page.tsx',
        'export function',
        "const MISTER = { id: 'mister', name: 'Brass mister', price: 9 } as Plant;\n\n$&",
      ],
      ['plant-page.tsx', '<article>', '<>\n    $&'],
      [
        'plant-page.tsx',
        '</article>',
        `$&
    <aside aria-label="Goes well with">
      <h2>{MISTER.name}</h2>
      <button onClick={() => addPlant(MISTER)}>Add to cart</button>
    </aside>
    </>`,
      ],
    ],
    repair: [['spec', "page.getByRole('button'", "page.getByRole('article').getByRole('button'"]],
    plant: [['plant-page.tsx', 'addPlant(plant, amount)', 'addPlant(plant)']],
  },
  {
    id: 'ho-ambiguity-show-password',
    app: 'desk',
    kind: 'ambiguity',
    history: 'buried',
    title: 'greets an agent by name',
    steps: `await expect(agent.getByTestId('greeting')).toContainText('Bo');`,
    change: [
      ['en.json', '"password": "Password",', '$& "reveal": "Show password",'],
      ['Login.vue', "const error = ref('');", '$&\nconst revealed = ref(false);'],
      [
        'Login.vue',
        'type="password" />',
        `:type="revealed ? 'text' : 'password'" />
    <button type="button" :aria-label="t('login.reveal')" @click="revealed = !revealed">👁</button>`,
      ],
    ],
    repair: [['fixtures.ts', "'Password'", '$&, { exact: true }']],
    plant: [['Login.vue', 'v-model="password"', ':value="password"']],
  },
  {
    id: 'ho-id-naming-convention',
    app: 'nursery',
    kind: 'id',
    history: 'branch',
    title: 'counts what is added from the list',
    steps: `const catalogue = new CataloguePage(page);
      await catalogue.open();
      await catalogue.add('fern');
      await catalogue.add('aloe');
      await expect(page.getByTestId(testIds.cartCount)).toHaveText('2');`,
    change: [
      ['catalogue.tsx', '`plant-${plant.id}`', '`catalogue-item-${plant.id}`'],
      ['app.tsx', 'cart-count', 'header-cart-badge'],
    ],
    repair: [
      ['pages.ts', '`plant-', '`catalogue-item-'],
      ['e2e-kit.ts', 'cart-count', 'header-cart-badge'],
    ],
    plant: [['basket.ts', '...lines.filter((line) => line.id !== id),', '']],
  },
  {
    id: 'ho-role-checkbox-becomes-switch',
    app: 'desk',
    kind: 'role',
    greenRun: true,
    title: 'turns on the daily digest',
    steps: `await page.goto('/settings');
      const digest = page.getByRole('checkbox', { name: 'Daily digest' });
      await digest.check();
      await expect(digest).toBeChecked();
      await expect(page.getByTestId('preview')).toContainText('(digest on)');`,
    change: [
      [
        'Settings.vue',
        '<input id="digest" v-model="digest" type="checkbox" />',
        `<button id="digest" class="toggle" role="switch" :aria-checked="digest" @click="digest = !digest">
      <span aria-hidden="true">●</span>
    </button>`,
      ],
    ],
    repair: [['spec', "'checkbox'", "'switch'"]],
    plant: [['Settings.vue', 'digest = !digest', 'digest = digest']],
  },
];
