import { chmodSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { amendHistory, jobIds, readHistory, readJob, writeStored } from '@stably/workspace';
import { describe, expect, onTestFinished, test } from 'vitest';
// eslint-disable-next-line @nx/enforce-module-boundaries -- the end-to-end tests share this server
import { primaryLimit, secondaryLimit, startGitHubServer } from '../../../tools/github-server.mjs';
import { publish } from './publish';
import type { PublishOptions } from './published';
import { add, APP, bug, CART, invite, pay, TempProject, USERS } from './temp-project';

const BRANCH = 'stably/auto-fix';

async function setUp(settings = {}, folder = '.') {
  const project = TempProject.create({}, folder);
  const github = await startGitHubServer({ remote: project.remote, ...settings });
  onTestFinished(() => github.close());
  const said: string[] = [];
  const summary = join(project.remote, 'summary.md');
  const run = ({ env, ...options }: Partial<PublishOptions> = {}) =>
    publish({
      ...{ root: project.root, mode: 'pull-request', say: (line) => said.push(line) },
      env: { ...github.env, GITHUB_STEP_SUMMARY: summary, ...env },
      ...options,
    });
  const added = (branch = BRANCH, base = 'main') =>
    project.onRemote('diff', '-U0', `${base}...${branch}`).match(/(?<=^\+)[^+].*/gm);
  const branches = () => project.onRemote('branch', '--format=%(refname:short)').trim().split('\n');
  const writes = () =>
    github.requests.filter(({ method, path }) => method !== 'GET' && path.startsWith('/repos'));
  return {
    project,
    github,
    run,
    said,
    added,
    branches,
    writes,
    summary: () => readFileSync(summary, 'utf8'),
  };
}

/** Checks out the merge that GitHub makes for a pull request, and gives the variables of its event. */
function checkOutMerge(project: TempProject, github, repository = 'acme/shop') {
  project.git('checkout', '-b', 'feature/pay');
  const sha = project.advance({ [APP]: 'feature();\n' });
  project.git('checkout', 'main');
  project.advance({ 'other.ts': 'main();\n' });
  project.git('checkout', '--detach');
  project.git('merge', '--no-edit', sha);
  const { number } = github.addPull({ head: 'feature/pay', base: 'main' });
  const head = { ref: 'feature/pay', sha, repo: { full_name: repository } };
  project.write({ '.stably/event.json': JSON.stringify({ pull_request: { number, head } }) });
  return { sha, env: { GITHUB_EVENT_PATH: join(project.root, '.stably/event.json') } };
}

test('opens one draft, leaves the checkout alone, and changes nothing the second time', async () => {
  const { project, github, run, added, branches, writes, summary } = await setUp({}, 'web app');
  await project.fix('shop', [pay, bug]);
  await project.fix('admin', [invite]);
  project.write({ [APP]: 'staged();\n' });
  project.git('add', join(project.root, APP));
  const state = () => [
    readFileSync(join(project.top, '.git/index')),
    project.git('show-ref', '--heads'),
    project.read(CART),
  ];
  const before = state();
  writeStored(
    project.root,
    'projects/shop/report.json',
    readJob(project.root, jobIds(project.root)[0]).report,
  );

  expect((await run({ dryRun: true })).message).toBe(`Dry run: 2 repairs would go to ${BRANCH}.`);
  expect([branches(), writes()]).toEqual([['main'], []]);

  const result = await run();
  const [pull] = github.pulls;
  expect(result).toMatchObject({
    outcome: 'opened',
    base: 'main',
    branch: BRANCH,
    pullRequest: pull.html_url,
  });
  expect(pull).toMatchObject({ draft: true, title: 'Repair 2 failing tests', head: { sha: result.commit } });
  for (const part of ['Cause of pay.', 'Evidence of pay.', "+click('Pay now');", 'tests invite'])
    expect(pull.body).toContain(part);
  expect(added()).toEqual(["click('Add user');", "click('Pay now');"]);
  expect(project.onRemote('fsck', '--strict')).toBe('');
  expect(state()).toEqual(before);
  for (const page of [github.comments[0].body, summary()]) expect(page).toContain('flagged: Cause of bug.');
  expect(readHistory(project.root, 'shop').get('pay').pullRequest).toBe(pull.html_url);
  const { issues } = readJob(project.root, jobIds(project.root)[0]).report;
  expect(issues.map(({ pullRequest }) => pullRequest)).toEqual([pull.html_url, undefined]);
  expect(project.read('.stably/projects/shop/report.html')).toContain(`<a href="${pull.html_url}"`);

  expect(await run()).toMatchObject({ outcome: 'unchanged', commit: result.commit });
  expect(writes().map(({ path }) => path)).toEqual([
    '/repos/acme/shop/pulls',
    '/repos/acme/shop/issues/1/comments',
  ]);
});

test('keeps what was skipped or not run, until the base makes it needless', async () => {
  const { project, github, run, added } = await setUp();
  await project.fix('shop', [pay, bug]);
  await project.fix('admin', [invite]);
  const first = await run();

  project.advance({ [CART]: "// moved\nclick('Add');\n\nclick('Pay');\n" });
  await project.fix('shop', [{ id: 'pay', status: 'skipped' }]);
  expect(await run()).toMatchObject({ outcome: 'unchanged', commit: first.commit });

  await project.fix('shop', [add, { id: 'pay', status: 'skipped' }]);
  const second = await run({ root: project.freshClone().root });
  expect(second.published.map(({ issue, kept }) => `${issue} ${kept}`)).toEqual([
    'add false',
    'pay true',
    'invite true',
  ]);
  expect(added()).toEqual(["click('Add user');", "click('Add to cart');", "click('Pay now');"]);
  expect(github.pulls[0].body).toContain('Evidence of pay.');

  project.advance({ [APP]: 'reverted();\n', [USERS]: "click('By hand');\n" });
  await project.fix('shop', []);
  expect((await run()).outcome).toBe('withdrawn');
  expect(github.pulls).toMatchObject([{ title: 'Outdated: nothing is left to repair' }]);
  expect(github.pulls[0].body).not.toContain('Pay now');

  project.advance({ [APP]: 'later();\n' });
  await project.fix('admin', []);
  expect((await run()).outcome).toBe('nothing');
  expect(github.comments).toMatchObject([{ body: expect.stringContaining('**All is well** in admin') }]);
});

test('keeps a skipped repair beside a chain of new ones in its file, as autocrlf checks it out', async () => {
  const { project, run } = await setUp();
  await project.fix('shop', [pay]);
  await run();
  project.advance({ [APP]: 'newer();\n' });
  project.git('config', 'core.autocrlf', 'true');
  project.write({ [CART]: project.read(CART).replaceAll('\n', '\r\n') });
  const skipped = { id: 'pay', status: 'skipped' } as const;
  await project.fix('shop', [add, skipped]);
  await project.fix('shop', [{ id: 'done', swap: [CART, 'Done', 'Finish'] }, skipped]);
  expect(await run({ root: project.freshClone().root })).toMatchObject({ outcome: 'updated', heldBack: [] });
  expect(project.onRemote('show', `${BRANCH}:${CART}`)).toBe(
    "click('Add to cart');\n\nclick('Pay now');\n\nclick('Finish');\n",
  );
});

test('takes a rejected repair off the branch', async () => {
  const { project, run, added } = await setUp();
  await project.fix('shop', [pay, add]);
  await run();
  amendHistory(project.root, 'shop', ['add'], { rejected: true });
  expect((await run()).outcome).toBe('updated');
  expect(added()).toEqual(["click('Pay now');"]);
});

test("a stale run leaves a newer run's branch alone", async () => {
  const { project, run, added } = await setUp();
  await project.fix('shop', [pay]);
  const old = project.freshClone();
  project.advance({ [APP]: 'newer();\n' });
  await project.fix('shop', [add]);
  await run();
  expect(await run({ root: old.root })).toMatchObject({ outcome: 'stale', published: [] });
  expect(added()).toEqual(["click('Add to cart');"]);
});

test("never overwrites a person's commit, amend or rebase, until it is merged", async () => {
  const { project, github, run } = await setUp();
  await project.fix('shop', [pay], { apply: false });
  const { commit } = await run();
  project.advance({ [APP]: 'newer();\n' });
  await project.fix('shop', [add], { apply: false });
  for (const command of ['commit --allow-empty -m mine', 'commit --amend -m mine', 'rebase main']) {
    project.git('checkout', '--detach', commit);
    project.git(...command.split(' '));
    project.git('push', '--force', 'origin', `HEAD:refs/heads/${BRANCH}`);
    const theirs = project.git('rev-parse', 'HEAD');
    project.git('checkout', 'main');
    await expect(run()).rejects.toThrow(`${BRANCH} holds work that stably did not write.`);
    expect(project.onRemote('rev-parse', BRANCH).trim()).toBe(theirs);
  }
  Object.assign(github.pulls[0], { state: 'closed', merged_at: '2027-01-01T00:00:00Z' });
  expect((await run()).outcome).toBe('opened');
});

describe('on a pull request', () => {
  test('builds on its branch, not on the merge, and edits only our own comment', async () => {
    const { project, github, run, added } = await setUp();
    const { sha, env } = checkOutMerge(project, github);
    const copied = '<!-- stably:advice -->\nMine.';
    github.addComment(1, copied);
    github.addComment(1, copied, { login: 'other[bot]', type: 'Bot' });
    for (let count = 0; count < 120; count++) github.addComment(1, 'Chat');
    await project.fix('shop', [pay, bug]);
    const { branch, pullRequest } = await run({ env });
    expect(project.onRemote('rev-parse', `${branch}^@`).trim()).toBe(sha);
    expect(added(branch, 'feature/pay')).toEqual(["click('Pay now');"]);
    expect(github.pulls[1].base.ref).toBe('feature/pay');

    await project.fix('shop', []);
    await run({ env });
    const [first, second, ...rest] = github.comments;
    expect([first.body, second.body, rest.length]).toEqual([copied, copied, 121]);
    expect(rest.at(-1)).toMatchObject({ number: 1, body: expect.stringContaining(pullRequest) });
    expect(rest.at(-1).body).not.toContain('Cause of bug');
  });

  test.each(['fork/shop', 'acme/shop'])('a read-only token for %s leaves a patch', async (repository) => {
    const { project, github, run, branches, summary } = await setUp({ readOnly: true });
    const { env } = checkOutMerge(project, github, repository);
    project.git('remote', 'set-url', 'origin', github.cloneUrl);
    await project.fix('shop', [pay], { apply: false });
    const { outcome, patch } = await run({ env });
    expect([outcome, branches()]).toEqual(['patch', ['feature/pay', 'main']]);
    expect(summary()).toContain("+click('Pay now');");
    project.git('apply', patch);
    expect(project.read(CART)).toContain('Pay now');
  });
});

describe('credentials', () => {
  test.each([false, true])('pushes over HTTP when the checkout persists its own: %s', async (persists) => {
    const { project, github, run, said } = await setUp();
    project.git('remote', 'set-url', 'origin', github.cloneUrl);
    const header = `AUTHORIZATION: basic ${btoa(`x-access-token:${github.token}`)}`;
    if (persists) project.git('config', `http.${github.url}/.extraheader`, header);
    const config = project.read('.git/config');
    await project.fix('shop', [{ ...pay, rootCause: `Saw ${github.token}.` }]);
    const result = await run({ env: { GITHUB_REPOSITORY: undefined } });
    expect([result.outcome, project.read('.git/config')]).toEqual(['opened', config]);
    expect(JSON.stringify([result, said, github.pulls, project.onRemote('log', BRANCH)])).not.toContain(
      github.token,
    );
  });

  test('the token goes to no other host', async () => {
    const { project, run } = await setUp();
    const other = await startGitHubServer({ remote: project.remote });
    onTestFinished(() => other.close());
    project.git('remote', 'set-url', 'origin', other.cloneUrl);
    await expect(run({ env: { GIT_ASKPASS: '' } })).rejects.toThrow('origin cannot be read.');
    expect(other.requests.map(({ headers }) => headers.authorization)).toEqual([undefined]);
  });
});

test('waits out rate limits', async () => {
  const { project, github, run, said } = await setUp();
  await project.fix('shop', [pay]);
  github.failures.push(primaryLimit(-1), secondaryLimit(1));
  expect((await run()).outcome).toBe('opened');
  expect(said.filter((line) => line.includes('rate limit'))).toHaveLength(2);
});

test.each<[string, (world: Awaited<ReturnType<typeof setUp>>) => unknown, boolean]>([
  [
    "GitHub's rate limit did not lift in time.",
    ({ github }) => github.failures.push(primaryLimit(3600)),
    false,
  ],
  ['GITHUB_TOKEN is not set.', ({ github }) => delete github.env.GITHUB_TOKEN, false],
  ['GitHub does not accept GITHUB_TOKEN.', ({ github }) => (github.env.GITHUB_TOKEN = 'expired-1'), false],
  ['does not allow draft pull requests', ({ github }) => (github.drafts = false), true],
  [
    'GitHub Actions may not create pull requests',
    ({ github }) => (github.actionsMayCreatePulls = false),
    true,
  ],
  ['origin has a branch named stably.', ({ project }) => project.onRemote('branch', 'stably'), false],
  [
    'HEAD has commits that origin/main lacks.',
    ({ project }) => project.commit({ 'README.md': 'Private' }),
    false,
  ],
  [
    `origin rejected the push to ${BRANCH}.`,
    ({ project }) => {
      project.write({ '../remote.git/hooks/pre-receive': '#!/bin/sh\nexit 1\n' });
      chmodSync(join(project.remote, 'hooks/pre-receive'), 0o755);
    },
    false,
  ],
])('fails with "%s", and loses no repair', async (message, arrange, pushed) => {
  const world = await setUp();
  const { project, github, run, branches, summary } = world;
  await project.fix('shop', [pay, bug], { apply: false });
  arrange(world);
  await expect(run()).rejects.toThrow(message);
  expect([github.pulls, branches().includes(BRANCH)]).toEqual([[], pushed]);
  expect(project.read('.stably/repairs.patch')).toContain("+click('Pay now');");
  expect(summary()).toContain('Cause of bug.');
});

test('refuses on its own branch', async () => {
  const { project, run } = await setUp();
  project.git('checkout', '-b', BRANCH);
  await expect(run()).rejects.toThrow(`${BRANCH} is stably's own branch.`);
});
