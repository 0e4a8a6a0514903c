import { expect, test } from 'vitest';
import { repositoryName } from './addresses';
import { branchFor } from './under-test';

test.each([
  ['https://github.com/acme/shop.git', {}],
  ['https://me:secret@github.com/acme/shop/', {}],
  ['git@github.com:acme/shop.git', {}],
  ['ssh://git@ssh.github.com:443/acme/shop.git', {}],
  ['git@git.acme.test:acme/shop', { GITHUB_API_URL: 'https://git.acme.test/api/v3' }],
  ['/srv/other.git', { GITHUB_REPOSITORY: 'acme/shop' }],
])('names the repository of %s', (url, env) => {
  expect(repositoryName(env, url)).toBe('acme/shop');
});

test.each([
  ['git@other.test:acme/shop.git', {}, 'The remote is not a repository on github.com.'],
  ['', { GITHUB_REPOSITORY: 'shop' }, 'GITHUB_REPOSITORY is shop.'],
  ['', { GITHUB_API_URL: 'nowhere' }, 'GITHUB_API_URL is nowhere.'],
])('refuses %j with %j', (url, env, message) => {
  expect(() => repositoryName(env, url)).toThrow(message);
});

test('each base has a branch of its own, and none is inside another', () => {
  expect(branchFor('main', 'main')).toBe('stably/auto-fix');
  const names = ['a', 'a/b', 'a-b', 'A/b', '機能', '修正'].map((base) => branchFor(base, 'main'));
  expect(new Set(names).size).toBe(6);
  for (const name of names) expect(name).toMatch(/^stably\/auto-fix-[a-z\d-]+$/);
});
