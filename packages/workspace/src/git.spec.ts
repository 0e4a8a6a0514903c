import { expect, it } from 'vitest';
import { Repository } from './git';
import { tempRepository } from './temp-repository';

const NAMES = ['top.ts', 'a/b.ts', 'a/b/c.ts', '[id]/*.ts', ':odd/é\tx.ts', '-dash/日本.ts'];
const MANY = Array.from({ length: 250 }, (_, at) => `many/${at}/index.ts`);

it.each(['.', 'below root'])('reads files of any name and number from a commit, in %s', async (folder) => {
  const files = [...NAMES, ...MANY];
  const { root, write } = tempRepository(
    Object.fromEntries(files.map((file) => [file, `${file}\n`])),
    folder,
  );
  write({ 'top.ts': 'changed', 'a/new.ts': '' });
  const repository = await Repository.open(root);

  const absent = ['a/new.ts', 'a/b', 'nowhere/x.ts'];
  expect(repository.read('HEAD', [...absent, ...files])).toEqual([
    ...absent.map(() => undefined),
    ...files.map((file) => `${file}\n`),
  ]);
  expect(repository.read('HEAD^', ['top.ts'])).toEqual([undefined]);
});
