import { spawn, type ChildProcess, type SpawnOptions } from 'node:child_process';
import { dirname } from 'node:path';
import type { Writable } from 'node:stream';
import { fileURLToPath } from 'node:url';
import { CUE_DESCRIPTOR, STANDBY_VARIABLE, type Cue } from './protocol';
import type { Suite } from './suite';

export function spawnPlaywright({ cli }: Suite, args: string[], options: SpawnOptions): ChildProcess {
  // Workers inherit `--require` from the arguments. Unlike NODE_OPTIONS, it does not reach the web server.
  const preload = fileURLToPath(new URL('preload.cjs', import.meta.url));
  return spawn(process.execPath, ['--require', preload, cli, ...args], {
    ...options,
    detached: process.platform !== 'win32',
  });
}

function spawnWaiting(suite: Suite): ChildProcess {
  const child = spawnPlaywright(suite, [], {
    cwd: dirname(suite.config),
    env: { ...suite.env, [STANDBY_VARIABLE]: '1' },
    stdio: ['ignore', 'pipe', 'pipe', 'pipe'],
  });
  // A process that died tells why by its output.
  child.stdio[CUE_DESCRIPTOR]?.on('error', () => {});
  return child;
}

/** Playwright takes half a second to load, which the next run can spend while something else is under way. */
export function warmUp(suite: Suite): void {
  if (suite.spares.length === 0) suite.spares.push(spawnWaiting(suite));
}

export function coolDown(suite: Suite): void {
  for (const child of suite.spares.splice(0)) child.kill('SIGKILL');
}

/** Starts one of stably's own runs, in the process that is waiting if there is one. */
export function startRun(suite: Suite, cue: Cue): ChildProcess {
  const child =
    suite.spares.splice(0).find(({ exitCode, signalCode }) => exitCode === null && !signalCode) ??
    spawnWaiting(suite);
  (child.stdio[CUE_DESCRIPTOR] as Writable).end(JSON.stringify(cue));
  return child;
}
