import { spawnSync } from 'node:child_process';
import type { NxJsonConfiguration, Tree } from '@nx/devkit';
import { parse } from 'jsonc-parser';

/** Empty where git has no answer, as in a workspace that is not a repository yet. */
function ask(tree: Tree, ...args: string[]): string {
  const { status, stdout } = spawnSync('git', args, { cwd: tree.root, encoding: 'utf8' });
  return status === 0 ? stdout.replace(/\n$/, '') : '';
}

/** The workspace, from the git root. */
export function workspaceFolder(tree: Tree): string {
  return ask(tree, 'rev-parse', '--show-prefix').replace(/\/$/, '') || '.';
}

export function defaultBranch(tree: Tree): string {
  const nxJson: NxJsonConfiguration | undefined = parse(tree.read('nx.json', 'utf-8') ?? '');
  const named = ask(tree, 'symbolic-ref', '--short', 'refs/remotes/origin/HEAD') || nxJson?.defaultBase;
  const usual = ask(tree, 'branch', '--list', '--format=%(refname:short)', 'main', 'master').split('\n')[0];
  return named?.replace(/^origin\//, '') || usual || ask(tree, 'branch', '--show-current') || 'main';
}
