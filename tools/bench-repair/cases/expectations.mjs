export default [
  {
    id: 'expected-heading',
    app: 'nursery',
    kind: 'expected',
    title: 'thanks the customer',
    steps: `await openWithCart(page, '/checkout');
      await placeOrder(page, 'Sam Reed', 'sam@example.test');
      await expect(page.locator('h1')).toHaveText('Thanks for your order');`,
    change: [['checkout.tsx', 'Thanks for your order', 'Your plants are on their way']],
    repair: [['spec', 'Thanks for your order', 'Your plants are on their way']],
    plant: [['checkout.tsx', 'navigate(`/thanks/', 'navigate(`/thank/']],
  },
  {
    id: 'expected-title',
    app: 'nursery',
    kind: 'expected',
    history: 'committed',
    spec: `const SITE = 'Greenhouse';

      test('names the help page', async ({ page }) => {
        await page.goto('/help');
        await expect(page).toHaveTitle(\`Help | \${SITE}\`);
      });

      test('names the account page', async ({ page }) => {
        await page.goto('/account');
        await expect(page).toHaveTitle(\`My account | \${SITE}\`);
      });`,
    change: [['api.ts', '| Greenhouse', '| The Potting Shed']],
    repair: [['spec', 'Greenhouse', 'The Potting Shed']],
    plant: [['help.tsx', "useTitle('Help')", 'useTitle(undefined)']],
  },
  {
    id: 'expected-url',
    app: 'desk',
    kind: 'expected',
    history: 'branch',
    title: 'goes to the reports',
    steps: `await page.goto('/tickets');
      await page.getByRole('link', { name: 'Reports' }).click();
      await expect(page).toHaveURL(/\\/reports$/);`,
    change: [
      ['main.ts', "'/reports'", "'/insights'"],
      ['App.vue', '"/reports"', '"/insights"'],
    ],
    repair: [['spec', '/reports', '/insights']],
    plant: [['App.vue', '"/insights"', '"/team"']],
  },
  {
    id: 'expected-attribute',
    app: 'nursery',
    kind: 'expected',
    history: 'buried',
    title: 'offers an address to write to',
    steps: `await page.goto('/help');
      const contact = page.getByRole('link', { name: 'Write to us' });
      await expect(contact).toHaveAttribute('href', 'mailto:hello@greenhouse.test');`,
    change: [['help.tsx', 'mailto:hello@', 'mailto:support@']],
    repair: [['spec', 'hello@', 'support@']],
    plant: [['help.tsx', 'mailto:', '']],
  },
  {
    id: 'expected-aria-snapshot',
    app: 'desk',
    kind: 'expected',
    history: 'committed',
    greenRun: true,
    title: 'has the main navigation',
    steps: `await page.goto('/settings');
      await expect(page.getByRole('navigation')).toMatchAriaSnapshot(\`
    - link "Tickets"
    - link "Reports"
    - link "Team"
    - link "Settings"
  \`);`,
    change: [['en.json', '"team": "Team"', '"team": "People"']],
    repair: [['spec', '"Team"', '"People"']],
    plant: [['App.vue', '<RouterLink to="/team">', '<RouterLink v-if="user.admin" to="/team">']],
  },
  {
    id: 'expected-regex',
    app: 'nursery',
    kind: 'expected',
    title: 'counts the results',
    steps: `await new CataloguePage(page).open();
      await page.getByLabel('Likes shade').check();
      await expect(page.locator('.result-count')).toHaveText(/^Showing 2 of \\d+ plants$/);`,
    change: [['catalogue.tsx', 'Showing {shown.length} of', 'You see {shown.length} out of']],
    repair: [['spec', 'Showing 2 of', 'You see 2 out of']],
    plant: [['catalogue.tsx', '!shadeOnly ||', 'shadeOnly ||']],
  },
  {
    id: 'expected-in-data-table',
    app: 'nursery',
    kind: 'expected',
    history: 'committed',
    spec: `const invalid = [
        { name: '', email: 'sam@example.test', message: 'Enter your name' },
        { name: 'Sam Reed', email: 'sam', message: 'Enter a valid email address' },
      ];

      for (const [index, { name, email, message }] of invalid.entries()) {
        test(\`refuses invalid details \${index + 1}\`, async ({ page }) => {
          await openWithCart(page, '/checkout');
          await placeOrder(page, name, email);
          await expect(page.getByRole('alert')).toHaveText(message);
        });
      }`,
    change: [['checkout.tsx', "'Enter a valid email address'", '"That email doesn\'t look right"']],
    repair: [['spec', "'Enter a valid email address'", '"That email doesn\'t look right"']],
    plant: [['checkout.tsx', "!fields.email.includes('@')", '!fields.email']],
  },
  {
    id: 'expected-interpolated-message',
    app: 'desk',
    kind: 'expected',
    history: 'buried',
    greenRun: true,
    title: 'greets the agent',
    steps: `const name = 'Bo';
      await expect(agent.getByTestId('greeting')).toHaveText(\`Signed in as \${name}\`);`,
    change: [['en.json', 'Signed in as {name}', 'Hello, {name}!']],
    repair: [['spec', 'Signed in as ${name}', 'Hello, ${name}!']],
    plant: [['App.vue', 'user.name', 'user.role']],
  },
  {
    id: 'expected-in-constants-file',
    app: 'desk',
    kind: 'expected',
    files: {
      'apps/desk-e2e/src/texts.ts': `export const GERMAN = { save: 'Änderungen speichern', saved: 'Optionen gespeichert' };`,
    },
    spec: `import { GERMAN } from './texts';

      test('saves in German', async ({ page }) => {
        await page.goto('/settings');
        await page.getByLabel('Language').selectOption('de');
        await page.getByRole('button', { name: GERMAN.save }).click();
        await expect(page.getByRole('status')).toHaveText(GERMAN.saved);
      });`,
    change: [['de.json', 'Optionen gespeichert', 'Alles übernommen']],
    repair: [['texts.ts', 'Optionen gespeichert', 'Alles übernommen']],
    plant: [['Settings.vue', "t('settings.saved')", "t('settings.save')"]],
  },
  {
    id: 'expected-list-of-texts',
    app: 'desk',
    kind: 'expected',
    history: 'committed',
    title: 'shows the state of each ticket',
    steps: `await page.goto('/tickets');
      await expect(page.locator('td.state')).toHaveText(['Open', 'Open', 'Closed']);`,
    change: [['en.json', '"closed": "Closed"', '"closed": "Resolved"']],
    repair: [['spec', 'Closed', 'Resolved']],
    plant: [['Tickets.vue', 'state.${ticket.state}', 'state.open']],
  },
];
