import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { WatchLoop } from './watch-loop';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

/** Each round takes a second, and one for `broken` fails. */
function watching(onSave = 'triage') {
  const [files, log] = [[], []];
  const run = async ({ command, files }) => {
    log.push([command, ...(files ?? [])].join(' '));
    await new Promise((done) => setTimeout(done, 1000));
    if (files?.includes('broken')) throw 'fault';
  };
  const loop = new WatchLoop(
    { saved: async () => files.splice(0), run, fault: (error) => log.push(error) },
    onSave,
  );
  const save = async (names, thenMs) => {
    files.push(...names);
    loop.touch();
    await vi.advanceTimersByTimeAsync(thenMs);
  };
  return { loop, log, save };
}

it('takes quick saves as one, and those during a round as one more', async () => {
  const { log, save } = watching();
  await save(['a'], 200);
  await save(['b'], 350);
  await save(['c'], 350);
  await save(['d'], 5000);
  expect(log).toEqual(['triage a b', 'triage c d']);
});

it('rests when nothing was saved, outlives a fault, and fixes when asked', async () => {
  const { loop, log, save } = watching();
  await save([], 500);
  await save(['broken'], 500);
  loop.ask('fix');
  loop.ask('fix');
  await vi.advanceTimersByTimeAsync(5000);
  expect(log).toEqual(['triage broken', 'fault', 'fix']);
});

it('fixes on each save where told to', async () => {
  const { log, save } = watching('fix');
  await save(['a'], 5000);
  expect(log).toEqual(['fix a']);
});
