import { describe, expect, it } from 'vitest';
import { createSources } from './sources';
import { tempWorkspace } from './temp-workspace';
import { findTestCode, importsOf } from './test-code';

describe('importsOf', () => {
  it.each([
    ['a.ts', `\uFEFFimport {\r\n  b,\r\n} from './b';`],
    ['a.ts', `import "./b"`],
    ['a.ts', `export * from './b';`],
    ['a.ts', 'await import(/* lazy */ `./b`);'],
    ['a.cjs', `const { b } = require('./b');`],
    ['a.ts', `import b from './b.ts?raw'; const = ;`],
    ['a.ts', `// import './d';\n/*\nimport './d';\n*/\nimport './b';`],
    ['a.vue', `<template><p>It's</p></template>\n<script setup>import b from './b';</script>`],
    ['a.astro', `---\nimport b from './b';\n---`],
    ['a.html', '<script type="module" src="/b.ts"></script>'],
  ])('follows %s: %j', (file, text) => {
    const root = tempWorkspace({
      [file]: text,
      'b.ts': `import './c';`,
      'c.ts': `import './b';`,
      'd.ts': '',
    });
    expect([...importsOf(createSources(root), [file])]).toEqual([file, 'b.ts', 'c.ts']);
  });
});

describe('findTestCode', () => {
  it('leaves out what the app imports, but not what its tests and stories do', () => {
    const root = tempWorkspace({
      'e2e/a.spec.ts': `import '../libs/pages'; import '../app/routes';`,
      'libs/pages.ts': `import './ids';`,
      'libs/ids.ts': '',
      'libs/ui.ts': `import './ids';`,
      'app/routes.ts': '',
      'app/App.svelte': `<script>import '../libs/ui';</script>`,
      'app/App.test.ts': `import '../libs/pages';`,
      'app/App.stories.ts': `import '../libs/pages';`,
    });
    const app = ['app/routes.ts', 'app/App.svelte', 'app/App.test.ts', 'app/App.stories.ts'];
    expect(findTestCode(createSources(root), ['e2e/a.spec.ts'], app)).toEqual([
      'e2e/a.spec.ts',
      'libs/pages.ts',
    ]);
  });

  it('tells the app from specs that lie beside it', () => {
    const root = tempWorkspace({ 'src/a.e2e.ts': `import './ids';`, 'src/ids.ts': '' });
    const code = findTestCode(createSources(root), ['src/a.e2e.ts'], ['src/a.e2e.ts', 'src/ids.ts']);
    expect(code).toEqual(['src/a.e2e.ts']);
  });

  it('does not read the app when the specs keep to their folder', () => {
    const sources = createSources(tempWorkspace({ 'e2e/a.spec.ts': `import './page';`, 'e2e/page.ts': '' }));
    const read = [];
    const watched = { ...sources, read: (file) => (read.push(file), sources.read(file)) };
    expect(findTestCode(watched, ['e2e/a.spec.ts'], ['app/main.ts'])).toEqual([
      'e2e/a.spec.ts',
      'e2e/page.ts',
    ]);
    expect(read).toEqual(['e2e/a.spec.ts', 'e2e/page.ts']);
  });
});
