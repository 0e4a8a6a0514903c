import { execFileSync } from 'node:child_process';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { tempWorkspace } from './temp-workspace';

/** Undefined deletes a file. */
type Files = Record<string, string | undefined>;

export interface TempRepository {
  root: string;
  git(...args: string[]): string;
  write(files: Files): void;
  commit(files: Files): string;
}

/** For specs: a repository with one commit, whose workspace is in `folder`. */
export function tempRepository(first: Files, folder = '.'): TempRepository {
  const top = tempWorkspace({});
  const root = join(top, folder);
  const identity = ['-c', 'user.name=a', '-c', 'user.email=a@example.invalid'];
  const git = (...args: string[]): string =>
    execFileSync('git', [...identity, ...args], { cwd: top, encoding: 'utf8', stdio: 'pipe' }).trim();
  const write = (files: Files): void => {
    for (const [file, text] of Object.entries(files)) {
      const path = join(root, file);
      mkdirSync(dirname(path), { recursive: true });
      if (text === undefined) rmSync(path);
      else writeFileSync(path, text);
    }
  };
  const commit = (files: Files): string => {
    write(files);
    git('add', '.');
    git('commit', '-m', 'a');
    return git('rev-parse', 'HEAD');
  };
  git('init', '-b', 'main');
  commit(first);
  return { root, git, write, commit };
}
