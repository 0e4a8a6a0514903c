import { readFileSync } from 'node:fs';
import type { BrowserContext, TestInfo } from '@playwright/test';
import type { Step } from '@stably/contracts';
import { instrumentationOf, type ApiCall } from '../instrumentation';
import type { Link } from '../link';
import type { Proof } from '../protocol';
import { boxOf, PICTURE_MS, shoot, textOn } from './camera';
import { quietly } from './chains';
import { within } from './page-text';
import { secretCookies } from './recorder-failure';
import { startTrace } from './recorder-trace';

type Internals = TestInfo & {
  _tracing: { traceOptions(): unknown };
  _timeoutManager: { _running?: { runnable: { fixture?: { title: string } } } };
};

/**
 * Traces the chosen tests of a clean run, and pictures where each ends. Any wait of ours could win a race for a test,
 * so the trace has no snapshots, which hold up each step, and the picture is taken after the last hook.
 */
export function installProof(link: Link, chosen: Record<string, Step[][]>): void {
  const { listen, testInfo } = instrumentationOf(link.orders.config);
  const underWay = new Set<ApiCall>();

  const attend = async (context: BrowserContext): Promise<void> => {
    const test = testInfo() as Internals | undefined;
    const marked = test && chosen[test.testId];
    // Any other context may close in the middle of its test, or live on in the next.
    if (!marked || test._timeoutManager._running?.runnable.fixture?.title !== 'context') return;
    const saveTrace = test._tracing.traceOptions() ? undefined : await startTrace(context);
    const traceOf = async (): Promise<string | undefined> => {
      const notes = { traces: [] as string[] };
      await saveTrace?.(link.orders.scratch, notes);
      return notes.traces[0] && readFileSync(notes.traces[0], 'base64');
    };
    const prove = async (): Promise<void> => {
      const [trace, ending] = await Promise.all([
        traceOf(),
        quietly(context, () => endingOf(context, marked)),
      ]);
      await link.call('proved', { test: test.testId, trace, ...ending });
    };

    const close = context.close.bind(context);
    context.close = async (options) => {
      // A step that nobody awaited has to fail now, as it would without us.
      if (options?.reason === 'Test ended.' && test.status === 'passed' && underWay.size === 0)
        await within(PICTURE_MS * 2, prove()).catch(() => undefined);
      return close(options);
    };
  };

  listen({
    runAfterCreateBrowserContext: (context) => attend(context).catch(() => undefined),
    onApiCallBegin: (call) => void underWay.add(call),
    onApiCallEnd: (call) => void underWay.delete(call),
  });
}

async function endingOf(context: BrowserContext, marked: Step[][]): Promise<Pick<Proof, 'shot' | 'secrets'>> {
  const [cookies, ...texts] = await Promise.all([secretCookies(context), ...context.pages().map(textOn)]);
  const secrets = [...cookies, ...texts.flatMap(({ passwords }) => passwords)];
  const page = context.pages().at(-1);
  if (!page) return { secrets };
  const boxes = await Promise.all(marked.map((steps) => steps.length > 0 && boxOf(page, steps)));
  const marks = boxes.map((box) => (box ? { ...box, kind: 'element' as const } : undefined));
  return { secrets, shot: await shoot(page, marks, true).catch(() => undefined) };
}
