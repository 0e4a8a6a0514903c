import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join, posix } from 'node:path';
import { CONFIG_EXTENSIONS, unique } from '@stably/contracts';

/** The config that Playwright would pick in a folder. */
export function configIn(root: string, folder: string): string | undefined {
  return CONFIG_EXTENSIONS.map((extension) => posix.join(folder, `playwright.config.${extension}`)).find(
    (file) => existsSync(join(root, file)),
  );
}

/** The folders that hold a file of this name, sorted. None is ignored by git, or installed. */
export function foldersWith(root: string, name: string): string[] {
  const args = ['ls-files', '-z', '--cached', '--others', '--exclude-standard', `:(glob)**/${name}`];
  const { status, stdout } = spawnSync('git', args, { cwd: root, encoding: 'utf8', maxBuffer: Infinity });
  const files = (status === 0 ? stdout.split('\0') : withoutGit(root, name)).filter(
    (file) => file && !/(^|\/)(node_modules|\.stably|\.nx)\//.test(file) && existsSync(join(root, file)),
  );
  return unique(files.map((file) => posix.dirname(file))).sort();
}

/** A test image often has the files and no repository. The library loads only then, since `test` starts here. */
function withoutGit(root: string, name: string): string[] {
  const { globSync } = createRequire(import.meta.url)('tinyglobby') as typeof import('tinyglobby');
  return globSync(`**/${name}`, { cwd: root, ignore: ['**/node_modules'] });
}

export function findConfigs(root: string): string[] {
  return foldersWith(root, 'playwright.config.*').flatMap((folder) => configIn(root, folder) ?? []);
}
