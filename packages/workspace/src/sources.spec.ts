import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { createSources, hashText } from './sources';
import { tempWorkspace } from './temp-workspace';

const json = JSON.stringify;

describe('read', () => {
  it.each([
    ['bom.ts', '\uFEFFé\r\n'],
    ['missing.ts', undefined],
    ['folder', undefined],
    ['.env', undefined],
    ['env.ts', undefined],
    ['out.ts', undefined],
    ['latin1.ts', undefined],
  ])('%s', (file, expected) => {
    const root = tempWorkspace({
      'bom.ts': '\uFEFFé\r\n',
      'folder/a.ts': '',
      '.env': 'A=1',
      'env.ts': { link: '.env' },
      'out.ts': { link: join(tempWorkspace({ 'a.ts': 'x' }), 'a.ts') },
      'latin1.ts': Buffer.from('café', 'latin1'),
    });
    expect(createSources(root).read(file)).toBe(expected);
  });

  it('keeps the text that it first saw', () => {
    const root = tempWorkspace({ 'a.ts': 'one' });
    const sources = createSources(root);
    sources.read('a.ts');
    writeFileSync(join(root, 'a.ts'), 'two');
    expect(sources.read('a.ts')).toBe('one');
  });
});

describe('resolve', () => {
  const files = {
    'tsconfig.base.json': `\uFEFF// Nx\r\n${json({ compilerOptions: { customConditions: ['source'], paths: { '@org/pages': ['./libs/pages/index.ts'] } } })}`,
    'e2e/tsconfig.json': json({ extends: '../tsconfig.base.json' }),
    'e2e/page.ts': '',
    'e2e/support/index.ts': '',
    'split/tsconfig.json': json({ files: [], references: [{ path: './tsconfig.e2e.json' }] }),
    'split/tsconfig.e2e.json': json({ include: ['src'], compilerOptions: { paths: { '~/*': ['./src/*'] } } }),
    'split/src/page.ts': '',
    'broken/tsconfig.json': json({ extends: './.generated/tsconfig.json' }),
    'broken/page.ts': '',
    'libs/pages/index.ts': '',
    'libs/ids/package.json': json({
      exports: { '.': { source: './src/index.ts', default: './dist/index.js' } },
    }),
    'libs/ids/src/index.ts': '',
    'libs/ids/dist/index.js': '',
    'node_modules/@org/ids': { link: '../../libs/ids' },
    'node_modules/third/index.js': '',
  };

  it.each([
    ['e2e/a.ts', './page', 'e2e/page.ts'],
    ['e2e/a.ts', './page.js', 'e2e/page.ts'],
    ['e2e/a.ts', './support', 'e2e/support/index.ts'],
    ['e2e/a.ts', '@org/pages', 'libs/pages/index.ts'],
    ['e2e/a.ts', '@org/ids', 'libs/ids/src/index.ts'],
    ['bare/a.ts', '@org/pages', 'libs/pages/index.ts'],
    ['bare/a.ts', '@org/ids', 'libs/ids/src/index.ts'],
    ['split/src/a.ts', '~/page', 'split/src/page.ts'],
    ['broken/a.ts', './page', 'broken/page.ts'],
    ['e2e/a.ts', 'third', undefined],
    ['e2e/a.ts', 'node:fs', undefined],
    ['e2e/a.ts', './nowhere', undefined],
  ])('%s imports %s', (from, specifier, expected) => {
    expect(createSources(tempWorkspace(files)).resolve(from, specifier)).toBe(expected);
  });

  it('needs no tsconfig', () => {
    expect(createSources(tempWorkspace({ 'b.js': '' })).resolve('a.js', './b')).toBe('b.js');
  });
});

it('hashes with SHA-256', () => {
  expect(hashText('abc')).toBe('ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad');
});
