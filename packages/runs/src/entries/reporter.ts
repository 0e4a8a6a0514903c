import type { FullConfig, FullResult, Reporter, Suite, TestError } from '@playwright/test/reporter';
import { locatorHealsOf } from '@stably/contracts';
import { ORDERS_VARIABLE, summaryOfHeals } from '@stably/playwright';
import { RECORDING_VARIABLE, type Recording } from '../reporter-orders';
import { PartRecorder } from '../reporter-part';

/** What Playwright passes to every reporter. */
interface Options {
  configDir?: string;
  _mode?: 'test' | 'list' | 'merge';
}

/** `stably/reporter`: records a run for `stably fix`. Nothing that goes wrong here changes the run's outcome. */
export default class StablyReporter implements Reporter {
  private recorder?: PartRecorder;
  private readonly errors: TestError[] = [];
  private begun?: { config: FullConfig; suite: Suite };
  private readonly closing: string[] = [];
  private readonly isOnItsOwn = !process.env['STABLY_RUN_ID'];

  constructor({ configDir = process.cwd(), _mode: mode = 'test' }: Options = {}) {
    const { [RECORDING_VARIABLE]: given, [ORDERS_VARIABLE]: orders } = process.env;
    // The first instance takes the job, so neither a second one nor a Playwright that a test starts will.
    if (given) Object.assign(process.env, { [RECORDING_VARIABLE]: '' });
    if (mode !== 'test' || (orders && !given)) return;
    try {
      this.recorder = new PartRecorder(configDir, given ? (JSON.parse(given) as Recording) : undefined);
    } catch (error) {
      this.giveUp(error);
    }
  }

  printsToStdio(): boolean {
    return false;
  }

  onBegin(config: FullConfig, suite: Suite): void {
    this.begun = { config, suite };
  }

  onError(error: TestError): void {
    this.errors.push(error);
  }

  async onEnd({ status }: FullResult): Promise<void> {
    const { recorder, begun, errors } = this;
    if (!recorder || !begun) return;
    try {
      const { runId, isRed, results } = await recorder.finish({ ...begun, status, errors });
      this.closing.push(...summaryOfHeals(results));
      if (this.isOnItsOwn && (isRed || results.flatMap(locatorHealsOf).length > 0))
        this.closing.push(`To repair these ${isRed ? 'failures' : 'locators'}: npx --no stably fix ${runId}`);
    } catch (error) {
      this.giveUp(error);
    }
  }

  /** After the other reporters' summaries, and not on stdout, which may be a JSON report. */
  async onExit(): Promise<void> {
    for (const line of this.closing) process.stderr.write(`${line}\n`);
  }

  private giveUp(error: unknown): void {
    this.closing.push(`stably could not record this run: ${error instanceof Error ? error.message : error}`);
  }
}
