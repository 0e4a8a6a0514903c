import { expect, it } from 'vitest';
import { Repository } from './git';
import { tempRepository } from './temp-repository';
import { differences, treeOf } from './trees';

const FILES = { 'app/main é.ts': 'a\n', 'other/main.ts': 'b\n', 'package.json': '{}\n' };
const now = async (root) => treeOf(root, await Repository.open(root));

it.each(['.', 'below root'])('tells states apart by their content, in %s', async (folder) => {
  const { root, write, commit } = tempRepository(FILES, folder);
  const between = async (a, unrelated = []) =>
    differences(await Repository.open(root), a, await now(root), unrelated);
  const first = await now(root);
  write({ 'app/main é.ts': 'c\n', 'app/new.json': '{}', 'other/main.ts': undefined });
  const dirty = await now(root);
  expect((await between(first)).sort()).toEqual(['app/main é.ts', 'app/new.json', 'other/main.ts']);
  expect(await between(first, ['app'])).toEqual(['other/main.ts']);

  commit({});
  expect(await between(dirty)).toEqual([]);
  commit({ 'package.json': '{ }\n' });
  expect(await between(dirty)).toEqual(['package.json']);
  expect(await between({ commit: 'f'.repeat(40), uncommitted: {} })).toBeUndefined();
});

it('overlooks what tools leave about, and a file that was only touched', async () => {
  const { root, write } = tempRepository(FILES);
  write({
    ...FILES,
    'out.json': '',
    'app/playwright-report/index.html': '',
    'app/x.log': '',
    '.stably/a.ts': '',
    'app/.env': '',
  });
  expect((await now(root)).uncommitted).toEqual({});
});

it('sees a new file of an app whose folder is named like a report', async () => {
  const { root, write } = tempRepository(FILES);
  write({ 'apps/sales-report/page.tsx': 'a' });
  expect(Object.keys((await now(root)).uncommitted)).toEqual(['apps/sales-report/page.tsx']);
});
