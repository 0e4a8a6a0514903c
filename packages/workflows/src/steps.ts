import { posix } from 'node:path';
import type { Toolchain } from './toolchain';

export type Step = Record<string, unknown>;

/** Where the workspace is in its repository, and how it is installed. */
export interface Workspace {
  /** From the git root; `.` for the root itself. */
  folder: string;
  toolchain: Toolchain;
}

const INSTALLS: Record<Toolchain['manager'], { command: string; noScripts: string; cache?: string }> = {
  npm: { command: 'npm ci', noScripts: '--ignore-scripts', cache: 'npm' },
  pnpm: { command: 'pnpm install --frozen-lockfile', noScripts: '--ignore-scripts', cache: 'pnpm' },
  yarn: { command: 'yarn install --frozen-lockfile', noScripts: '--ignore-scripts', cache: 'yarn' },
  'yarn-berry': { command: 'yarn install --immutable', noScripts: '--mode=skip-build' },
  bun: { command: 'bun install --frozen-lockfile', noScripts: '--ignore-scripts' },
};
const MEMORY = ['fingerprints', 'baselines', 'history'];

// Red or green, but not where the job failed earlier: it would pass on an empty memory as the latest.
const ONCE_STABLY_RAN = "${{ !cancelled() && steps.stably.outcome != 'skipped' }}";

/** GitHub evaluates `${{` even inside quotes. An expression that yields it is the only escape. */
export function asText(text: string): string {
  return text.replaceAll('${{', () => "${{ '${{' }}");
}

function pathIn({ folder }: Workspace, path: string): string {
  return asText(posix.join(folder, path));
}

function workingDirectory({ folder }: Workspace): Step {
  return folder === '.' ? {} : { 'working-directory': asText(folder) };
}

function stored(workspace: Workspace, folders: string[]): string {
  return folders.map((name) => pathIn(workspace, `.stably/${name}`)).join('\n');
}

function install(workspace: Workspace, canWrite: boolean): Step[] {
  const { manager, lockfile, pnpmVersion, nodeVersionFile } = workspace.toolchain;
  const { command, noScripts, cache } = INSTALLS[manager];
  const checkout = {
    uses: 'actions/checkout@v6',
    // Outside a pull request the ref is empty, which means the commit of the event.
    with: {
      ref: '${{ github.event.pull_request.head.sha }}',
      'fetch-depth': 0,
      'persist-credentials': false,
    },
  };
  const pnpm = {
    uses: 'pnpm/action-setup@v6',
    with: { version: pnpmVersion, package_json_file: pathIn(workspace, 'package.json') },
  };
  const node = {
    uses: 'actions/setup-node@v6',
    with: {
      ...(nodeVersionFile
        ? { 'node-version-file': pathIn(workspace, nodeVersionFile) }
        : { 'node-version': 24 }),
      // A cache comes from a job that ran the app's code, and may unpack anywhere.
      ...(cache && !canWrite
        ? { cache, 'cache-dependency-path': pathIn(workspace, lockfile) }
        : { 'package-manager-cache': false }),
    },
  };
  const corepack = { run: 'command -v corepack || npm install --global --force corepack\ncorepack enable' };
  return [
    checkout,
    ...(manager === 'pnpm' ? [pnpm] : manager === 'bun' ? [{ uses: 'oven-sh/setup-bun@v2' }] : []),
    node,
    ...(manager === 'yarn-berry' ? [corepack] : []),
    { run: canWrite ? `${command} ${noScripts}` : command, ...workingDirectory(workspace) },
  ];
}

export function prepareToTest(workspace: Workspace): Step[] {
  const browsers = {
    run: 'node_modules/.bin/playwright install --with-deps',
    ...workingDirectory(workspace),
  };
  return [...install(workspace, false), browsers];
}

export function prepareToWrite(workspace: Workspace): Step[] {
  return install(workspace, true);
}

export function stably(
  workspace: Workspace,
  inputs: { command: string; [name: string]: string | undefined },
  env: Record<string, string> = {},
): Step {
  return {
    name: `stably ${inputs.command}`,
    id: 'stably',
    uses: `./${pathIn(workspace, 'node_modules/stably')}`,
    with: { ...inputs, ...workingDirectory(workspace) },
    env: Object.keys(env).length > 0 ? env : undefined,
  };
}

/** Each attempt has its own name: of two artifacts with one name, a re-run may be given the older. */
function upload(name: string, path: string): Step {
  return {
    id: 'upload',
    if: ONCE_STABLY_RAN,
    uses: 'actions/upload-artifact@v7',
    with: {
      name: `${name}-\${{ github.run_attempt }}`,
      path,
      'include-hidden-files': true,
      'retention-days': 14,
    },
  };
}

function download(which: object, path: string): Step {
  return { uses: 'actions/download-artifact@v8', with: { ...which, path, 'merge-multiple': true } };
}

export function uploadShard(workspace: Workspace): Step {
  return upload('stably-shard-${{ matrix.shard }}', stored(workspace, ['runs']));
}

export function downloadShards(workspace: Workspace): Step {
  return download({ pattern: 'stably-shard-*' }, stored(workspace, ['runs']));
}

export function uploadResults(workspace: Workspace): Step {
  return upload('stably-results', stored(workspace, ['jobs', 'projects', ...MEMORY]));
}

export function downloadResults(workspace: Workspace, id: string): Step {
  return download({ 'artifact-ids': id }, pathIn(workspace, '.stably'));
}

/** A cache cannot be changed, so each job saves under a new key, and the prefix finds the latest. */
function memory(workspace: Workspace): { path: string; key: string } {
  const key = 'stably-memory-${{ github.run_id }}-${{ github.run_attempt }}-${{ github.job }}';
  return { path: stored(workspace, MEMORY), key };
}

export function restoreMemory(workspace: Workspace): Step {
  return {
    uses: 'actions/cache/restore@v5',
    with: { ...memory(workspace), 'restore-keys': 'stably-memory-' },
  };
}

export function saveMemory(workspace: Workspace): Step {
  return { if: ONCE_STABLY_RAN, uses: 'actions/cache/save@v5', with: memory(workspace) };
}
