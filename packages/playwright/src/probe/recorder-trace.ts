import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import type { BrowserContext } from '@playwright/test';
import type { Notes } from '../notes';
import { before } from './before';
import { quietly } from './chains';

/**
 * Traces a context's actions and console, which is all that a green run can afford. Playwright's `trace` option would
 * put the result, unscrubbed, into the user's output folder and reports. Answers with the way to save it.
 */
export async function startTrace(
  context: BrowserContext,
): Promise<(folder: string, notes: Pick<Notes, 'traces'>) => Promise<void>> {
  const { tracing } = context;
  const stop = tracing.stop.bind(tracing);
  await quietly(context, () => tracing.start({ snapshots: false, screenshots: false, sources: false }));
  let stopped: Promise<void> | undefined;
  // A context has one trace at a time, and the user's comes first.
  for (const method of ['start', 'startChunk', 'stop', 'stopChunk'])
    before(tracing, method, () => (stopped ??= quietly(context, stop)));
  return (folder, notes) =>
    (stopped ??= quietly(context, async () => {
      const path = join(folder, `${randomUUID()}.zip`);
      await stop({ path });
      notes.traces.push(path);
    }));
}
