import { describe, expect, it } from 'vitest';
import { AppHistory } from './app-history';
import { Repository } from './git';
import { createSources } from './sources';
import { tempRepository } from './temp-repository';

const PAGE = 'app/[id] é.html';
const page = (id) => ({ [PAGE]: `<main>\n  <button id="${id}">Pay</button>\n</main>\n` });
const pairs = ({ renames }) => renames.map(({ before, after }) => `${before} ${after}`).sort();

async function historyOf({ root }, given = {}) {
  const scope = {
    folders: ['app'],
    isTestCode: (file) => file.includes('fixture'),
    testDirs: ['e2e'],
    bases: ['main'],
  };
  return new AppHistory(await Repository.open(root), createSources(root), { ...scope, ...given });
}

describe.each(['.', 'web (new)'])('a workspace in %j', (folder) => {
  const start = (files = {}) => tempRepository({ ...page('old'), 'e2e/a.spec.ts': '1', ...files }, folder);

  it.each([
    [page('new'), ['old new']],
    [{ [PAGE]: `\uFEFF${page('new')[PAGE].replaceAll('\n', '\r\n')}` }, ['old new']],
    [{ [PAGE]: undefined }, []],
    [{ 'app/fixture.html': '<p id="b"></p>', 'other/a.html': '<p id="b"></p>' }, []],
  ])('reads the uncommitted work %j', async (files, expected) => {
    const repository = start({ 'app/fixture.html': '<p id="a"></p>', 'other/a.html': '<p id="a"></p>' });
    repository.write(files);
    expect(pairs(await (await historyOf(repository)).recent())).toEqual(expected);
  });

  it('compares with HEAD, the base and the last green run, or only with `since`', async () => {
    const repository = start();
    repository.git('switch', '-c', 'work');
    const commit = repository.commit(page('green'));
    repository.commit(page('head'));
    repository.write(page('new'));
    const baseline = { version: 1, commit, uncommitted: page('draft') };
    const recent = async (scope) => pairs(await (await historyOf(repository, scope)).recent());
    expect(await recent({ baseline })).toEqual(['draft new', 'green new', 'head new', 'old new']);
    expect(await recent({ baseline, since: commit })).toEqual(['green new']);
    expect(await recent({ baseline: { ...baseline, commit: 'f'.repeat(40) } })).toEqual([
      'head new',
      'old new',
    ]);
    await expect(recent({ since: 'nope' })).rejects.toThrow('"nope" is not a commit');
  });

  it('finds the commit that took a word away, behind later changes to the tests', async () => {
    const repository = start();
    const commit = repository.commit(page('new'));
    repository.commit({ 'e2e/a.spec.ts': '2' });
    const history = await historyOf(repository);
    expect(pairs(await history.about(['unknown']))).toEqual([]);
    expect((await history.about(['old'])).renames).toMatchObject([
      { file: PAGE, before: 'old', after: 'new', commit },
    ]);
  });

  it('counts commits that the tests have not followed', async () => {
    const repository = start();
    repository.commit(page('new'));
    const history = await historyOf(repository);
    expect([pairs(await history.recent()), pairs(await history.lately())]).toEqual([[], ['old new']]);
  });

  it('gives the texts that restore a commit, but for denied files', async () => {
    const repository = start();
    repository.write({ ...page('new'), 'app/new.ts': 'a', 'app/.env': 'A=1' });
    expect(await (await historyOf(repository)).appAt('HEAD')).toEqual(
      new Map([
        ['app/new.ts', undefined],
        [PAGE, page('old')[PAGE]],
      ]),
    );
  });

  it('sees that a lazy route kept the address which a link lost', async () => {
    const link = (href) => ({ 'app/nav.html': `<a href="${href}">Us</a>` });
    const repository = start({
      ...link('/about'),
      'app/routes.ts': "[{ path: '/about', load: () => import('./a') }];",
    });
    repository.write(link('/team'));
    const history = await historyOf(repository);
    const { renames } = await history.recent();
    expect(await history.inContext(renames[0], renames)).toMatchObject({
      beforeElsewhere: true,
      afterElsewhere: false,
    });
  });
});

it.each([
  ['Save', '<b>Save</b>', 1],
  ['Saved', "toast('Saved from ' + place);", 1],
  ['Save', '// Save\n/* Save */\n<b>Saved</b>', 0],
  [
    'cart',
    "import a from './cart';\nexport * from './cart';\n} from './cart';\nlazy(() => import('./cart'));",
    0,
  ],
  ['row', '<b class="row-wide">', 0],
  ['Заказ', '<b>Заказы</b>\n<b>Заказ</b>', 1],
])('counts the lines that show %j in %j', async (word, text, expected) => {
  const history = await historyOf(
    tempRepository({ 'app/a.tsx': text, 'app/a.css': word, 'app/a.spec.ts': word }),
  );
  expect(await history.occurrences(word)).toBe(expected);
});
