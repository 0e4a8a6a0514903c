import { once } from 'node:events';
import { mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { constants, tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { StablyError } from '@stably/contracts';
import { onExit } from 'signal-exit';
import { serve } from './channel';
import { ORDERS_VARIABLE, type Handlers, type Orders } from './protocol';
import { spawnPlaywright, startRun } from './standby';
import type { Suite } from './suite';

const OUTPUT_KEPT = 4000;

export interface Launch {
  role: Orders['role'];
  args: string[];
  /** Text to load in place of files, by workspace-relative path. */
  overlay: ReadonlyMap<string, string>;
  handlers: Handlers;
  onFailure?: Orders['onFailure'];
  prove?: Orders['prove'];
  /** Interrupts the run. */
  stop?: AbortSignal;
  /** Keeps a recorded run off stdout. */
  toStderr?: boolean;
}

export interface Exit {
  code: number;
  /** The end of what the process printed. */
  output: string;
  /** The overlaid files that were really loaded. */
  loaded: string[];
}

/** Runs the user's Playwright with our preload. It ends when we do, even if we are killed: see `entries/preload.ts`. */
export async function launch(suite: Suite, request: Launch): Promise<Exit> {
  const { role, args, overlay, handlers, onFailure, stop } = request;
  const scratch = mkdtempSync(join(tmpdir(), 'stably-'));
  const removeScratch = (): void => rmSync(scratch, { recursive: true, force: true, maxRetries: 3 });
  const forget = onExit(removeScratch);
  const realPath = (file: string): string => realpathSync(join(suite.root, file));
  const orders: Orders = {
    role,
    onFailure,
    prove: request.prove,
    root: suite.root,
    config: suite.config,
    socket: process.platform === 'win32' ? `\\\\.\\pipe\\${basename(scratch)}` : join(scratch, 'socket'),
    scratch,
    overlay: {
      ...Object.fromEntries([...overlay].map(([file, text]) => [realPath(file), text])),
      [suite.config]: suite.wrappedConfig,
    },
  };
  writeFileSync(join(scratch, 'orders.json'), JSON.stringify(orders));
  writeFileSync(join(scratch, 'loaded'), '');

  const faults: unknown[] = [];
  const misconfigured: Handlers['misconfigured'] = ({ title, detail, remedy }) => {
    throw new StablyError(title, detail, remedy);
  };
  const hangUp = await serve(orders.socket, { ...handlers, misconfigured }, (fault) => {
    faults.push(fault);
    hangUp();
  });
  try {
    const cue = {
      args: ['test', '--config', suite.config, ...args],
      env: { ...suite.env, [ORDERS_VARIABLE]: join(scratch, 'orders.json') },
    };
    // A recorded run is the user's own: it has their folder and their terminal.
    const child =
      role === 'record'
        ? spawnPlaywright(suite, cue.args, { env: cue.env, stdio: [0, request.toStderr ? 2 : 1, 2] })
        : startRun(suite, cue);
    stop?.addEventListener('abort', () => child.kill());
    if (stop?.aborted) child.kill();
    let output = '';
    for (const stream of [child.stdout, child.stderr]) {
      stream?.setEncoding('utf8').on('data', (chunk: string) => {
        output += chunk;
        // Whole lines only: half of a secret would escape redaction.
        if (output.length > OUTPUT_KEPT)
          output = output.slice(output.lastIndexOf('\n', output.length - OUTPUT_KEPT) + 1);
      });
    }
    const [code, signal] = (await once(child, 'exit')) as [number | null, NodeJS.Signals];
    for (const stream of child.stdio) stream?.destroy();
    if (faults.length > 0) throw faults[0];
    const loaded = new Set(readFileSync(join(scratch, 'loaded'), 'utf8').split('\n'));
    return {
      code: code ?? exitCodeFor(signal),
      output: stripVTControlCharacters(output).trim(),
      loaded: [...overlay.keys()].filter((file) => loaded.has(realPath(file))),
    };
  } finally {
    hangUp();
    forget();
    removeScratch();
  }
}

export function exitCodeFor(signal: NodeJS.Signals): number {
  return 128 + constants.signals[signal];
}
