import { EventEmitter, once } from 'node:events';
import { StablyError, type Inspection } from '@stably/contracts';
import PQueue from 'p-queue';
import { launch } from './launch';
import { parseChain } from './parse-chain';
import type { Calls, Command, Reply } from './protocol';
import { argumentsFor, type RunRequest } from './runner';
import type { Suite } from './suite';

export interface Inspector {
  /** Answers with text from the page, not yet redacted. Throws a StablyError, meant for the model, to refuse. */
  inspect(inspection: Inspection): Promise<string>;
  close(): Promise<void>;
}

/** Runs a test under the probe and holds it, with its page live, where it fails. */
export async function inspectTest(suite: Suite, request: Omit<RunRequest, 'mode'>): Promise<Inspector> {
  const turns = new EventEmitter();
  const stop = new AbortController();
  let end: Parameters<Calls['end']>[0] | undefined;
  const ended = launch(suite, {
    role: 'probe',
    onFailure: 'pause',
    args: [...argumentsFor(suite, request.selection), '--workers=1', '--retries=0', '--global-timeout=0'],
    overlay: request.overlay,
    stop: stop.signal,
    handlers: {
      ask: request.ask,
      paused: ({ reply }) => new Promise((resolve) => turns.once('command', resolve).emit('reply', reply)),
      end: (summary) => void (end = summary),
    },
  });
  const nextReply = (): Promise<Reply[] | undefined> =>
    Promise.race([once(turns, 'reply'), ended.then(() => undefined)]);

  if (!(await nextReply())) throw notHeld(end, (await ended).output);
  const queue = new PQueue({ concurrency: 1 });
  return {
    inspect: (inspection) =>
      queue.add(async () => {
        turns.emit('command', commandOf(inspection));
        const [reply] = (await nextReply()) ?? [];
        if (!reply) throw new StablyError('The paused test has ended.', '', '');
        if (reply.refused) throw new StablyError(reply.text, '', '');
        return reply.text;
      }),
    async close() {
      stop.abort();
      await ended;
    },
  };
}

function commandOf(inspection: Inspection): Command {
  if (!('locator' in inspection)) return inspection;
  const { locator, ...rest } = inspection;
  return { ...rest, steps: parseChain(locator) };
}

function notHeld(end: Parameters<Calls['end']>[0] | undefined, output: string): StablyError {
  const errors = [...(end?.errors ?? []), ...(end?.outcomes.flatMap((outcome) => outcome.errors) ?? [])];
  return end && !end.interrupted && errors.length === 0
    ? new StablyError('The test did not fail, so there is no page to inspect.', '', '')
    : new StablyError('The run ended with no page to inspect.', errors[0]?.message ?? output, '');
}
