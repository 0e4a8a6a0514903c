import type { TestInfo } from '@playwright/test';
import { healsIn } from '../heals';
import { instrumentationOf } from '../instrumentation';
import { blankNotes, NotesFolder, type Notes } from '../notes';
import { prepareSightings } from '../probe/capture';
import { Onlooker } from '../probe/recorder-sightings';
import { isDescribed } from './intercept';

/**
 * In place of the recorder, notes a worker's heals and, with `fingerprints`, what its described locators matched.
 * Answers with the way to hand the notes over, once the worker's tests have ended.
 */
export function takeNotes(config: string, fingerprints: boolean): () => void {
  const folder = NotesFolder.inherited();
  if (!folder) return () => {};
  const { listen, selectors, testInfo } = instrumentationOf(config);
  if (fingerprints) prepareSightings(selectors);
  const all = new Map<TestInfo, Notes>();
  const current = (): Notes | undefined => {
    const test = testInfo();
    if (test && !all.has(test)) all.set(test, blankNotes());
    return test && all.get(test);
  };
  const onlooker = new Onlooker(new Map());
  listen({
    runAfterCreateBrowserContext: async (context) => (fingerprints ? onlooker.watch(context) : undefined),
    runBeforeCloseBrowserContext: () => onlooker.finish(),
    onApiCallBegin(call, message) {
      const notes = current();
      if (isDescribed((message ?? call).params?.selector)) onlooker.begin(call, message, notes);
    },
    onApiCallEnd: (call) => onlooker.end(call),
  });
  return () => {
    for (const [{ testId, retry, status, attachments }, notes] of all) {
      const heals = healsIn(attachments).map(({ heal }) => heal);
      const sightings = status === 'passed' ? notes.sightings : [];
      if (heals.length + sightings.length === 0) continue;
      try {
        folder.write({ test: testId, retry }, { ...notes, sightings, heals, config });
      } catch (error) {
        // What a fixture throws fails the run.
        process.stderr.write(`stably could not keep a test's notes: ${(error as Error).message}\n`);
      }
    }
  };
}
