import { execFileSync } from 'node:child_process';
import { existsSync, lstatSync, readFileSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { Repository } from './git';
import { copyWorkspace } from './scratch-copy';
import { tempWorkspace } from './temp-workspace';

const git = (cwd: string, ...args: string[]) =>
  execFileSync('git', ['-c', 'user.name=a', '-c', 'user.email=a@example.invalid', ...args], {
    cwd,
    encoding: 'utf8',
  });

async function copyOf(overrides: Record<string, string | undefined> = {}) {
  const real = realpathSync(
    tempWorkspace({
      '.gitignore': 'node_modules\ndist\n.env\n.nx\ngenerated\n',
      '.env': 'KEY=1',
      '.nx/cache/run.json': '{}',
      '.stably/projects/a/report.json': '{}',
      '.stably/baselines/a.json': '{}',
      'libs/ui/index.js': 'ui',
      'libs/ui/gone.js': 'gone',
      'libs/ui/dist/index.js': 'stale',
      'libs/ui/generated/api.js': 'api',
      'libs/left-over/dist/index.js': 'stale',
      'apps/web/main.js': 'main',
      'apps/web/node_modules/@org/ui': { link: '../../../../libs/ui' },
      'apps/web/node_modules/dep': { link: '../../../node_modules/.pnpm/dep@1/node_modules/dep' },
      'node_modules/.pnpm/dep@1/node_modules/dep/index.js': 'dep',
      'node_modules/.bin/tool': { link: '../tool/cli.js' },
      'node_modules/.vite/deps.json': '{}',
      'node_modules/tool/cli.js': 'tool',
      'node_modules/@org/ui': { link: '../../libs/ui' },
    }),
  );
  git(real, 'init', '-q');
  git(real, 'add', '.gitignore', 'libs');
  git(real, 'commit', '-qm', 'Start');
  const copy = await copyWorkspace(real, await Repository.open(real), new Map(Object.entries(overrides)));
  onTestFinished(copy.remove);
  return { real, ...copy };
}

test('holds tracked, untracked and generated files, with the overrides, and no builds or caches', async () => {
  const { real, root, remove } = await copyOf({ 'libs/ui/index.js': 'tried', 'libs/ui/gone.js': undefined });
  const read = (file: string) =>
    existsSync(join(root, file)) ? readFileSync(join(root, file), 'utf8') : null;

  const expected = {
    '.stably/baselines/a.json': '{}',
    'apps/web/main.js': 'main',
    'libs/ui/generated/api.js': 'api',
    'node_modules/@org/ui/index.js': 'tried',
    'apps/web/node_modules/@org/ui/index.js': 'tried',
    'apps/web/node_modules/dep/index.js': 'dep',
    'node_modules/.bin/tool': 'tool',
    'libs/ui/gone.js': null,
    'libs/ui/dist/index.js': null,
    'libs/left-over/dist/index.js': null,
    'node_modules/.vite/deps.json': null,
    '.nx/cache/run.json': null,
    '.stably/projects/a/report.json': null,
  };
  expect(Object.fromEntries(Object.keys(expected).map((file) => [file, read(file)]))).toEqual(expected);
  expect(realpathSync(join(root, '.env'))).toBe(join(real, '.env'));
  expect(lstatSync(join(root, 'node_modules')).isDirectory()).toBe(true);
  expect(git(root, 'log', '-1', '--format=%H %s')).toBe(git(real, 'log', '-1', '--format=%H %s'));

  remove();
  expect(existsSync(root)).toBe(false);
  expect(readFileSync(join(real, 'node_modules/@org/ui/index.js'), 'utf8')).toBe('ui');
  expect(readFileSync(join(real, 'node_modules/tool/cli.js'), 'utf8')).toBe('tool');
});

test('never writes through a link', async () => {
  await expect(copyOf({ 'node_modules/tool/cli.js': 'x' })).rejects.toThrow('leads outside the copy');
});
