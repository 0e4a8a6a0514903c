import { existsSync, readFileSync } from 'node:fs';
import type { FullResult, Reporter, Suite, TestCase, TestError, TestResult } from '@playwright/test/reporter';
import { unique, type Failure, type Result } from '@stably/contracts';
import { link } from '../link';
import { failureOf, outcomeOf, statusOf, tellingResultOf, titleOf } from '../outcome';
import type { Outcome } from '../protocol';

/** By value, because the output folder is gone once the run ends. */
function imagesOf(result: TestResult | undefined): Result['images'] {
  return result?.attachments.flatMap(({ name: file, path }) => {
    const kind = (['expected', 'actual', 'diff'] as const).find((kind) => file.endsWith(`-${kind}.png`));
    if (!kind || !path || !existsSync(path)) return [];
    return { name: file.slice(0, -`-${kind}.png`.length), kind, base64: readFileSync(path, 'base64') };
  });
}

function withImages(test: TestCase): Outcome {
  const outcome = outcomeOf(link().orders.root, test);
  return { ...outcome, images: outcome.status === 'failed' ? imagesOf(tellingResultOf(test)) : undefined };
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
    this.errors.push(failureOf(link().orders.root, error));
  }

  onTestEnd(test: TestCase, result: TestResult): void {
    if (test.outcome() === 'unexpected' && result.retry < test.retries) return;
    const progress = { title: titleOf(test), status: statusOf(test), done: this.done.add(test).size };
    void link().call('progress', { ...progress, total: this.tests.length });
  }

  async onEnd({ status }: FullResult): Promise<void> {
    const interrupted = status === 'interrupted';
    const sent = link().call('end', {
      outcomes: this.tests.map(withImages),
      errors: unique(this.errors),
      interrupted,
    });
    if (!interrupted) await sent;
  }
}
