import type { BrowserContext, Page, TestInfo } from '@playwright/test';
import type { Site } from '@stably/contracts';
import type { Link } from '../link';
import type { Basics } from './assertions';
import { build, quietly } from './chains';
import type { Attempt, Scene } from './operation';
import { PageLog, watchLog } from './page-log';
import { addressOf, LOOK_MS, originOf, readPage, within } from './page-text';
import { pause } from './pause';

/** Attends one attempt at a test, to describe the page where it fails or to hold it there. */
export class Witness {
  paused?: Promise<never>;
  readonly log = new PageLog(40);
  private page?: Page;

  constructor(
    private readonly link: Link,
    private readonly test: TestInfo,
  ) {}

  /** A step's arguments are left out: they are what the test types. */
  step({ page, action, target }: Basics, url = ''): void {
    this.page = page;
    this.log.record(`step: ${action} ${target.locator ?? addressOf(url)}`.trim());
  }

  /** The step still waits, but the page is idle and there is no remedy. */
  async stuck(scene: Scene, attempt: Attempt): Promise<void> {
    if (this.link.orders.onFailure === 'pause') await this.atStep(scene, attempt);
  }

  async atStep({ answer, operation, stack }: Scene, attempt?: Attempt): Promise<void> {
    if (answer.tolerated || this.test.expectedStatus !== 'passed' || !stack[0]) return;
    await this.attend(operation.page, stack[0], attempt);
  }

  async atEnd(context: BrowserContext): Promise<void> {
    const { status, expectedStatus } = this.test;
    const page = context.pages().find((open) => open === this.page) ?? context.pages().at(-1);
    if (page && status !== expectedStatus && (status === 'failed' || status === 'timedOut'))
      await quietly(page, () => this.attend(page));
  }

  private async attend(page: Page, step?: Site, attempt?: Attempt): Promise<void> {
    // Once the inspection is over, the test's hooks and fixtures must be free to clean up.
    if (this.paused) return;
    if (this.link.orders.onFailure === 'pause')
      return (this.paused = pause(this.link, this.test, page, attempt));
    // A page that closes or hangs leaves no note, and must not change how the test ends.
    await within(LOOK_MS * 2, this.describe(page, step)).catch(() => undefined);
  }

  private async describe(page: Page, step?: Site): Promise<void> {
    const { testId: test, retry, project } = this.test;
    const log = [...this.log.entries];
    const { tree, shown, mask } = await readPage(
      page,
      project.use.testIdAttribute ?? 'data-testid',
      (frame) => originOf(frame) === originOf(page.mainFrame()),
    );
    const passwords = page
      .frames()
      .filter((frame) => frame.url())
      .map((frame) => build(frame, [{ method: 'locator', arg: 'input[type=password]', stack: [] }]));
    const screenshot = await page
      .screenshot({
        type: 'jpeg',
        quality: 50,
        scale: 'css',
        caret: 'initial',
        mask: passwords,
        timeout: LOOK_MS,
      })
      .then(
        (image) => image.toString('base64'),
        () => undefined,
      );
    await this.link.call('witnessed', { test, retry, step, tree, shown, screenshot, log: log.map(mask) });
  }
}

export function watchForFailure(context: BrowserContext, witness: () => Witness | undefined): void {
  watchLog(context, /^error$/, () => witness()?.log);

  // Playwright's own hook comes too late: a context that is closing no longer serves its routes.
  const close = context.close.bind(context);
  context.close = async (options) => {
    await witness()?.atEnd(context);
    return close(options);
  };
}
