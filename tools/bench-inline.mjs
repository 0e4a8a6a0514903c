// Measures what auto-heal adds to a green suite, and how long a heal takes. Usage: npm run bench:inline [-- <rounds>]
import { rmSync } from 'node:fs';
import { cpus } from 'node:os';
import { installPacked, Scratch, SHOP } from './scratch.mjs';

const ROUNDS = Number(process.argv[2] ?? 5);
const AREAS = ['orders', 'invoices', 'people', 'teams', 'notes', 'tasks', 'files', 'rooms', 'trips', 'plans'];
const TESTS_PER_AREA = 5;
const APP = 'apps/shop/src/main.tsx';
const CONFIG = 'apps/shop-e2e/playwright.config.ts';

const app = `import { useState } from 'react';
import { createRoot } from 'react-dom/client';

function App({ area }) {
  const [items, setItems] = useState(Array.from({ length: 20 }, (_, at) => area + ' ' + at));
  const [title, setTitle] = useState('');
  return <main>
    <h1>{area}</h1>
    <label>Title <input data-testid={area + '-title'} value={title} onChange={(event) => setTitle(event.target.value)} /></label>
    <button data-testid={area + '-add'} onClick={() => setItems([...items, title])}>Add</button>
    <p data-testid={area + '-count'}>{items.length} in all</p>
    <ul>{items.map((item) => <li key={item}>{item} <button onClick={() => setItems(items.filter((other) => other !== item))}>Remove</button></li>)}</ul>
  </main>;
}
createRoot(document.getElementById('root')).render(<App area={location.hash.slice(1)} />);
`;

function specOf(area, from) {
  const tests = Array.from(
    { length: TESTS_PER_AREA },
    (_, at) => `
test('${area} ${at}', async ({ page }) => {
  await page.goto('/#${area}');
  const count = page.getByTestId('${area}-count').describe('Number of ${area}');
  await page.getByTestId('${area}-title').describe('Title field').fill('Entry ${at}');
  await page.getByTestId('${area}-add').describe('Add button').click();
  await expect(count).toHaveText('21 in all');
  await page.getByRole('listitem').filter({ hasText: 'Entry ${at}' }).getByRole('button').describe('Remove button').click();
  await expect(count).toHaveText('20 in all');
});`,
  );
  return `import { expect, test } from '${from}';\n${tests.join('\n')}\n`;
}

const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];

const installed = installPacked(SHOP);
const workspace = await Scratch.create(SHOP, installed);

async function run({ program, from, on }, ...args) {
  for (const area of AREAS) workspace.write(`apps/shop-e2e/src/${area}.spec.ts`, specOf(area, from));
  if (on)
    workspace.write(
      'stably.config.ts',
      'export default { autoHeal: { locators: true, screenshots: true } };',
    );
  else rmSync(workspace.path('stably.config.ts'), { force: true });
  const env = { PLAYWRIGHT_JSON_OUTPUT_FILE: workspace.path('test-results/report.json') };
  const startedAt = performance.now();
  const { code, output } = await workspace.start(
    program,
    ['test', '--config', CONFIG, '-j1', '--reporter=json', ...args],
    { env },
  ).done;
  if (code !== 0) throw new Error(output);
  return performance.now() - startedAt;
}

async function compare(name, off, on) {
  const times = new Map([off, on].map((side) => [side, []]));
  await run(off);
  await run(on);
  for (let round = 0; round < ROUNDS; round++)
    for (const side of round % 2 ? [on, off] : [off, on]) times.get(side).push(await run(side));
  const added = times.get(on).map((ms, round) => (ms / times.get(off)[round] - 1) * 100);
  const [without, withIt] = [off, on].map((side) => (median(times.get(side)) / 1000).toFixed(2));
  console.log(
    `${name}: ${without} s, then ${withIt} s. Median of the rounds ${median(added).toFixed(1)}% (${added.map((own) => own.toFixed(1)).join(', ')})`,
  );
}

/** Nine runs of one test, each in a worker that has not healed before. */
async function timeHeals(side) {
  const durations = async () => {
    await run(side, `--grep=${AREAS[0]} 0`, '--repeat-each=9');
    const { suites } = JSON.parse(workspace.read('test-results/report.json'));
    return suites.flatMap(({ specs }) =>
      specs.flatMap(({ tests }) => tests.map(({ results }) => results[0].duration)),
    );
  };
  const green = median(await durations());
  workspace.replace(APP, "'-add'", "'-create'");
  const heals = (await durations()).map((ms) => ms - green);
  workspace.replace(APP, "'-create'", "'-add'");
  console.log(
    `A heal under ${side.program} test: median ${median(heals)} ms, slowest ${Math.max(...heals)} ms`,
  );
}

try {
  workspace.git('rm', '-rq', 'apps/shop-e2e/src', 'apps/shop/src', 'apps/admin-e2e');
  workspace.write('.gitignore', `${workspace.read('.gitignore')}.stably/\n`);
  workspace.write(APP, app);
  workspace.commit('Write the app');
  const stably = { program: 'stably', from: '@playwright/test' };
  const fixture = { program: 'playwright', from: 'stably/test', on: true };
  console.log(
    `${AREAS.length * TESTS_PER_AREA} tests, ${ROUNDS} rounds, ${cpus().length} × ${cpus()[0].model}, Node ${process.version}`,
  );
  await compare('stably test', stably, { ...stably, on: true });
  await compare('The fixture', { program: 'playwright', from: '@playwright/test' }, fixture);
  await timeHeals({ ...stably, on: true });
  await timeHeals(fixture);
} finally {
  workspace.remove();
  rmSync(installed, { recursive: true, force: true });
}
