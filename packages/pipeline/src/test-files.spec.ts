import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { createSources, findConfigs, plainGraph, Repository } from '@stably/workspace';
import { expect, it, onTestFinished } from 'vitest';
import { projectOf } from './graph';
import { findTestFiles } from './test-files';

const imports = (...files) => files.map((file) => `import '${file}';\n`).join('');
const pageObject = (...files) => imports('@playwright/test', ...files);
const spec = (...files) => `${pageObject(...files)}test('a', () => {});`;

async function testCodeOf(testDir, files) {
  const root = mkdtempSync(join(tmpdir(), 'stably é '));
  onTestFinished(() => rmSync(root, { recursive: true }));
  for (const [file, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, file)), { recursive: true });
    writeFileSync(join(root, file), text);
  }
  for (const args of ['init', '-c user.name=a -c user.email=a@example.invalid commit --allow-empty -m a'])
    execFileSync('git', args.split(' '), { cwd: root, stdio: 'pipe' });
  const graph = plainGraph(root, findConfigs(root));
  const context = {
    graph,
    repository: await Repository.open(root),
    sources: createSources(root),
    settings: {},
  };
  return (await findTestFiles(context, projectOf(graph, graph[0], []), [testDir])).all;
}

/** Each layout has its test folder, its test code, and the files that are not test code. */
it.each([
  [
    'page objects, fixtures and data beside the tests',
    'tests',
    {
      'tests/a.spec.ts': spec('../fixtures', '../src/ids', '../data/users.json'),
      'fixtures.ts': pageObject('./pages'),
      'pages/index.ts': imports('./cart', './plain'),
      'pages/cart.ts': pageObject('./selectors', '../shared/routes'),
      'pages/plain.js': `export const open = (page) => page.goto('/');`,
      'pages/selectors.ts': '',
      'data/users.json': '{}',
    },
    {
      'pages/unused.ts': pageObject('./cart'),
      'src/main.ts': imports('./ids', '../shared/routes'),
      'src/ids.ts': '',
      'shared/routes.ts': '',
    },
  ],
  [
    "Next's pages",
    'e2e',
    { 'e2e/a.spec.ts': spec('../pages/index', '../pages/api/prices', '../lib/words', '../messages/en.json') },
    {
      'pages/index.jsx': imports('@/lib/words'),
      'pages/_app.js': 'import(`../messages/${locale}.json`);',
      'pages/api/prices.js': '',
      'lib/words.js': '',
      'messages/en.json': '{}',
    },
  ],
  [
    'no testDir',
    '.',
    {
      'a.spec.js': spec('./helpers', './ids', './server'),
      'helpers.js': `export const pay = (page) => page.getByText('Pay').click();`,
      'tests/sign-in.setup.js': spec('./users'),
      'tests/users.js': '',
    },
    {
      'playwright.config.ts': `${pageObject()}export default { webServer: { command: 'node server.js' } };`,
      'index.html': '<script src="app.js"></script>',
      'app.js': imports('./ids'),
      'ids.js': '',
      'server.js': '',
    },
  ],
  [
    'specs beside the source',
    'src',
    {
      'src/cart/cart.e2e.ts': spec('./cart.page', './ids', '../config'),
      'src/cart/cart.page.ts': pageObject(),
      'src/sum.test.ts': imports('./sum'),
    },
    {
      'src/main.ts': imports('./cart/cart'),
      'src/cart/cart.tsx': imports('./ids'),
      'src/cart/ids.ts': '',
      'src/config.ts': '',
      'src/sum.ts': '',
    },
  ],
  [
    'an app that imports from the tests',
    'tests',
    { 'tests/a.spec.ts': spec('./ids') },
    { 'tests/ids.ts': '', 'src/main.ts': imports('../tests/ids') },
  ],
  [
    'a package of tests',
    'e2e/specs',
    {
      'e2e/specs/a.spec.ts': spec('../pages/cart', '../words', '../../src/ids'),
      'e2e/pages/cart.ts': '',
      'e2e/words.ts': '',
    },
    {
      'e2e/playwright.config.ts': '',
      'e2e/package.json': '{}',
      'src/main.ts': imports('./ids'),
      'src/ids.ts': '',
    },
  ],
  [
    'npm workspaces',
    'apps/a/tests',
    {
      'apps/a/tests/a.spec.ts': spec('../../../packages/kit/src/shell', '../../../packages/ui/ids'),
      'packages/kit/src/shell.ts': pageObject('./words'),
      'packages/kit/src/words.ts': '',
    },
    {
      'apps/a/playwright.config.ts': '',
      'apps/a/package.json': '{ "name": "a", "scripts": { "dev": "vite" } }',
      'apps/b/playwright.config.ts': '',
      'apps/b/main.ts': imports('../../packages/ui/ids'),
      'packages/kit/package.json': '{ "name": "kit" }',
      'packages/ui/package.json': '{ "name": "ui" }',
      'packages/ui/ids.ts': '',
    },
  ],
])('tells test code from the app, with %s', async (_, testDir, testCode, others) => {
  const hasConfig = Object.keys(others).some((file) => file.includes('playwright.config'));
  const files = { ...(!hasConfig && { 'playwright.config.ts': '' }), ...others, ...testCode };
  expect(await testCodeOf(testDir, files)).toEqual(Object.keys(testCode).sort());
});
