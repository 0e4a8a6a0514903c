import { Command } from 'commander';
import { expect, it } from 'vitest';
import { basesOf } from './bases';
import { addFlags } from './flags';

it.each([
  ['--dry-run --retrySkipped', { dryRun: true, retrySkipped: true }],
  ['--max-budget-usd 1.5 --maxTurnsPerIssue=many', { maxBudgetUsd: 1.5, maxTurnsPerIssue: 'many' }],
  ['--grep 404 --runId 7', { grep: '404', runId: '7' }],
  ['--heal-allowlist a,src/*.{ts,tsx} --healAllowlist b', { healAllowlist: ['a', 'src/*.{ts,tsx}', 'b'] }],
  ['--price {"input":1}', { price: { input: 1 } }],
])('reads %s', (line, options) => {
  const command = new Command().argument('[runId]');
  addFlags(command, 'fix');
  expect(command.parse(line.split(' '), { from: 'user' }).opts()).toEqual(options);
});

it.each([
  [{ NX_BASE: 'abc', GITHUB_BASE_REF: 'next' }, ['abc', 'origin/abc']],
  [{ GITHUB_BASE_REF: '', SYSTEM_PULLREQUEST_TARGETBRANCH: 'refs/heads/next' }, ['next', 'origin/next']],
  [{}, ['origin/HEAD', 'main', 'origin/main', 'master', 'origin/master']],
])('takes the base from %j', (env, bases) => {
  expect(basesOf(import.meta.dirname, env)).toEqual(bases);
});
