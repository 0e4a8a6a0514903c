import { existsSync, readFileSync } from 'node:fs';
import { stripVTControlCharacters } from 'node:util';
import type { FullResult, Reporter, Suite, TestCase, TestError, TestResult } from '@playwright/test/reporter';
import { unique, type Failure, type Result } from '@stably/contracts';
import { link } from '../link';
import type { Outcome } from '../protocol';
import { relativeTo, userFrames } from '../stack';

const MESSAGE_KEPT = 6000;

function failureOf(error: TestError): Failure {
  const { root } = link().orders;
  const message = stripVTControlCharacters(error.message ?? error.value ?? 'Unknown error');
  const frames = userFrames(root, error.stack);
  const place = error.location && { ...error.location, file: relativeTo(root, error.location.file) };
  return {
    // Whole lines only: half of a secret would escape redaction.
    message:
      message.length > MESSAGE_KEPT
        ? message.slice(0, Math.max(message.lastIndexOf('\n', MESSAGE_KEPT), message.indexOf('\n')))
        : message,
    stack: frames.length > 0 || !place ? frames : [place],
  };
}

function statusOf(test: TestCase): Result['status'] {
  const outcome = test.outcome();
  if (outcome === 'skipped') return test.expectedStatus === 'skipped' ? 'skipped' : 'blocked';
  return ({ expected: 'passed', unexpected: 'failed', flaky: 'flaky' } as const)[outcome];
}

function titleOf(test: TestCase): string {
  return test.titlePath().slice(3).join(' › ');
}

function isSerial(suite: Suite | undefined): boolean {
  return (
    !!suite && ((suite as { _parallelMode?: string })._parallelMode === 'serial' || isSerial(suite.parent))
  );
}

/** By value, because the output folder is gone once the run ends. */
function imagesOf(result: TestResult | undefined): Result['images'] {
  return result?.attachments.flatMap(({ name: file, path }) => {
    const kind = (['expected', 'actual', 'diff'] as const).find((kind) => file.endsWith(`-${kind}.png`));
    if (!kind || !path || !existsSync(path)) return [];
    return { name: file.slice(0, -`-${kind}.png`.length), kind, base64: readFileSync(path, 'base64') };
  });
}

function outcomeOf(test: TestCase): Outcome {
  const status = statusOf(test);
  const telling = test.results.find((result) => result.errors.length > 0) ?? test.results.at(-1);
  // `test.location` is in a helper's file where one declares the test; Playwright selects tests by their spec.
  let spec = test.parent;
  while (spec.type !== 'file' && spec.parent) spec = spec.parent;
  const place = spec.location && spec.location.file !== test.location.file ? spec.location : test.location;
  return {
    test: {
      id: test.id,
      title: titleOf(test),
      project: test.parent.project()?.name ?? '',
      ...place,
      file: relativeTo(link().orders.root, place.file),
    },
    status,
    serial: isSerial(test.parent),
    errors: status === 'passed' ? [] : (telling?.errors.map(failureOf) ?? []),
    images: status === 'failed' ? imagesOf(telling) : undefined,
    retry: telling?.retry ?? 0,
  };
}

export default class ChannelReporter implements Reporter {
  private tests: TestCase[] = [];
  private readonly errors: Failure[] = [];
  private readonly done = new Set<TestCase>();

  printsToStdio(): boolean {
    return true;
  }

  onBegin(_config: unknown, suite: Suite): void {
    this.tests = suite.allTests();
    // The first call opens the channel, whose closing ends this process.
    void link().call('progress', { title: '', status: 'skipped', done: 0, total: this.tests.length });
  }

  onStdOut(chunk: string | Buffer, test?: TestCase): void {
    if (!test) process.stdout.write(chunk);
  }

  onStdErr(chunk: string | Buffer, test?: TestCase): void {
    this.onStdOut(chunk, test);
  }

  onError(error: TestError): void {
    this.errors.push(failureOf(error));
  }

  onTestEnd(test: TestCase, result: TestResult): void {
    if (test.outcome() === 'unexpected' && result.retry < test.retries) return;
    const progress = { title: titleOf(test), status: statusOf(test), done: this.done.add(test).size };
    void link().call('progress', { ...progress, total: this.tests.length });
  }

  async onEnd({ status }: FullResult): Promise<void> {
    const interrupted = status === 'interrupted';
    const sent = link().call('end', {
      outcomes: this.tests.map(outcomeOf),
      errors: unique(this.errors),
      interrupted,
    });
    if (!interrupted) await sent;
  }
}
