import { amendHistory } from '@stably/workspace';
import { describe, expect, test } from 'vitest';
import { publish } from './publish';
import { add, APP, CART, invite, menu, pay, SHARED, TempProject, USERS, type Found } from './temp-project';

const dry = { apply: false };
const ALONE = 'It was verified together with a repair that is not published.';
const RIVAL = `Another repair edits the same place of ${SHARED}.`;
const changed = (file: string) =>
  `It was verified with ${file} uncommitted or since changed. Commit your work, and run fix again.`;
const reject = (project: TempProject, id: string) =>
  amendHistory(project.root, 'shop', [id], { rejected: true });
const run = (project: TempProject, dryRun = true) =>
  publish({ root: project.root, mode: 'commit', dryRun, env: {}, say() {} });

describe('which repairs are published', () => {
  test.each<[string, (project: TempProject) => Promise<unknown>, string[], Record<string, string>]>([
    [
      'not one that was verified with uncommitted work',
      async (project) => {
        project.write({ [APP]: 'total = 2;\n' });
        await project.fix('shop', [pay]);
      },
      [],
      { pay: changed(APP) },
    ],
    [
      'after a commit, only those that it cannot matter to',
      async (project) => {
        await project.fix('shop', [pay], dry);
        await project.fix('admin', [menu], dry);
        project.commit({ [USERS]: 'other();\n' });
      },
      ['pay'],
      { menu: changed(USERS) },
    ],
    [
      'what a newer job on the same basis left standing, and no dry run',
      async (project) => {
        await project.fix('shop', [pay, add], dry);
        await project.fix('shop', [
          { id: 'pay', status: 'flagged' },
          { id: 'add', status: 'skipped' },
        ]);
        await project.fix('shop', [menu], { ...dry, change: ({ report }) => (report.repairs = 'dry-run') });
      },
      ['add'],
      {},
    ],
    [
      'not a rejected one, its twin, or those that need it',
      async (project) => {
        await project.fix('admin', [menu], dry);
        await project.fix('shop', [menu, { ...pay, test: 'menu' }, add]);
        await project.fix('admin', [invite]);
        reject(project, 'menu');
      },
      ['add'],
      { menu: 'A person rejected it.', pay: ALONE, invite: changed(SHARED) },
    ],
    [
      'no repair of a test without the patch of the app that it ran against',
      async (project) => {
        const patch: Found = { id: 'bug', category: 'actual_bug', swap: [APP, '1', '2'] };
        await project.fix('shop', [patch, pay], { change: ({ scope }) => (scope.appAllowlist = ['shop']) });
        reject(project, 'bug');
      },
      [],
      { bug: 'A person rejected it.', pay: ALONE },
    ],
    [
      'neither of two projects that disagree',
      async (project) => {
        await project.fix('shop', [menu], dry);
        await project.fix('admin', [{ id: 'other', swap: [SHARED, 'Menu', 'Start'] }], dry);
      },
      [],
      { menu: RIVAL, other: RIVAL },
    ],
    [
      'nothing that the path policy forbids, whatever the record allows',
      async (project) => {
        project.commit({ '.github/ci.yml': 'on: push\n' });
        await project.fix('shop', [{ id: 'ci', swap: ['.github/ci.yml', 'push', 'fork'] }, pay], {
          ...dry,
          change: ({ scope, repairs }) => {
            scope.testFiles.push('.github/ci.yml');
            Object.assign(repairs[1].edits[0], { end: 9999 });
          },
        });
      },
      [],
      {
        ci: '.github/ci.yml configures stably, Nx or CI, and no repair may edit that.',
        pay: `Its edits do not fit ${CART}, or leave it empty.`,
      },
    ],
  ])('%s', async (_, arrange, published, held) => {
    const project = TempProject.create();
    await arrange(project);
    const result = await run(project);
    expect(result.published.map(({ issue }) => issue)).toEqual(published);
    expect(Object.fromEntries(result.heldBack.map(({ issue, reason }) => [issue, reason]))).toEqual(held);
  });
});

test('repairs on top of repairs, a shared edit and a later green job make one commit, once', async () => {
  const project = TempProject.create();
  await project.fix('admin', [menu], dry);
  await project.fix('shop', [add, menu]);
  await project.fix('shop', [pay]);
  await project.fix('shop', []);
  expect((await run(project, false)).published).toHaveLength(4);
  expect(project.read(CART)).toBe("click('Add to cart');\n\nclick('Pay now');\n\nclick('Done');\n");
  expect(project.git('status', '--porcelain')).toBe('');
  expect(await run(project, false)).toMatchObject({ outcome: 'nothing', heldBack: [] });
});

test('a record cannot name a path as its project', async () => {
  const project = TempProject.create();
  await project.fix('shop', [pay], { change: ({ report }) => (report.project = '../../x') });
  await expect(run(project)).rejects.toThrow('is not a record that stably wrote');
});
