import { expect, it } from 'vitest';
import { findConfigs } from './configs';
import { plainGraph, withSuites } from './plain-graph';
import { tempRepository } from './temp-repository';
import { tempWorkspace } from './temp-workspace';

const manifest = (name, rest = {}) => JSON.stringify({ name, ...rest });
const served = { scripts: { dev: 'vite' } };
const shown = (graph) =>
  graph.map(
    ({ name, root, isApp, dependencies }) => `${name} in ${root}${isApp ? ', an app' : ''}: ${dependencies}`,
  );

it('finds one config a folder, and none that is ignored or installed', () => {
  const files = ['', 'é e2e/', 'node_modules/a/', 'dist/'].map((folder) => [
    `${folder}playwright.config.ts`,
    '',
  ]);
  const others = { 'playwright.config.js': '', 'a/playwright.config.ts.bak': '', '.gitignore': 'dist' };
  const all = { ...Object.fromEntries(files), ...others };
  expect(findConfigs(tempRepository(all).root)).toEqual([
    'playwright.config.ts',
    'é e2e/playwright.config.ts',
  ]);
  expect(findConfigs(tempWorkspace(all))).toHaveLength(3);
});

it.each([
  [
    'a config at the root',
    { 'playwright.config.ts': '', 'package.json': `\uFEFF${manifest('shop')}` },
    ['shop in ., an app: '],
  ],
  [
    'a package of tests',
    { 'e2e/playwright.config.ts': '', 'e2e/package.json': '{}' },
    ['e2e in e2e: e2e-1', 'e2e-1 in ., an app: '],
  ],
  [
    'npm workspaces',
    {
      'package.json': manifest('all'),
      'apps/a/package.json': manifest('a', { ...served, dependencies: { ui: '*', react: '*' } }),
      'apps/a/e2e/playwright.config.ts': '',
      'apps/b/package.json': manifest('b', served),
      'apps/b/playwright.config.ts': '',
      'smoke-tests/playwright.config.ts': '',
      'ui/package.json': manifest('ui'),
    },
    [
      'apps-a-e2e in apps/a/e2e: a',
      'b in apps/b, an app: ',
      'smoke-tests in smoke-tests: b,all,a,ui',
      'all in ., an app: b,a,ui',
      'a in apps/a, an app: ui',
      'ui in ui: ',
    ],
  ],
])('builds the graph of %s', (_, files, expected) => {
  const { root } = tempRepository(files);
  expect(shown(plainGraph(root, findConfigs(root)))).toEqual(expected);
});

it('adds a project for a config that Nx has none for', () => {
  const shop = { name: 'shop', root: 'shop', sourceRoot: 'shop', isApp: true, dependencies: [], starts: [] };
  const graph = withSuites(tempWorkspace({}), [shop], ['shop/e2e/playwright.config.ts']);
  expect(shown(graph)).toEqual(['shop in shop, an app: ', 'shop-e2e in shop/e2e: shop']);
});
