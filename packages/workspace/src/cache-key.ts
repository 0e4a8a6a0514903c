import { execFileSync } from 'node:child_process';
import { createHash, randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { unique } from '@stably/contracts';
import { isDenied } from './path-policy';

/**
 * What a result of `fix` depends on that Nx's own inputs miss. It is known only after a run, so the key is arranged
 * to stay as it was for that run until one of these changes.
 */
export interface Watch {
  /** Project folders that Nx hashes itself or that don't matter. Every other file is watched. */
  ignored: string[];
  /** Folders whose env files are watched, if there are any. */
  envFolders: string[];
  variables: string[];
  /** Where Playwright leaves word of its last run. */
  outputDirs: string[];
}

interface State {
  version: 1;
  key: string;
  watch?: Watch;
  digest?: string;
}

// A web server that runs Nx leaves PLAYWRIGHT_TEST in the daemon of Nx 22, which then computes the key with it.
const ADDRESS_VARIABLE =
  /^(?!npm_|NX_|SSH_|XDG_).*(URL|HOST|PORT|ORIGIN)|^(VITE|NX_PUBLIC|NEXT_PUBLIC|PLAYWRIGHT)_(?!TEST$)/;
const UNTRACKED_SOURCE = /\.([cm]?[jt]sx?|html|css|vue|svelte)$/;

function pathOf(root: string, id: string): string {
  return join(root, '.nx/workspace-data/stably', `${id}.json`);
}

function save(root: string, id: string, state: State): State {
  if (!existsSync(join(root, 'nx.json'))) return state;
  mkdirSync(dirname(pathOf(root, id)), { recursive: true });
  writeFileSync(pathOf(root, id), JSON.stringify(state));
  return state;
}

/** No result so far is used again. */
export function renewCacheKey(root: string, id: string): State {
  return save(root, id, { version: 1, key: randomUUID() });
}

export function forgetCacheKeys(root: string): void {
  rmSync(dirname(pathOf(root, 'any')), { recursive: true, force: true });
}

function load(root: string, id: string): State {
  // Without a record of what earlier results depended on, none of them can be trusted.
  try {
    const state = JSON.parse(readFileSync(pathOf(root, id), 'utf8')) as State;
    return state.version === 1 && state.key ? state : renewCacheKey(root, id);
  } catch {
    return renewCacheKey(root, id);
  }
}

export function cacheKey(root: string, id: string): string {
  const { key, watch, digest } = load(root, id);
  const now = watch && digestOf(root, watch);
  return now === digest ? key : createHash('sha256').update(`${key}${now}`).digest('hex');
}

export function watchForCache(root: string, id: string, needed: Watch): void {
  const known = load(root, id).watch;
  // Earlier results under this key still depend on what was watched for them.
  const union = (name: keyof Watch): string[] => unique([...(known?.[name] ?? []), ...needed[name]]);
  const watch: Watch = {
    ignored: (known ?? needed).ignored.filter((folder) => needed.ignored.includes(folder)),
    envFolders: union('envFolders'),
    variables: union('variables'),
    outputDirs: union('outputDirs'),
  };
  if (JSON.stringify(watch) === JSON.stringify(known)) return;
  save(root, id, { version: 1, key: cacheKey(root, id), watch, digest: digestOf(root, watch) });
}

function filesIn(root: string, ignored: string[]): string[] {
  const pathspecs = ['.', ...['.stably', '.nx', ...ignored].map((folder) => `:(exclude,literal)${folder}`)];
  const list = (...options: string[]): string[] =>
    execFileSync('git', ['ls-files', '-z', ...options, '--', ...pathspecs], {
      cwd: root,
      encoding: 'utf8',
      maxBuffer: Infinity,
    }).split('\0');
  return [
    ...list('--recurse-submodules').filter((file) => !file.endsWith('.md')),
    ...list('--others', '--exclude-standard').filter((file) => UNTRACKED_SOURCE.test(file)),
  ];
}

function digestOf(root: string, { ignored, envFolders, variables, outputDirs }: Watch): string {
  const hash = createHash('sha256');
  const entries = (folder: string): string[] =>
    existsSync(resolve(root, folder))
      ? readdirSync(resolve(root, folder)).map((name) => resolve(root, folder, name))
      : [];
  const isFile = (path: string): boolean => existsSync(path) && statSync(path).isFile();

  for (const file of filesIn(root, ignored).sort()) {
    const path = join(root, file);
    if (isFile(path))
      hash.update(`${path}\0`).update(isDenied(file) ? `${statSync(path).mtimeMs}` : readFileSync(path));
  }
  // By time alone: only the redactor reads env files.
  for (const path of envFolders
    .flatMap(entries)
    .filter((path) => /[\\/](\.[^\\/]+)?\.env(\.[^\\/]+)?$/.test(path))) {
    if (isFile(path)) hash.update(`${path}\0${statSync(path).mtimeMs}`);
  }
  const set = Object.entries(process.env).filter(
    ([name]) => variables.includes(name) || ADDRESS_VARIABLE.test(name),
  );
  hash.update(JSON.stringify(set.sort()));
  // Nx's atomized targets use one subfolder each.
  for (const folder of outputDirs.flatMap((folder) => [resolve(root, folder), ...entries(folder)])) {
    const path = join(folder, '.last-run.json');
    if (isFile(path) && !readFileSync(path, 'utf8').includes('"passed"'))
      hash.update(`${path}\0${statSync(path).mtimeMs}`);
  }
  return hash.digest('hex');
}
