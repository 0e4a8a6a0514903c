import { cpSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { startGitHubServer } from '../tools/github-server.mjs';
import { added, CART, CART_SPEC, CATALOGUE, CHECKOUT, fix, HEADER, SHELL, shop, verdicts } from './shop';

const KEPT = ['fingerprints', 'baselines', 'history'];

function carry(from, to, folders) {
  for (const folder of folders.map((name) => `.stably/${name}`))
    if (from && existsSync(from.path(folder)))
      cpSync(from.path(folder), to.path(folder), { recursive: true });
}

it('turns a sharded red run over two apps into one draft pull request, and keeps that up to date', async () => {
  const author = await shop();
  const remote = join(author.home, 'remote.git');
  author.git('init', '-q', '--bare', '-b', 'main', remote);
  const github = await startGitHubServer({ remote });
  onTestFinished(() => github.close());
  const push = (message) => {
    author.commit(message);
    author.git('push', '-q', remote, 'main');
  };
  const published = () => author.git('--git-dir', remote, 'diff', '-U0', 'main...stably/auto-fix');

  let cache;
  /** Each job has a clone of its own, at another path. */
  async function build(id, shards, command = 'fix') {
    const env = { CI_BUILD_ID: id };
    const [fixer, publisher] = [author.clone(remote), author.clone(remote)];
    for (const shard of shards) {
      const runner = author.clone(remote);
      await runner.stably(`test --shard=${shard} --timeout=1500`, { env });
      carry(runner, fixer, ['runs']);
    }
    carry(cache, fixer, KEPT);
    const summary = join(author.home, `${id}.md`);
    const fixed = await fixer.stably(command, { env: { ...env, GITHUB_STEP_SUMMARY: summary } });
    carry(fixer, publisher, ['jobs', ...KEPT]);
    const opened = await publisher.stably('pr', { env: github.env });
    expect(opened.code, opened.output).toBe(0);
    expect(publisher.git('status', '--porcelain', '--branch')).toBe('## main...origin/main\n');
    cache = publisher;
    return {
      ...fixed,
      summary: readFileSync(summary, 'utf8'),
      shop: fixer.report('shop-e2e'),
      admin: fixer.report('admin-e2e'),
    };
  }

  author.replace(HEADER, 'Sign in', 'Log in');
  author.replace(CATALOGUE, 'Add to cart', 'Add to basket');
  push('Reword two buttons');
  const first = await build('one', ['1/3', '2/3', '3/3']);
  expect(first.code, first.output).toBe(0);
  // The second project has been checked with the shared edit, and the first has passed with it.
  expect(first.output.match(/Checking \S+/g)).toEqual(['Checking shop-e2e,']);
  expect([first.shop.run, first.admin.run]).toEqual(['one', 'one']);
  expect(github.pulls).toMatchObject([
    { draft: true, state: 'open', head: { ref: 'stably/auto-fix' }, base: { ref: 'main' } },
  ]);
  expect(published().match(/^\+\+\+ b\/.*/gm)).toEqual([
    '+++ b/apps/shop-e2e/src/shop-page.ts',
    `+++ b/${SHELL}`,
  ]);

  author.replace(CART, 'line.price * line.quantity', 'line.price');
  push('Break the total');
  const second = await build('two', ['1/3']);
  expect(second.code).toBe(1);
  expect(second.shop.notes.join()).toContain('lacks shards 2/3, 3/3');
  expect(verdicts(second.shop), second.output).toEqual([
    'fixed ui_change',
    'fixed ui_change',
    'flagged actual_bug',
  ]);
  expect(second.summary).toContain('Total: \\$8.50');
  expect(github.pulls).toHaveLength(1);
  expect(author.git('--git-dir', remote, 'merge-base', 'main', 'stably/auto-fix')).toBe(
    author.git('rev-parse', 'main'),
  );
  expect(published()).not.toContain('8.50');
  expect(github.comments).toHaveLength(1);

  const third = await build('three', [], 'fix --project admin-e2e');
  expect(third.code).toBe(1);
  expect(third.admin.issues).toMatchObject([{ status: 'skipped', pullRequest: github.pulls[0].html_url }]);
  expect(github.pulls).toMatchObject([{ draft: true, state: 'open' }]);
  expect(published()).toMatch(/Add to basket[^]*Log in/);
  expect(github.comments).toHaveLength(1);
});

it('runs only what the record cannot vouch for, and checks a record of other files again', async () => {
  const workspace = await shop();
  workspace.replace(CHECKOUT, 'Email address', 'Your email');
  const red = await workspace.stably('test --config apps/shop-e2e/playwright.config.ts --timeout=2000');
  const [, runId] = /stably fix (\S+)/.exec(red.output);

  const resumed = await fix(workspace, '--dryRun');
  expect(resumed.output).toContain(`Run ${runId}: 3 results taken from the record, 1 test to run`);
  expect(resumed.report.tests).toMatchObject({ passed: 3, repaired: 1 });

  const elsewhere = await workspace.stably(`triage ${runId}`, { env: { BASE_URL: 'https://shop.invalid' } });
  expect(elsewhere.output).toContain(
    'tested a local server, and the Playwright config now points at shop.invalid',
  );

  // This test passed in the record.
  workspace.replace(CART, 'line.price * line.quantity', 'line.price');
  const again = await workspace.stably(`fix ${runId}`);
  expect(again.code).toBe(1);
  expect(again.output).toContain('tested other files than these');
  expect(verdicts(workspace.report('shop-e2e'))).toEqual(['fixed ui_change', 'flagged actual_bug']);
  expect(added(workspace).join()).toContain('Your email');
  expect(workspace.read(CART_SPEC)).toContain('$17.00');
});

it('triages a report of thousands of failures from their errors and the diff', async () => {
  const workspace = await shop();
  workspace.replace(CATALOGUE, 'Add to cart', 'Add to basket');
  workspace.replace(CART, 'line.price * line.quantity', 'line.price');
  const messages = [
    "Error: locator.click: Test timeout of 30000ms exceeded.\nCall log:\n  - waiting for getByRole('button', { name: 'Add to cart' })\n",
    'Error: expect(locator).toHaveText(expected) failed\n\nLocator:  getByTestId(\'cart-total\')\nExpected: "Total: $17.00"\nReceived: "Total: $8.50"\n',
  ];
  workspace.write(
    'apps/shop-e2e/src/many.spec.ts',
    `import { test } from '@playwright/test';\nfor (let n = 0; n < 2000; n++) test(\`case \${n}\`, () => {});\n`,
  );
  const listing = await workspace.start('playwright', [
    'test',
    '-c',
    'apps/shop-e2e',
    'many',
    '--list',
    '--reporter=json',
  ]).done;
  const report = JSON.parse(listing.output);
  for (const [index, { tests }] of report.suites[0].specs.entries()) {
    const error = { message: messages[index % 2] };
    Object.assign(tests[0], {
      status: 'unexpected',
      results: [
        {
          status: 'failed',
          retry: 0,
          duration: 1,
          error,
          errors: [error],
          attachments: [],
          stdout: [],
          stderr: [],
        },
      ],
    });
  }
  workspace.write('results.json', JSON.stringify(report));

  const { code, output } = await workspace.stably('triage results.json');
  expect(code, output).toBe(0);
  const { issues } = workspace.report('shop-e2e');
  expect(issues.map(({ category, tests }) => [category, tests.length])).toEqual([
    ['actual_bug', 1000],
    ['ui_change', 1000],
  ]);
  expect(issues[0].evidence[0]).toMatchObject({ kind: 'diff', file: CART });
});
