// Seeded React apps with Playwright suites of any size, and changes that break them.
import { Scratch, SHOP } from '../scratch.mjs';

const THINGS =
  `invoice parcel recipe ticket lesson booking sensor article playlist warehouse contract survey voucher
  shipment patient route album budget course device estimate folder garden harbour itinerary journal kiosk ledger member
  notebook outfit permit quiz receipt season tenant uniform vehicle workshop yacht archive badge campaign dossier
  episode fixture gallery habit island jersey`.split(/\s+/);

const capital = (word) => word[0].toUpperCase() + word.slice(1);
export const pageFile = (thing) => `apps/shop/src/${thing}.tsx`;

function component(thing, rows) {
  const Thing = capital(thing);
  return `import { useState } from 'react';

export function ${Thing}Page() {
  const [names, setNames] = useState<string[]>(Array.from({ length: ${rows} }, (_, n) => \`Sample \${n}\`));
  const [draft, setDraft] = useState('');
  const [filter, setFilter] = useState('');
  const [saved, setSaved] = useState(false);
  const add = async () => {
    await fetch('/api/${thing}', { method: 'POST' });
    setNames([...names, draft]);
    setSaved(true);
  };
  return (
    <main>
      <h1>${Thing} overview</h1>
      <div className="toolbar">
        <input placeholder="Search ${thing} list" onChange={(event) => setFilter(event.target.value)} />
        <label>
          ${Thing} name
          <input onChange={(event) => setDraft(event.target.value)} />
        </label>
        <button className="primary" onClick={add}>Add ${thing}</button>
      </div>
      {saved && <p role="status">The ${thing} was saved</p>}
      <p data-testid="${thing}-count">{names.length}</p>
      <ul id="${thing}-list">
        {names.filter((name) => name.includes(filter)).map((name) => (
          <li key={name}>
            <span>{name}</span>
            <button onClick={() => setNames(names.filter((other) => other !== name))}>Remove</button>
          </li>
        ))}
      </ul>
    </main>
  );
}
`;
}

function shell(things) {
  return `import { useState } from 'react';
import { createRoot } from 'react-dom/client';
${things.map((thing) => `import { ${capital(thing)}Page } from './${thing}';`).join('\n')}

const PAGES = { ${things.map((thing) => `'/${thing}': ${capital(thing)}Page`).join(', ')} };

function App() {
  const [entered, setEntered] = useState(false);
  const Page = PAGES[location.pathname];
  return entered ? <Page /> : <button data-testid="enter" onClick={() => setEntered(true)}>Continue as guest</button>;
}

createRoot(document.getElementById('root')).render(<App />);
`;
}

function spec(thing, rows) {
  const Thing = capital(thing);
  return `import { expect, test } from '@playwright/test';
import { enter } from './enter';

test.beforeEach(({ page }) => enter(page, '/${thing}'));

test('shows the ${thing} list', async ({ page }) => {
  await expect(page.locator('h1')).toHaveText('${Thing} overview');
  await expect(page.getByRole('listitem')).toHaveCount(${rows});
});

test('adds a ${thing}', async ({ page }) => {
  await page.getByLabel('${Thing} name').fill('Fresh');
  await page.getByRole('button', { name: 'Add ${thing}' }).click();
  await expect(page.getByRole('status')).toHaveText('The ${thing} was saved');
  await expect(page.getByTestId('${thing}-count')).toHaveText('${rows + 1}');
  await expect(page.locator('#${thing}-list li').last()).toContainText('Fresh');
});

test('searches for a ${thing}', async ({ page }) => {
  await page.locator('.toolbar > input').fill('Sample ${rows - 1}');
  await expect(page.getByRole('listitem')).toHaveCount(1);
});

test('removes a ${thing}', async ({ page }) => {
  await page.getByRole('listitem').filter({ hasText: 'Sample ${rows - 1}' }).getByRole('button').click();
  await expect(page.getByRole('listitem')).toHaveCount(${rows - 1});
});
`;
}

const ENTER = `import type { Page } from '@playwright/test';

export async function enter(page: Page, path: string) {
  await page.goto(path);
  await page.getByTestId('enter').click();
}
`;

const IDLE = {
  'package.json': '{ "executors": "./executors.json" }',
  'executors.json':
    '{ "executors": { "idle": { "implementation": "./idle.cjs", "schema": "./schema.json" } } }',
  'schema.json': '{ "properties": {} }',
  'idle.cjs': 'exports.default = async () => ({ success: true });',
};

/** Each breaks one step. The first five are all in one test. */
export const BREAKS = {
  label: (thing) => [`${capital(thing)} name`, `${capital(thing)} title`],
  button: (thing) => [`>Add ${thing}<`, `>Create ${thing}<`],
  status: (thing) => [`The ${thing} was saved`, `Your ${thing} was saved`],
  testId: (thing) => [`${thing}-count`, `${thing}-counter`],
  id: (thing) => [`id="${thing}-list"`, `id="${thing}-entries"`],
  heading: (thing) => [`${capital(thing)} overview`, `${capital(thing)} summary`],
};

/** A committed workspace at Playwright's default timeouts, with targets that do nothing: a command and an executor. */
export async function suiteOf(installed, { pages, seed, rows = 20, settings = '' }) {
  const workspace = await Scratch.create(SHOP, installed);
  const things = Array.from({ length: pages }, (_, at) => THINGS[(seed + at * 7) % THINGS.length]);
  workspace.git('rm', '-rq', 'apps/shop-e2e/src', 'apps/shop/src', 'apps/admin', 'apps/admin-e2e');
  workspace.write('apps/shop/src/main.tsx', shell(things));
  workspace.write('apps/shop-e2e/src/enter.ts', ENTER);
  for (const thing of things) {
    workspace.write(pageFile(thing), component(thing, rows));
    workspace.write(`apps/shop-e2e/src/${thing}.spec.ts`, spec(thing, rows));
  }
  workspace.replace('apps/shop-e2e/playwright.config.ts', /timeout: 10_000,\s*expect: .*/g, settings);
  const noop = { executor: 'nx:run-commands', options: { command: 'true' }, cache: true };
  const idle = { executor: './tools/idle:idle' };
  for (const [file, text] of Object.entries(IDLE)) workspace.write(`tools/idle/${file}`, text);
  workspace.replace(
    'apps/shop-e2e/project.json',
    / }\s*$/g,
    `, "targets": ${JSON.stringify({ noop, idle })} }`,
  );
  await workspace.stably('init');
  workspace.commit('Write the app and its tests');
  return Object.assign(workspace, { things });
}
