import { existsSync, realpathSync, statSync } from 'node:fs';
import { join, relative, resolve, sep } from 'node:path';
import {
  ENVIRONMENT_VARIABLE,
  isWithin,
  StablyError,
  type Config,
  type RunEnvironment,
} from '@stably/contracts';
import { configIn, findRoot } from '@stably/workspace';

export interface GlobalFlags {
  cwd?: string;
  config?: string;
  env?: string;
  envFile?: string[];
  json?: boolean;
}

/** Where and how the user started a command. */
export interface Invocation {
  root: string;
  /** The user's directory, or `--cwd`. Absolute. */
  cwd: string;
  /** `--config`, from the root. */
  config?: string;
  json: boolean;
  /** The flags that give another command the same workspace and environment, ready for a shell. */
  scope: string[];
  /** For all that a person reads. With `--json` it is stderr. */
  output: NodeJS.WriteStream;
  say(message: string): void;
}

/** How a command ended. `document` joins `version` and `success` in the JSON. */
export interface Ending {
  exitCode: number;
  document: object;
}

export function fromRoot(root: string, path: string): string {
  return relative(root, path).replaceAll(sep, '/') || '.';
}

function isFolder(path: string): boolean {
  return existsSync(path) && statSync(path).isDirectory();
}

export async function settingsOf(root: string): Promise<Config> {
  return (await import('./settings')).loadConfig(root);
}

function configAt(root: string, path: string): string {
  const file = isFolder(path) ? join(path, configIn(path, '.') ?? 'playwright.config.ts') : path;
  const config = existsSync(file) ? fromRoot(root, realpathSync(file)) : undefined;
  if (config && !isWithin('..', config)) return config;
  throw new StablyError(
    `The Playwright config ${file} cannot be used.`,
    config ? `It is outside the workspace, ${root}.` : 'There is no such file.',
    config ? 'Name its workspace with --cwd.' : 'Correct the path after --config.',
  );
}

function scopeOf({ cwd, config, env, envFile = [] }: GlobalFlags): string[] {
  const quoted = (word: string): string =>
    /^[\w./:@-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
  const given = [...Object.entries({ cwd, config, env }), ...envFile.map((file) => ['env-file', file])];
  return given.flatMap(([flag, value]) => (value === undefined ? [] : `--${flag} ${quoted(value)}`));
}

/** Finds the workspace, and gives this process the environment that the flags ask for. */
export async function prepare(flags: GlobalFlags): Promise<Invocation> {
  const folder = resolve(flags.cwd ?? '.');
  if (!isFolder(folder))
    throw new StablyError(`${folder} is not a folder.`, '', 'Correct the path after --cwd.');
  const cwd = realpathSync(folder);
  const root = findRoot(cwd);

  if (flags.env !== undefined || flags.envFile) {
    // npx is a Node script too, and lets through only a path that exists from where it was started.
    const files = (flags.envFile ?? []).map(
      (file) => [resolve(cwd, file), resolve(file)].find((path) => existsSync(path)) ?? resolve(cwd, file),
    );
    const { environments } = flags.env === undefined ? {} : await settingsOf(root);
    (await import('./settings')).applyEnvironment(process.env, { files, name: flags.env, environments });
    const environment: RunEnvironment = { name: flags.env, files: files.map((file) => fromRoot(root, file)) };
    process.env[ENVIRONMENT_VARIABLE] = JSON.stringify(environment);
  }
  process.chdir(cwd);

  const output = flags.json ? process.stderr : process.stdout;
  return {
    ...{ root, cwd, output, json: !!flags.json, scope: scopeOf(flags) },
    config: flags.config === undefined ? undefined : configAt(root, resolve(cwd, flags.config)),
    say: (message) => void output.write(`${message}\n`),
  };
}
