import { expect, test } from 'vitest';
import { added, APP, CONFIG, fix, page, SPEC, verdicts } from './shop';

/** Swaps the body of the page's component. */
function redesign(workspace, body) {
  workspace.write(
    APP,
    workspace.read(APP).replace(/(export function App\(\) \{\n)[^]*/, (_, head) => `${head}${body}\n}\n`),
  );
}

async function quickPage(app, tests) {
  const workspace = await page(app, tests);
  workspace.replace(CONFIG, '10_000', '4000');
  workspace.replace(CONFIG, 'timeout: 2000', 'timeout: 1200');
  workspace.commit('Shorten the timeouts');
  return workspace;
}

test('structure: paths, chains, lists and look-alikes, with no green run on record', async () => {
  const workspace = await quickPage(
    `const [note, setNote] = useState('');
     return <main>
       <div className="toolbar"><button onClick={() => setNote('Saved')}>Save</button><button onClick={() => setNote('Shared')}>Share</button></div>
       <div data-testid="nickname"><input aria-label="Nickname" /></div>
       <ul className="people"><li className="person">Ada</li><li className="person">Grace</li></ul>
       <p id="note">{note}</p>
     </main>;`,
    `test('path', async ({ page }) => {
       await page.locator('main > div > button:nth-child(2)').click();
       await expect(page.locator('#note')).toHaveText('Shared');
     });
     test('chain', async ({ page }) => {
       await page.getByTestId('nickname').locator('input').fill('Al');
       await expect(page.getByLabel('Nickname')).toHaveValue('Al');
     });
     test('list', async ({ page }) => {
       expect(await page.locator('ul > .person').allTextContents()).toEqual(['Ada', 'Grace']);
     });
     test('look-alike', async ({ page }) => {
       await page.getByRole('button', { name: 'Save' }).click();
       await expect(page.locator('#note')).toHaveText('Saved');
     });`,
  );
  redesign(
    workspace,
    `const [note, setNote] = useState('');
     return <main>
       <section><div className="toolbar"><button onClick={() => setNote('Saved')}>Save</button><button onClick={() => setNote('Drafted')}>Save draft</button><button onClick={() => setNote('Shared')}>Share</button></div></section>
       <div><input data-testid="nickname" aria-label="Nickname" /></div>
       <div className="people"><div className="person">Ada</div><div className="person">Grace</div></div>
       <p id="note">{note}</p>
     </main>;`,
  );
  workspace.commit('Restructure');

  const { code, output } = await fix(workspace);

  expect(code, output).toBe(0);
  expect(added(workspace)).toEqual([
    "await page.getByRole('button', { name: 'Share' }).click();",
    "await page.getByTestId('nickname').fill('Al');",
    "expect(await page.locator('div > .person').allTextContents()).toEqual(['Ada', 'Grace']);",
    "await page.getByRole('button', { name: 'Save', exact: true }).click();",
  ]);
});

test('expectations: an option, a route, an attribute and an aria snapshot', async () => {
  const workspace = await quickPage(
    `const routes = [{ path: '/about', element: <h1>Who we are</h1> }];
     return <main>
       <select aria-label="Size"><option value="s">Small</option><option value="l">Large</option></select>
       <nav><h2>Explore</h2><a href="/about" title="About the team">People</a></nav>
       {routes.find((route) => route.path === location.pathname)?.element}
     </main>;`,
    `test('option', async ({ page }) => {
       await page.getByLabel('Size').selectOption({ label: 'Large' });
       await expect(page.getByLabel('Size')).toHaveValue('l');
     });
     test('link', async ({ page }) => {
       await expect(page.getByRole('link')).toHaveAttribute('title', 'About the team');
       await page.getByRole('link').click();
       await page.waitForURL('**/about');
       await expect(page).toHaveURL('/about');
     });
     test('visit', async ({ page }) => {
       await page.goto('/about');
       await expect(page.locator('h1')).toHaveText('Who we are');
     });
     test('snapshot', async ({ page }) => {
       await expect(page.locator('nav')).toMatchAriaSnapshot(\`
         - heading "Explore" [level=2]
         - link "People"
       \`);
     });`,
  );
  workspace.replace(APP, 'Large', 'Big');
  workspace.replace(APP, '/about', '/team');
  workspace.replace(APP, 'About the team', 'Meet the team');
  workspace.replace(APP, 'Explore', 'Discover');

  const { code, output } = await fix(workspace);

  expect(code, output).toBe(0);
  expect(added(workspace)).toEqual([
    "await page.getByLabel('Size').selectOption({ label: 'Big' });",
    "await expect(page.getByRole('link')).toHaveAttribute('title', 'Meet the team');",
    "await page.waitForURL('**/team');",
    "await expect(page).toHaveURL('/team');",
    "await page.goto('/team');",
    '- heading "Discover" [level=2]',
  ]);
});

test('flow: an overlay, a confirmation, a menu, a browser dialog and a step that is gone', async () => {
  const workspace = await quickPage(
    `const [note, setNote] = useState('');
     const [review, setReview] = useState(false);
     return <main>
       <button onClick={() => setNote('Deleted')}>Delete note</button>
       <button onClick={() => setNote('Exported')}>Export</button>
       <button onClick={() => setNote('Archived')}>Archive</button>
       <button onClick={() => setReview(true)}>Publish</button>
       {review && <section><p>Check it over</p><button onClick={() => setNote('Published')}>Continue</button></section>}
       <p id="note">{note}</p>
     </main>;`,
    [
      ['Delete note', 'Deleted'],
      ['Export', 'Exported'],
      ['Archive', 'Archived'],
      ['Publish', 'Published', "  await page.getByRole('button', { name: 'Continue' }).click();\n"],
    ]
      .map(
        ([name, note, more = '']) =>
          `test('${name}', async ({ page }) => {\n  await page.getByRole('button', { name: '${name}' }).click();\n${more}  await expect(page.locator('#note')).toHaveText('${note}');\n});`,
      )
      .join('\n'),
  );
  redesign(
    workspace,
    `const [note, setNote] = useState('');
     const [[tour, setTour], [asking, setAsking], [open, setOpen]] = [useState(true), useState(false), useState(false)];
     return <main>
       <button onClick={() => setAsking(true)}>Delete note</button>
       <button aria-haspopup="menu" onClick={() => setOpen(!open)}>More</button>
       {open && <div><button onClick={() => setNote('Exported')}>Export</button></div>}
       <button onClick={() => confirm('Archive this note?') && setNote('Archived')}>Archive</button>
       <button onClick={() => setNote('Published')}>Publish</button>
       <p id="note">{note}</p>
       {asking && <div role="dialog"><p>Delete this note for good?</p><button onClick={() => setAsking(false)}>Cancel</button><button onClick={() => (setAsking(false), setNote('Deleted'))}>Yes, delete</button></div>}
       {tour && <div style={{ position: 'fixed', inset: 0, background: 'white' }}><p>Welcome to the new editor</p><button onClick={() => setTour(false)}>Got it</button></div>}
     </main>;`,
  );

  const { code, output, report } = await fix(workspace);

  expect(code, output).toBe(0);
  expect(added(workspace)).toEqual([
    "await page.addLocatorHandler(page.getByRole('button', { name: 'Got it' }), (control) => control.click());",
    "await page.getByRole('dialog').getByRole('button', { name: 'Yes, delete' }).click();",
    "await page.getByRole('button', { name: 'More' }).click();",
    "page.once('dialog', (dialog) => dialog.accept());",
  ]);
  expect(workspace.read(SPEC)).not.toContain('Continue');
  expect(verdicts(report)).toEqual(Array(5).fill('fixed test_outdated'));
});

test('with fingerprints on record, bugs that look like drift stay red, and a comment opts out', async () => {
  const body = ({ done = 'done', rows = 1, send = "setNote('Sent')", id = 'hint' } = {}) =>
    `const [note, setNote] = useState('');
     const [asking, setAsking] = useState(false);
     return <main>
       <ul><li className={'task ' + ${JSON.stringify(done)}.slice(0, ${done ? 9 : 0})}>Water plants</li></ul>
       <table><tbody>{Array.from({ length: ${rows} }, (_, at) => <tr key={at}><td>Invoice</td><td><button>Open</button></td></tr>)}</tbody></table>
       <button onClick={() => ${send}}>Send</button>
       <p id="note">{note}</p><p id="${id}">Drafts are kept</p>
       ${rows > 1 ? `{asking && <div role="dialog">Add express delivery for a $9 fee?<button onClick={() => setNote('Sent')}>Confirm</button></div>}` : ''}
     </main>;`;
  const workspace = await quickPage(
    body(),
    `test('state', ({ page }) => expect(page.locator('.task.done')).toBeVisible());
     test('duplicate', ({ page }) => page.getByRole('button', { name: 'Open' }).click());
     test('upsell', async ({ page }) => {
       await page.getByRole('button', { name: 'Send' }).click();
       await expect(page.locator('#note')).toHaveText('Sent');
     });
     test('opted out', async ({ page }) => {
       // stably-ignore: the id is part of our public contract
       await expect(page.locator('#hint')).toBeVisible();
     });`,
  );
  expect((await fix(workspace)).code).toBe(0);
  expect(Object.keys(JSON.parse(workspace.read('.stably/fingerprints/shop-e2e.json')).locators)).toContain(
    "locator('.task.done')",
  );
  redesign(workspace, body({ done: '', rows: 2, send: 'setAsking(true)', id: 'help' }));

  const { code, output, report } = await fix(workspace);

  expect(code).toBe(1);
  expect(added(workspace), output).toEqual([]);
  expect(report.tests.failing).toBe(4);
  expect(output).toContain('which the test never meant to');
  expect(JSON.stringify(report.issues)).toContain('stably-ignore');
});
