import { posix } from 'node:path';
import type { GeneratorCallback, Tree } from '@nx/devkit';
import {
  ciOptionsSchema,
  detectToolchain,
  planWorkflows,
  rememberedOptions,
  WORKFLOWS_FOLDER,
} from '@stably/workflows';
import { loadConfig, parseSettings } from '@stably/workspace';
import { parse } from 'jsonc-parser';
import { defaultBranch, workspaceFolder } from './repository';

const PACK_IT = 'Commit the tarball that `npm pack` makes of it, and install that as `stably@file:<path>`.';

function warnOfInstall(tree: Tree, folder: string): void {
  const manifest = parse(tree.read('package.json', 'utf-8') ?? '{}');
  const source: string = manifest.devDependencies?.stably ?? manifest.dependencies?.stably ?? '';
  const path = source.replace(/^(file|link):/, '');
  if (/^git(hub|lab)?[+:]/.test(source))
    console.warn(`stably is installed from git, so a script builds it, and the pr job runs none. ${PACK_IT}`);
  else if (posix.isAbsolute(path) || posix.join(folder, path).startsWith('../'))
    console.warn(`stably is installed from ${path}, which a runner does not have. ${PACK_IT}`);
}

export default function ci(tree: Tree, flags: unknown = {}): GeneratorCallback {
  const { force, ...given } = parseSettings(ciOptionsSchema, flags, () => 'the flags of stably:ci');
  const config = loadConfig(tree.root, (file) => tree.read(file));
  const toolchain = detectToolchain((file) => tree.read(file, 'utf-8') ?? undefined);
  const folder = workspaceFolder(tree);
  const pathOf = (file: string): string => posix.relative(`/${folder}`, `/${WORKFLOWS_FOLDER}/${file}`);
  const existing = new Map(
    tree.children(pathOf('')).map((file) => [file, tree.read(pathOf(file), 'utf-8') ?? '']),
  );
  const chosen = { ...rememberedOptions(folder, existing), ...given };
  const options = { ...chosen, branch: chosen.branch ?? defaultBranch(tree) };

  const { write, remove, kept } = planWorkflows({ folder, toolchain, config, options }, existing, force);
  for (const [file, text] of write) tree.write(pathOf(file), text);
  for (const file of remove) tree.delete(pathOf(file));
  for (const file of kept)
    console.warn(
      `${pathOf(file)} is left as it is: a person wrote or edited it. --force discards their work.`,
    );
  warnOfInstall(tree, folder);

  return () =>
    console.info(
      `Commit the workflows to test pull requests and pushes to ${options.branch}. In the repository's settings, under Actions, allow GitHub Actions to create pull requests.`,
    );
}
