import { StablyError } from '@stably/contracts';
import { parse } from 'jsonc-parser';

/** A file's text, by its path from the workspace root. */
export type ReadFile = (file: string) => string | undefined;

/** How a runner installs the workspace. */
export interface Toolchain {
  manager: 'npm' | 'pnpm' | 'yarn' | 'yarn-berry' | 'bun';
  lockfile: string;
  /** Only where package.json does not pin pnpm: its setup action refuses to be told twice. */
  pnpmVersion?: string;
  nodeVersionFile?: string;
}

const LOCKFILES = [
  ['bun', 'bun.lock'],
  ['bun', 'bun.lockb'],
  ['yarn', 'yarn.lock'],
  ['pnpm', 'pnpm-lock.yaml'],
  ['npm', 'package-lock.json'],
  ['npm', 'npm-shrinkwrap.json'],
] as const;

export function detectToolchain(read: ReadFile): Toolchain {
  const has = (file: string): boolean => read(file) !== undefined;
  const manifest = parse(read('package.json') ?? '') as { packageManager?: string } | undefined;
  const nxJson = parse(read('nx.json') ?? '') as { cli?: { packageManager?: string } } | undefined;
  const pinned = manifest?.packageManager?.split('@')[0];
  const named = pinned ?? nxJson?.cli?.packageManager;

  const found = LOCKFILES.find(([manager, file]) => (named ?? manager) === manager && has(file));
  if (!found) {
    throw new StablyError(
      `The workspace has no ${named ? `${named} ` : ''}lockfile`,
      'The workflow installs exactly what the lockfile beside nx.json says.',
      'Install the dependencies in that folder, commit the lockfile, and run this again.',
    );
  }
  const [manager, lockfile] = found;
  if (manager === 'yarn' && has('.pnp.cjs')) {
    throw new StablyError(
      "The workspace uses Yarn's Plug'n'Play",
      'The workflow runs the Action in node_modules/stably, which does not exist then.',
      'Set `nodeLinker: node-modules` in .yarnrc.yml, install, and run this again.',
    );
  }
  const lock = read(lockfile) ?? '';
  const pnpmVersion = /^lockfileVersion: ['"]?6/m.test(lock) ? '8' : '10';
  return {
    manager: manager === 'yarn' && /^__metadata:/m.test(lock) ? 'yarn-berry' : manager,
    lockfile,
    pnpmVersion: manager === 'pnpm' && !pinned ? pnpmVersion : undefined,
    nodeVersionFile: ['.nvmrc', '.node-version'].find(has),
  };
}
