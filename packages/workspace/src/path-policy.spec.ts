import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { isDenied, refusalToWrite } from './path-policy';
import { tempWorkspace } from './temp-workspace';

const DENIED = [
  '.env',
  '.env.local',
  '.e2e.env',
  'tls.pem',
  'id_rsa',
  '.npmrc',
  'yarn.lock',
  'pnpm-lock.yaml',
  'package-lock.json',
  'node_modules/a/index.js',
  '.git/config',
];
const SETTINGS = [
  'stably.yaml',
  'stably.config.ts',
  'STABLY.md',
  '.stably/a.json',
  'nx.json',
  '.github/workflows/ci.yml',
  '.gitlab-ci.yml',
];

describe('isDenied', () => {
  it.each(['src/env.ts', 'src/app.env.ts', 'src/keyboard.ts', 'src/lock.ts', '.gitignore'])(
    'allows %s',
    (file) => {
      expect(isDenied(file)).toBe(false);
    },
  );

  it('denies in any folder and any case', () => {
    const denied = fc.mixedCase(fc.constantFrom(...DENIED));
    fc.assert(
      fc.property(fc.array(fc.string()), denied, (folders, file) => isDenied([...folders, file].join('/'))),
      { seed: 1 },
    );
  });
});

describe('refusalToWrite', () => {
  const setUp = () =>
    tempWorkspace({
      ...Object.fromEntries([...DENIED, ...SETTINGS].map((file) => [file, 'x'])),
      'e2e/a.spec.ts': 'x',
      'app/src/a.ts': 'x',
      'app/src/a.test.ts': 'x',
      'app/src/[id]/page.ts': 'x',
      'app/src-old/a.ts': 'x',
      'e2e/env.ts': { link: '../.env' },
      'e2e/out.ts': { link: join(tempWorkspace({ 'a.ts': 'x' }), 'a.ts') },
      'app/src/spec.ts': { link: '../../e2e/a.spec.ts' },
    });

  it.each([
    ['e2e/a.spec.ts', 'test_outdated', undefined],
    ['e2e/a.spec.ts', 'unstable', undefined],
    ['app/src/a.ts', 'actual_bug', undefined],
    ['app/src/a.ts', 'ui_change', 'app/src/a.ts is not test code.'],
    [
      'e2e/a.spec.ts',
      'miscellaneous',
      'e2e/a.spec.ts is left alone, because a miscellaneous issue edits nothing.',
    ],
    [
      'app/src/a.test.ts',
      'actual_bug',
      'app/src/a.test.ts is test code, and a bug is never fixed in a test.',
    ],
    [
      'app/src/spec.ts',
      'actual_bug',
      'app/src/spec.ts leads to e2e/a.spec.ts, which is test code, and a bug is never fixed in a test.',
    ],
    ['app/src-old/a.ts', 'actual_bug', 'app/src-old/a.ts is outside healAllowlist.'],
    ['e2e/env.ts', 'ui_change', 'e2e/env.ts leads to .env, which is on the denylist.'],
    ['e2e/out.ts', 'ui_change', 'e2e/out.ts is missing or leads outside the workspace.'],
  ])('%s for %s', (file, category, expected) => {
    const scope = { testFiles: ['e2e/a.spec.ts', 'e2e/env.ts', 'e2e/out.ts'], appAllowlist: ['app/src'] };
    expect(refusalToWrite(setUp(), file, category, scope)).toBe(expected);
  });

  it.each([
    [['./app/src/'], true],
    [['app/src/[id]'], true],
    [['*/src'], true],
    [['app/**/*.ts'], true],
    [['.'], true],
    [['/'], false],
    [[], false],
    [['!other/**'], false],
    [['app', '!app/src'], false],
  ])('reads the allowlist %j', (appAllowlist, allowed) => {
    const refusal = refusalToWrite(setUp(), 'app/src/[id]/page.ts', 'actual_bug', {
      testFiles: [],
      appAllowlist,
    });
    expect(refusal === undefined).toBe(allowed);
  });

  it('refuses denied files and settings in any scope and spelling', () => {
    const root = setUp();
    const property = fc.property(
      fc.constantFrom('', './', 'e2e/../', `${root}/`),
      fc.constantFrom(...DENIED, ...SETTINGS),
      fc.constantFrom('ui_change', 'actual_bug'),
      (prefix, file, category) => {
        const scope = { testFiles: category === 'ui_change' ? [file] : [], appAllowlist: ['**'] };
        expect(refusalToWrite(root, prefix + file, category, scope)).toMatch(/denylist|configures/);
      },
    );
    fc.assert(property, { seed: 1 });
  });
});
