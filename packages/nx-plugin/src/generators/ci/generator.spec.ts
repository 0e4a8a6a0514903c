import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createTree } from '@nx/devkit/testing';
import { flushChanges, FsTree } from 'nx/src/generators/tree';
import { format } from 'prettier';
import { beforeEach, expect, it, onTestFinished, vi } from 'vitest';
import { parse, stringify } from 'yaml';
import ci from './generator';

const REPOSITORY = join(import.meta.dirname, '../../../../..');
const { lintWorkflows } = await import(join(REPOSITORY, 'tools/actionlint.mjs'));

const MAIN = '.github/workflows/stably.yml';
const NIGHT = '.github/workflows/stably.night.yml';
const SCHEDULED = { 'stably.yaml': '\uFEFFschedules:\r\n  night:\r\n    cron: 0 2 * * *\r\n' };
const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
beforeEach(() => void warn.mockClear());

function filled(files = {}, tree = createTree()) {
  for (const [file, text] of Object.entries({ 'nx.json': '{}', 'package-lock.json': '{}', ...files }))
    tree.write(file, text);
  return tree;
}
function generated(files, flags) {
  const tree = filled(files);
  ci(tree, flags);
  return tree;
}
function onDisk(folder, files, branch = 'main') {
  const top = mkdtempSync(join(tmpdir(), 'stably é '));
  onTestFinished(() => rmSync(top, { recursive: true, force: true }));
  const git = (...args) => execFileSync('git', args, { cwd: top });
  git('init', '-q', '-b', branch);
  mkdirSync(join(top, folder), { recursive: true });
  return { top, git, tree: filled(files, new FsTree(join(top, folder), false)) };
}
const read = (tree, file) => tree.read(file, 'utf-8');
const warnings = () => warn.mock.calls.map(([message]) => message);

const AWKWARD = stringify({
  environments: { "l'été": { URL: '${URL}' } },
  schedules: {
    night: { cron: '*/5 * * * *' },
    'Été: "${{ a }}" $(id)': {
      cron: '20/15 4-6 * JAN-jun mon-FRI',
      stablyTestArgs: `-g "it's \${{ nonsense }} }} $(id) \`id\`"\n--project '夜'`,
      autofix: true,
    },
  },
});

it.each([
  ['.', {}],
  ['.', { 'pnpm-lock.yaml': '', '.nvmrc': '22' }],
  ['.', { 'yarn.lock': '' }],
  ['.', { 'yarn.lock': '__metadata:' }],
  ['.', { 'bun.lock': '' }],
  ['my web/café', { 'pnpm-lock.yaml': '', '.node-version': '22' }],
])('writes workflows that actionlint accepts, in %s with %j', (folder, files) => {
  // With the Action in place, actionlint checks its metadata and the inputs that it is given.
  const action = { 'node_modules/stably/action.yml': readFileSync(join(REPOSITORY, 'action.yml')) };
  const { top, tree } = onDisk(folder, { ...files, ...action, 'stably.yaml': AWKWARD });
  ci(tree, { env: "l'été", branch: 'c++/1.0!' });
  expect(tree.listChanges().filter(({ path }) => path.includes('.github/workflows/'))).toHaveLength(3);
  flushChanges(tree.root, tree.listChanges());
  expect(lintWorkflows(top)).toBe('');
});

it('has an actionlint that objects, and not to our own workflow', () => {
  const { top, tree } = onDisk('.', { [MAIN]: 'on: push\njobs: {}' });
  flushChanges(top, tree.listChanges());
  expect(lintWorkflows(top)).toContain('"jobs" section should not be empty');
  expect(lintWorkflows(REPOSITORY)).toBe('');
});

it('writes at the git root for a workspace below it', () => {
  const { tree } = onDisk('web', SCHEDULED);
  ci(tree);
  flushChanges(tree.root, tree.listChanges());
  const { steps } = parse(read(tree, '../.github/workflows/stably-web.yml')).jobs.fix;
  expect(steps.find(({ id }) => id === 'stably')).toMatchObject({
    uses: './web/node_modules/stably',
    with: { 'working-directory': 'web' },
  });

  const again = filled({ 'stably.yaml': '' }, new FsTree(tree.root, false));
  ci(again);
  expect(again.listChanges().map(({ type, path }) => `${type} ${path}`)).toEqual([
    'UPDATE stably.yaml',
    'DELETE ../.github/workflows/stably-web.night.yml',
  ]);
});

