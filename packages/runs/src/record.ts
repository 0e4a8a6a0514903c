import { fileURLToPath } from 'node:url';
import type { Part } from '@stably/contracts';
import { envForTests, exitCodeFor, launch, openSuite, type Chooser } from '@stably/playwright';
import { newPartId, RECORDING_VARIABLE, type Recording } from './reporter-orders';
import { readRun } from './store';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** Serving the HTML report of a red run would hold up the `fix` that follows. */
const UNATTENDED = { PLAYWRIGHT_HTML_OPEN: 'never' };

export interface RecordRequest {
  root: string;
  /** From the workspace root. */
  config: string;
  /** For `playwright test`, which runs in the current folder. */
  args: string[];
  runId: string;
  /** Added to this process's environment. */
  env?: NodeJS.ProcessEnv;
  /** Sends all of Playwright's output to stderr. */
  toStderr?: boolean;
  /** Asks a model for auto-heal. */
  choose?: Chooser;
}

/**
 * Runs the user's Playwright in their terminal, and records it. There is no part where the config does not load, or
 * for `--list`. A signal ends the run in good order and gives the exit code that a shell would.
 */
export async function recordTests({
  root,
  config,
  args,
  runId,
  env,
  toStderr,
  choose,
}: RecordRequest): Promise<{ exitCode: number; part?: Part }> {
  const suite = openSuite(root, config);
  const recording: Recording = { root: suite.root, partId: newPartId() };
  const stop = new AbortController();
  const interrupt = (signal: NodeJS.Signals): void => stop.abort(signal);
  for (const signal of SIGNALS) process.on(signal, interrupt);
  try {
    const ours = {
      STABLY_RUN_ID: runId,
      [RECORDING_VARIABLE]: JSON.stringify(recording),
      // Playwright adds this one to the reporters of both the config and the `--reporter` flag.
      PW_TEST_REPORTER: fileURLToPath(new URL('recorder.cjs', import.meta.url)),
    };
    const { code } = await launch(
      { ...suite, env: envForTests({ ...UNATTENDED, ...process.env, ...env, ...ours }) },
      { role: 'record', args, overlay: new Map(), handlers: { choose }, stop: stop.signal, toStderr },
    );
    const exitCode = stop.signal.aborted ? exitCodeFor(stop.signal.reason as NodeJS.Signals) : code;
    return { exitCode, part: readPart(suite.root, runId, recording.partId) };
  } finally {
    for (const signal of SIGNALS) process.off(signal, interrupt);
  }
}

/** A damaged store must not take the place of Playwright's exit code. `stably fix` reports it. */
function readPart(root: string, runId: string, partId: string): Part | undefined {
  try {
    return readRun(root, runId)?.parts.find(({ id }) => id === partId);
  } catch {
    return undefined;
  }
}
