import type { BrowserContext, TestInfo } from '@playwright/test';
import { instrumentationOf } from '../instrumentation';
import { blankNotes, NotesFolder, type Notes } from '../notes';
import { before } from './before';
import { prepareSightings } from './capture';
import { PageLog, watchLog } from './page-log';
import { LOOK_MS, within } from './page-text';
import { noteFailure } from './recorder-failure';
import { Onlooker } from './recorder-sightings';
import { startTrace } from './recorder-trace';
import { watchSignals } from './signals';

const LOG_KEPT = 300;
const SIGNALS_KEPT = 100;

type Internals = TestInfo & { _tracing: { traceOptions(): unknown; stopIfNeeded(): Promise<void> } };

interface Sheet {
  notes: Notes;
  log: PageLog;
  looked?: Promise<unknown>;
}

/** Watches the tests of a worker for the reporter. It takes part in no step, and a fault of its own goes unnoticed. */
export function installRecorder(config: string): void {
  const folder = NotesFolder.inherited();
  if (!folder) return;
  const { listen, selectors, testInfo } = instrumentationOf(config);
  prepareSightings(selectors);
  const contexts = new Map<BrowserContext, Awaited<ReturnType<typeof startTrace>> | undefined>();
  const sheets = new WeakMap<object, Sheet>();
  const onlooker = new Onlooker(contexts);

  const open = (test: Internals): Sheet => {
    const log = new PageLog(LOG_KEPT);
    const notes: Notes = { ...blankNotes(), log: log.entries };
    const sheet: Sheet = { notes, log };
    sheets.set(test, sheet);
    const look = (): Promise<unknown> =>
      Promise.allSettled(
        [...contexts].flatMap(([context, saveTrace]) =>
          [saveTrace?.(folder.path, notes), noteFailure(context, notes)].map((work) =>
            within(LOOK_MS * 2, Promise.resolve(work)),
          ),
        ),
      );
    // Each hook and fixture gets its turn through this, so the page is seen before any cleans up, on nobody's clock.
    before(test, '_runWithTimeout', () => (hasFailed(test) ? (sheet.looked ??= look()) : undefined));
    before(test._tracing, 'stopIfNeeded', async () => {
      await onlooker.finish();
      folder.write({ test: test.testId, retry: test.retry }, hasFailed(test) ? notes : { ...notes, log: [] });
    });
    return sheet;
  };
  const current = (): Sheet | undefined => {
    const test = testInfo() as Internals | undefined;
    return test && (sheets.get(test) ?? open(test));
  };

  listen({
    runAfterCreateBrowserContext: harmless(async (context) => {
      contexts.set(context, undefined);
      context.on('close', () => contexts.delete(context));
      onlooker.watch(context);
      watchLog(context, /./, () => current()?.log);
      watchSignals(context, (signal) => {
        const signals = current()?.notes.signals;
        if (signals && signals.length < SIGNALS_KEPT) signals.push(signal);
      });
      if (current() && !(testInfo() as Internals)._tracing.traceOptions())
        contexts.set(context, await startTrace(context));
    }),
    runBeforeCloseBrowserContext: () => onlooker.finish(),
    onApiCallBegin: harmless(async (call, message) => onlooker.begin(call, message, current()?.notes)),
    onApiCallEnd: (call) => onlooker.end(call),
  });
}

/** What a listener throws, Playwright throws into the test. */
function harmless<Args extends unknown[]>(listener: (...args: Args) => Promise<void>): typeof listener {
  return (...args) => listener(...args).catch(() => undefined);
}

export function hasFailed({ status, expectedStatus }: TestInfo): boolean {
  return (status === 'failed' || status === 'timedOut') && status !== expectedStatus;
}
