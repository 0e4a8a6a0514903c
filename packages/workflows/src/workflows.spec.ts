import { expect, it } from 'vitest';
import { parse } from 'yaml';
import { detectToolchain } from './toolchain';
import { workflowFiles } from './workflows';

function workflows(config = {}, options = {}, files = { 'package-lock.json': '{}' }) {
  const toolchain = detectToolchain((file) => files[file]);
  const texts = workflowFiles({ folder: '.', toolchain, config, options: { branch: 'main', ...options } });
  return Object.fromEntries([...texts].map(([file, text]) => [file, parse(text)]));
}
const main = (...args) => workflows(...args)['stably.yml'];
const stably = (job) => job.steps.find(({ id }) => id === 'stably');
const using = (job, action) => job.steps.find(({ uses }) => uses?.includes(action));
const each = (jobs, pick) => Object.values(jobs).map(pick);

it('lets only the job that runs none of the app write, and gives only the fix step the model key', () => {
  const { permissions, jobs } = main();
  expect(permissions).toEqual({});
  expect(each(jobs, (job) => job.permissions)).toEqual([
    { contents: 'read' },
    { contents: 'read' },
    { contents: 'write', 'pull-requests': 'write' },
  ]);
  expect(each(jobs, (job) => JSON.stringify(job).match(/secrets\.\w+/g))).toEqual([
    null,
    ['secrets.ANTHROPIC_API_KEY'],
    ['secrets.STABLY_GITHUB_TOKEN'],
  ]);
  expect(using(jobs.pr, 'cache/restore')).toBeUndefined();
  expect(using(jobs.pr, 'setup-node').with).toEqual({ 'node-version': 24, 'package-manager-cache': false });
});

it('checks out the same head commit, with its history, in every job', () => {
  const ref = '${{ github.event.pull_request.head.sha }}';
  expect(each(main().jobs, (job) => using(job, 'checkout').with)).toEqual(
    Array(3).fill({ ref, 'fetch-depth': 0, 'persist-credentials': false }),
  );
});

it('stays red, and tests our own branch without fixing it', () => {
  const { jobs } = main();
  expect(JSON.stringify(jobs)).not.toContain('continue-on-error');
  expect(each(jobs, (job) => job.if)).toEqual([
    undefined,
    "${{ !cancelled() && !startsWith(github.head_ref || github.ref_name, 'stably/auto-fix') }}",
    '${{ !cancelled() && needs.fix.outputs.results }}',
  ]);
});

it('carries hidden folders from job to job, and saves the memory last', () => {
  const { test, fix, pr } = main().jobs;
  const memory = '.stably/fingerprints\n.stably/baselines\n.stably/history';
  expect([test, fix].map((job) => using(job, 'upload-artifact').with)).toMatchObject([
    { path: '.stably/runs', 'include-hidden-files': true },
    { path: `.stably/jobs\n.stably/projects\n${memory}`, 'include-hidden-files': true },
  ]);
  expect([fix, pr].map((job) => using(job, 'download-artifact').with.path)).toEqual([
    '.stably/runs',
    '.stably',
  ]);
  expect(
    [using(fix, 'cache/restore'), using(fix, 'cache/save'), pr.steps.at(-1)].map((step) => step.with.path),
  ).toEqual(Array(3).fill(memory));
});

it.each([
  [{ 'package-lock.json': '' }, 'npm ci', '--ignore-scripts'],
  [{ 'pnpm-lock.yaml': '' }, 'pnpm install --frozen-lockfile', '--ignore-scripts'],
  [{ 'yarn.lock': '# yarn lockfile v1' }, 'yarn install --frozen-lockfile', '--ignore-scripts'],
  [{ 'yarn.lock': '#\r\n__metadata:\r\n' }, 'yarn install --immutable', '--mode=skip-build'],
  [{ 'bun.lock': '' }, 'bun install --frozen-lockfile', '--ignore-scripts'],
  [
    { 'yarn.lock': '', 'package-lock.json': '', 'package.json': '\uFEFF{"packageManager": "npm@11.0.0"}' },
    'npm ci',
    '--ignore-scripts',
  ],
])('installs %j', (files, command, noScripts) => {
  const { test, pr } = main({}, {}, files).jobs;
  expect(test.steps.map(({ run }) => run)).toContain(command);
  expect(pr.steps.findLast(({ run }) => run).run).toBe(`${command} ${noScripts}`);
});

it.each([
  [{ 'pnpm-lock.yaml': "lockfileVersion: '9.0'" }, '10'],
  [{ 'pnpm-lock.yaml': "lockfileVersion: '6.0'" }, '8'],
  [{ 'pnpm-lock.yaml': '', 'package.json': '{"packageManager": "pnpm@9.1.0"}' }, undefined],
])('names the pnpm for %j', (files, version) => {
  expect(using(main({}, {}, files).jobs.test, 'pnpm').with.version).toBe(version);
});

