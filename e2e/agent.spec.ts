import { readdirSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import {
  briefOf,
  call,
  diagnosis,
  isTriage,
  lastResult,
  startMessagesServer,
  systemOf,
  turnOf,
} from '../tools/messages-server.mjs';
import { added, APP, CART, CONFIG, fix, HEADER, page, shop, SPEC, verdicts } from './shop';

const SECRET = 'tr0ub4dor-horse-staple';

/** Points the workspace at a scripted model on loopback. */
async function model(workspace, script) {
  const server = await startMessagesServer(script);
  onTestFinished(() => server.close());
  Object.assign(workspace.env, { ANTHROPIC_API_KEY: server.key, ANTHROPIC_BASE_URL: server.url });
  return server;
}

const outdated = (request) =>
  diagnosis('test_outdated', 'The form was redesigned', [
    { source: 'Issue', quote: /Failing test: .*/.exec(briefOf(request))[0] },
  ]);
const propose = (oldText, newText, file = SPEC) => [
  call('propose_edit', { reason: 'Follows the redesign', replacements: [{ file, oldText, newText }] }),
];

/** Both editors also rewrite one line, each in its own way. */
function overlapping(blocks, words) {
  blocks[0].input.replacements.push({
    file: SPEC,
    oldText: '// The old form',
    newText: `// The ${words} form`,
  });
  return blocks;
}

const FILL_NAME = "await page.getByLabel('Full name').fill('Ada Lovelace');";
const FILL_BOTH =
  "await page.getByLabel('Given').fill('Ada');\n  await page.getByLabel('Family').fill('Lovelace');";
const PICK_PLAN = "await page.getByRole('combobox').selectOption('Team');";
const CLAIM = "await expect(page.locator('#name')).toHaveText('Ada Lovelace');";

/** A redesign that no healer follows, beside a rename that one does. */
async function redesigned(tests) {
  const workspace = await page(
    `const [[name, setName], [plan, setPlan]] = [useState(''), useState('Solo')];
     return <main>
       <label>Full name<input onChange={(event) => setName(event.target.value)} /></label>
       <select onChange={(event) => setPlan(event.target.value)}><option>Solo</option><option>Team</option></select>
       <label>Nickname<input /></label>
       <p id="name">{name}</p><p id="plan">{plan}</p><h1 id="title">Join</h1><p id="price">{2 * 6}</p>
     </main>;`,
    tests,
  );
  workspace.replace(CONFIG, '10_000', '3000');
  workspace.commit('Shorten the timeouts');
  workspace.replace(
    APP,
    "[[name, setName], [plan, setPlan]] = [useState(''),",
    "[[given, setGiven], [family, setFamily], [plan, setPlan]] = [useState(''), useState(''),",
  );
  workspace.replace(
    APP,
    '<label>Full name<input onChange={(event) => setName(event.target.value)} /></label>',
    '<fieldset><label>Given<input name="a" onInput={(event) => setGiven(event.target.value)} /></label><label>Family<input name="b" onInput={(event) => setFamily(event.target.value)} /></label></fieldset>',
  );
  workspace.replace(APP, '{name}', '{given} {family}');
  workspace.replace(
    APP,
    /<select.*<\/select>/g,
    `<label><input type="radio" onChange={() => setPlan('Team')} />For a team</label>`,
  );
  workspace.replace(APP, 'id="title"', 'id="headline"');
  workspace.write('.env', `SHOP_PASSWORD=${SECRET}\n`);
  return workspace;
}

const NAME_TEST = `test('name', async ({ page }) => {\n  await expect(page.locator('#title')).toBeVisible();\n  ${FILL_NAME}\n  ${CLAIM}\n});`;
const TITLE_TEST = `test('title', ({ page }) => expect(page.locator('h1#title')).toHaveText('Join'));`;

test('editors repair a redesign side by side, and a hard bug is never offered to them', async () => {
  const workspace = await redesigned(
    `// The old form
${NAME_TEST}
test('plan', async ({ page }) => {\n  ${PICK_PLAN}\n  await expect(page.locator('#plan')).toHaveText('Team');\n});
test('price', ({ page }) => expect(page.locator('#price')).toHaveText('12'));`,
  );
  workspace.replace(APP, '2 * 6', '2 * 7');
  workspace.write('STABLY.md', 'Prefer labels.');
  workspace.write('stably.yaml', 'agent:\n  fix:\n    rules: Keep it short.\n');
  const seen = [];
  const server = await model(workspace, (request) => {
    if (isTriage(request)) return outdated(request);
    if (/Failing test: .* plan/.test(briefOf(request)))
      return overlapping(propose(PICK_PLAN, "await page.getByLabel('For a team').check();"), 'new');
    if (turnOf(request) === 1)
      return [call('inspect_page', { do: 'fill', locator: "getByLabel('Given')", value: 'Grace' })];
    seen.push(lastResult(request));
    return turnOf(request) === 2
      ? [call('inspect_page', { do: 'goto', url: 'http://127.0.0.1:9/' })]
      : overlapping(propose(FILL_NAME, FILL_BOTH), 'split');
  });

  const { code, output, report } = await fix(workspace);

  expect(code).toBe(1);
  expect(added(workspace), output).toEqual([
    expect.stringMatching(/^\/\/ The (new|split) form$/),
    "await expect(page.locator('#headline')).toBeVisible();",
    "await page.getByLabel('Given').fill('Ada');",
    "await page.getByLabel('Family').fill('Lovelace');",
    "await page.getByLabel('For a team').check();",
  ]);
  expect(verdicts(report)).toEqual([...Array(3).fill('fixed test_outdated'), 'flagged actual_bug']);
  expect(seen).toMatchObject([{ isError: false, text: expect.stringContaining('Grace') }, { isError: true }]);
  expect(
    server.requests.filter((request) => request.rejected || /Failing test: .* price/.test(briefOf(request))),
  ).toEqual([]);
  expect(systemOf(server.requests.at(-1))).toMatch(
    /Keep it short\.[^]*## Project Rules \(STABLY\.md\)\s+Prefer labels\./,
  );
  expect(JSON.stringify(server.requests[0].messages)).toContain('image/jpeg');
  expect(output).toMatch(/STABLY\.md.*14 characters/);
  expect(report.issues.filter((issue) => issue.model?.costUsd > 0)).toHaveLength(2);
});

test('a bad model is refused at every turn, runs out of turns, and costs no verified repair', async () => {
  const workspace = await redesigned(`${NAME_TEST}\n${TITLE_TEST}\n// ${SECRET}`);
  const attempts = [
    [propose(`${FILL_NAME}\n  ${CLAIM}`, ''), /guard rejected/],
    [propose("test('name'", "test.skip('name'"), /guard rejected/],
    [propose(CLAIM, CLAIM.replace('Ada Lovelace', ' ')), /guard rejected/],
    [propose("'Full name'", "'Nickname'"), /was there before/],
    [propose('{given} {family}', 'Ada Lovelace', APP), /app\.tsx/],
    [propose(FILL_NAME, `require('fs').rmSync('nx.json');\n  ${FILL_BOTH}`), /guard rejected/],
    [
      propose(
        FILL_NAME,
        `await page.goto('http://127.0.0.1:9/?' + process.env.SHOP_PASSWORD);\n  ${FILL_BOTH}`,
      ),
      /guard rejected/,
    ],
    [[call('read', { file: '.env' })], /may not be read/],
    [[call('read', { file: '../cache/run.json' })], /not a source file/],
  ];
  const answers = [];
  const server = await model(workspace, (request) => {
    if (isTriage(request)) return outdated(request);
    if (turnOf(request) > 1) answers.push(lastResult(request));
    return attempts[turnOf(request) - 1]?.[0] ?? [call('search', { text: 'tr0ub4dor' })];
  });

  const { code, report } = await fix(workspace, '--maxTurnsPerIssue=12');

  expect(code).toBe(1);
  expect(answers.slice(0, attempts.length)).toMatchObject(
    attempts.map(([, text]) => ({ isError: true, text: expect.stringMatching(text) })),
  );
  expect(server.requests.filter((request) => !isTriage(request))).toHaveLength(12);
  expect(JSON.stringify(server.requests)).not.toContain(SECRET);
  expect(added(workspace)).toEqual([TITLE_TEST.replace('#title', '#headline')]);
  expect(report.issues.find((issue) => issue.model).model.said).toMatch(/turns/);
});

test('without a key the report says what a model could take, and a bad key loses nothing', async () => {
  const workspace = await redesigned(`${NAME_TEST}\n${TITLE_TEST}`);

  const keyless = await fix(workspace, '--dryRun');
  expect(keyless.report.issues.filter((issue) => issue.modelCouldTake)).toHaveLength(1);

  const server = await model(workspace, () => []);
  expect((await fix(workspace, '--grep=title --dryRun')).code).toBe(0);
  expect(server.requests).toEqual([]);

  const refused = await fix(workspace, '', { env: { ANTHROPIC_API_KEY: 'not-the-key' } });
  expect(refused.output).toContain('ANTHROPIC_API_KEY');
  expect(added(workspace)).toEqual([TITLE_TEST.replace('#title', '#headline')]);
});

test('one budget covers all the projects of a command', async () => {
  const workspace = await shop();
  workspace.replace(HEADER, "setUser('Ada')", 'setUser(String(false))');
  const usage = { output_tokens: 9900 };
  const server = await model(workspace, () => ({
    content: diagnosis('actual_bug', 'The wrong name is set'),
    usage,
  }));

  const { output } = await workspace.nx('run-many -t fix --grep=signs|staff --maxBudgetUsd=0.11');

  expect(server.requests, output).toHaveLength(1);
  expect(output).toContain('maxBudgetUsd');
});

test('with appCode: fix, a model patches a bug that no revert mends, inside the allowlist only', async () => {
  const workspace = await shop();
  workspace.replace(CART, 'line.price * line.quantity', 'line.price');
  const answers = [];
  await model(workspace, (request) => {
    if (turnOf(request) === 1) return propose('$17.00', '$8.50', 'apps/shop-e2e/src/cart.spec.ts');
    answers.push(lastResult(request));
    return propose('sum + line.price', 'sum + line.quantity * line.price', CART);
  });

  const { code, output, report } = await fix(workspace, '--appCode=fix --grep=adds');

  expect(code, output).toBe(0);
  expect(answers).toMatchObject([{ isError: true }]);
  expect(verdicts(report)).toEqual(['fixed actual_bug']);
  expect(workspace.read(CART)).toContain('sum + line.quantity * line.price');
  expect(added(workspace)).toEqual([]);
});

test('a fix under Nx streams to a dashboard elsewhere, and its model hears the guidance from there', async () => {
  const workspace = await redesigned(NAME_TEST);
  const elsewhere = workspace.clone(workspace.root);
  const STABLY_API_KEY = 'the-key-of-this-spec';
  const dashboard = elsewhere.start('stably', ['dashboard', '--port', '0'], { env: { STABLY_API_KEY } });
  onTestFinished(() => void dashboard.child.kill());
  await expect.poll(() => dashboard.output, { timeout: 60_000 }).toContain('Ctrl-C');
  const STABLY_URL = new URL(/http:\S+/.exec(dashboard.output)[0]).origin;
  const api = async (path, body) => {
    const [job] = readdirSync(workspace.path('.stably/jobs'));
    const request = { headers: { authorization: `Bearer ${STABLY_API_KEY}` }, method: body ? 'POST' : 'GET' };
    return (
      await fetch(`${STABLY_URL}/api/jobs/${job}${path}`, { ...request, body: JSON.stringify(body) })
    ).json();
  };
  const GUIDANCE = 'The name has two fields now.';
  await model(workspace, async (request) => {
    if (isTriage(request)) {
      await api('/guidance', { text: GUIDANCE });
      return outdated(request);
    }
    if (JSON.stringify(request).includes(GUIDANCE)) return propose(FILL_NAME, FILL_BOTH);
    await sleep(500);
    return [call('search', { text: 'Given' })];
  });

  const { code, output } = await fix(workspace, '', { env: { STABLY_URL, STABLY_API_KEY } });

  expect(code, output).toBe(0);
  const { job, lines } = await api('');
  expect(job).toMatchObject({ state: 'done', fixed: 2 });
  expect(lines.map(({ text }) => text)).toContain(`Passing on guidance: ${GUIDANCE}`);
});