it.each([
  ['trunk', {}, undefined, 'trunk'],
  ['feature', { 'nx.json': '{"defaultBase": "origin/develop"}' }, undefined, 'develop'],
  ['feature', { 'nx.json': '{"defaultBase": "main"}' }, 'release/2', 'release/2'],
])('on %s with %j and a remote head of %s, tests pushes to %s', (current, files, remote, branch) => {
  const { git, tree } = onDisk('.', files, current);
  if (remote) git('symbolic-ref', 'refs/remotes/origin/HEAD', `refs/remotes/origin/${remote}`);
  ci(tree);
  expect(parse(read(tree, MAIN)).on.push.branches).toEqual([branch]);
});

it('has three shards unless told, and remembers what it was told', () => {
  const tree = generated({ 'stably.yaml': 'environments: { live: {} }' });
  const shards = () => parse(read(tree, MAIN)).jobs.test.strategy.matrix.shard;
  expect(shards()).toEqual([1, 2, 3]);
  ci(tree, { shards: 2, env: 'live', branch: 'trunk' });
  const told = read(tree, MAIN);
  ci(tree);
  expect([shards(), read(tree, MAIN)]).toEqual([[1, 2], told]);
  ci(tree, { env: '' });
  expect(read(tree, MAIN)).not.toContain('live');
});

it.each([
  ['CRLF and a BOM', (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`],
  ['a formatter', (text) => format(text, { parser: 'yaml', tabWidth: 4 })],
])('does not take %s for an edit', async (_, save) => {
  const tree = generated(SCHEDULED);
  for (const file of [MAIN, NIGHT]) tree.write(file, await save(read(tree, file)));
  const saved = read(tree, MAIN);
  tree.write('stably.yaml', '');
  ci(tree);
  expect([read(tree, MAIN), tree.exists(NIGHT), warnings()]).toEqual([saved, false, []]);
  ci(tree, { shards: 1 });
  expect(read(tree, MAIN)).toContain('shard: [1]');
});

it.each([
  ['a value', (text) => text.replace('ubuntu-latest', 'self-hosted')],
  ['a comment', (text) => `${text}# Ask the web team first.\n`],
  ['a slip', (text) => `${text}  : [`],
])('keeps %s that a person put in, unless forced', (_, edit) => {
  const tree = generated(SCHEDULED);
  const original = read(tree, MAIN);
  const edited = [MAIN, NIGHT].map((file) => edit(read(tree, file)));
  [MAIN, NIGHT].forEach((file, at) => tree.write(file, edited[at]));
  tree.write('stably.yaml', '');
  ci(tree, { shards: 5 });
  expect([read(tree, MAIN), read(tree, NIGHT)]).toEqual(edited);
  expect(warnings().map((message) => message.split(':')[0])).toEqual([
    `${MAIN} is left as it is`,
    `${NIGHT} is left as it is`,
  ]);
  ci(tree, { force: true });
  expect([read(tree, MAIN), tree.exists(NIGHT)]).toEqual([original, false]);
});

it("leaves a person's own workflows, and another workspace's", () => {
  const others = {
    [NIGHT]: 'on: push',
    '.github/workflows/stably-web.night.yml': read(generated(SCHEDULED), NIGHT),
  };
  const tree = generated({ ...others, [MAIN]: 'on: push' });
  expect(read(tree, MAIN)).toBe('on: push');
  ci(tree, { force: true });
  expect(Object.keys(others).map((file) => read(tree, file))).toEqual(Object.values(others));
});

it.each([
  ['schedules: { a: { cron: 0 2 * * * }, b: { cron: 0 2 * * 7 } }', {}, 'The schedule "b" has a bad cron'],
  ['schedules: { a: {} }', {}, 'schedules.a.cron is missing'],
  ['environments: { live: {} }', { env: 'life' }, 'Unknown environment "life" in --env'],
  ['', { shards: 0 }, 'shards is 0'],
  ['', { shard: 2 }, 'Did you mean "shards"?'],
])('writes nothing for %j with %j', (yaml, flags, message) => {
  const tree = filled({ 'stably.yaml': yaml });
  expect(() => ci(tree, flags)).toThrow(message);
  expect(tree.exists('.github')).toBe(false);
});

it.each([
  ['file:tools/stably-0.1.0.tgz', []],
  ['file:../stably-0.1.0.tgz', ['stably is installed from ../stably-0.1.0.tgz']],
  ['git+ssh://git@example.invalid/stably.git', ['stably is installed from git']],
])('says whether a runner can install %s', (stably, expected) => {
  generated({ 'package.json': JSON.stringify({ devDependencies: { stably } }) });
  expect(warnings().map((message) => message.split(',')[0])).toEqual(expected);
});