it.each([
  [{}, 'The workspace has no lockfile'],
  [
    { 'yarn.lock': '', 'nx.json': '{"cli": {"packageManager": "pnpm"}}' },
    'The workspace has no pnpm lockfile',
  ],
  [{ 'yarn.lock': '', '.pnp.cjs': '' }, 'nodeLinker: node-modules'],
])('cannot install %j', (files, message) => {
  expect(() => main({}, {}, files)).toThrow(message);
});

it('maps the references of an environment from secrets', () => {
  const environments = {
    staging: {
      URL: 'https://${USER}:${PASS}@a.test/${GITHUB_SHA}',
      AGAIN: '${PASS}',
      AI: '${ANTHROPIC_API_KEY}',
    },
    live: { KEY: '${LIVE_KEY}' },
  };
  const schedules = { night: { cron: '0 2 * * *', stablyTestArgs: '--env live' } };
  const all = workflows({ environments, schedules }, { env: 'staging' });
  const env = { USER: '${{ secrets.USER }}', PASS: '${{ secrets.PASS }}' };
  const seen = (job) => [stably(job).with.env, stably(job).env];
  expect(each(all['stably.yml'].jobs, seen)).toEqual([
    ['staging', env],
    ['staging', { ...env, ANTHROPIC_API_KEY: '${{ secrets.ANTHROPIC_API_KEY }}' }],
    [undefined, undefined],
  ]);
  expect(each(all['stably.night.yml'].jobs, seen)).toEqual(
    Array(2).fill(['live', { LIVE_KEY: '${{ secrets.LIVE_KEY }}' }]),
  );
});

it.each([
  ['--project a', undefined],
  ['-g x --env-file=a --env-file "b c" -c e2e/night.ts', '-c "e2e/night.ts" --env-file "a" --env-file "b c"'],
])('gives the triage of a schedule the config and env files of %s', (stablyTestArgs, args) => {
  const { jobs } = workflows({ schedules: { night: { cron: '0 2 * * *', stablyTestArgs } } })[
    'stably.night.yml'
  ];
  expect(stably(jobs.triage).with.args).toBe(args);
});

it.each([
  [undefined, undefined, ['test', 'triage']],
  [true, undefined, ['test', 'fix', 'pr']],
  [true, false, ['test', 'triage']],
  [false, true, ['test', 'fix', 'pr']],
])('with autofix %s, runs a schedule with autofix %s as %j', (autofix, own, commands) => {
  const schedules = { night: { cron: '0 2 * * *', autofix: own } };
  const { on, jobs } = workflows({ autofix, schedules })['stably.night.yml'];
  expect(on).toEqual({ schedule: [{ cron: '0 2 * * *' }], workflow_dispatch: {} });
  expect(each(jobs, (job) => stably(job).with.command)).toEqual(commands);
});

it('keeps names and arguments as text', () => {
  const schedule = { cron: '0 2 * * *', stablyTestArgs: `-g "l'été \${{ secrets.A }} $(id)" #1` };
  const [, { name, jobs }] = Object.values(workflows({ schedules: { 'Été: ${{ a }}': schedule } }));
  expect(name).toBe('stably / Été: $ {{ a }}');
  expect(stably(jobs.test).with.args).toBe(
    `--shard=\${{ matrix.shard }}/\${{ strategy.job-total }} -g "l'été \${{ '\${{' }} secrets.A }} $(id)" #1`,
  );
});

it('gives each schedule a file of its own', () => {
  const names = ['a-b', 'a b', 'A-B', '../a/b', '夜', ''];
  const files = Object.keys(
    workflows({ schedules: Object.fromEntries(names.map((name) => [name, { cron: '0 2 * * *' }])) }),
  );
  expect(files.map((file) => file.replace(/[0-9a-f]{6}/, '#'))).toEqual([
    'stably.yml',
    'stably.a-b.yml',
    ...Array(3).fill('stably.a-b-#.yml'),
    ...Array(2).fill('stably.#.yml'),
  ]);
});

it.each([
  ["-g it's", 'A quote is not closed in the stablyTestArgs of the schedule "night"'],
  ['--shard=1/2', '--shard is in the stablyTestArgs of the schedule "night"'],
  ['--env=constructor', 'Unknown environment "constructor" in the stablyTestArgs of the schedule "night"'],
])('refuses the arguments %s', (stablyTestArgs, message) => {
  expect(() => workflows({ schedules: { night: { cron: '0 2 * * *', stablyTestArgs } } })).toThrow(message);
});
