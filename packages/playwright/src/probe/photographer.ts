import type { BrowserContext, Page, TestInfo } from '@playwright/test';
import type { Mark, Step } from '@stably/contracts';
import { sightingKey } from '@stably/matcher';
import type { Link } from '../link';
import type { Subject } from '../protocol';
import { userFrames } from '../stack';
import { before } from './before';
import { boxOf, PICTURE_MS, shoot, textOn, viewOf } from './camera';
import { quietly, wrap } from './chains';
import type { Scene, Verdict } from './operation';
import { within } from './page-text';
import { hasFailed } from './recorder';

const contexts = new Set<BrowserContext>();

/** Pictures the places where one attempt at a test goes wrong, unless another test already has. */
export class Photographer {
  private sawFailure = false;
  private ending?: Promise<unknown>;

  constructor(
    private readonly link: Link,
    private readonly test: TestInfo,
  ) {
    // Each hook and fixture gets its turn through this, so the page is seen before any cleans up.
    before(test, '_runWithTimeout', () => (hasFailed(test) ? (this.ending ??= this.atEnd()) : undefined));
  }

  /** The probe is about to lead the step on. Answers with the time that it took. */
  async atRemedy(scene: Scene, verdict: Verdict): Promise<number> {
    const startedAt = performance.now();
    await this.atStep(scene, verdict, false);
    return performance.now() - startedAt;
  }

  /** The step has failed, or its test is about to run out of time. */
  async atFailure(scene: Scene, verdict: Verdict | undefined, isOver: boolean): Promise<void> {
    if (scene.answer.tolerated || this.test.expectedStatus !== 'passed') return;
    this.sawFailure = true;
    await this.atStep(scene, verdict, isOver);
  }

  /** Tells what the images of a screenshot test may show. */
  async vouch(pages: Page[]): Promise<void> {
    const texts = await within(
      PICTURE_MS,
      Promise.all(pages.map((page) => quietly(page, () => textOn(page)))),
    ).catch(() => []);
    const shown = texts.length > 0 ? texts.map((text) => text.shown).join('\n') : undefined;
    await this.link.call('compared', { test: this.test.testId, shown });
  }

  private atStep(scene: Scene, verdict: Verdict | undefined, isOver: boolean): Promise<void> {
    const { operation, steps, stack, target } = scene;
    const lead = verdict?.remedy && verdict.evidence[0]?.summary;
    const key = lead ?? JSON.stringify([sightingKey(steps), target.expected, verdict?.received]);
    const subject = { key, site: stack[0], steps: verdict?.next?.steps ?? steps };
    return this.take(operation.page, subject, isOver, () => markOf(scene, verdict?.next?.steps));
  }

  private async atEnd(): Promise<void> {
    const pages = [...contexts].flatMap((context) => context.pages());
    if (this.test.attachments.some(({ name }) => name.endsWith('-actual.png'))) return this.vouch(pages);
    const [site] = userFrames(this.link.orders.root, this.test.error?.stack);
    const page = pages.at(-1);
    if (page && !this.sawFailure)
      await this.take(page, { key: JSON.stringify(site ?? this.test.file), site, steps: [] }, true);
  }

  private async take(
    page: Page,
    subject: Omit<Subject, 'test'>,
    isOver: boolean,
    mark?: () => Promise<Mark | undefined>,
  ): Promise<void> {
    if (!(await this.link.call('claim', { key: subject.key }))) return;
    const shooting = quietly(page, async () => shoot(page, [await mark?.()], isOver));
    const shot = await within(PICTURE_MS, shooting).catch(() => undefined);
    if (shot) await this.link.call('pictured', { ...subject, test: this.test.testId, shot });
  }
}

async function markOf({ operation, steps, answer }: Scene, next: Step[] = steps): Promise<Mark | undefined> {
  const { page, scope } = operation;
  if (next.length === 0) return undefined;
  const box = await boxOf(scope, next);
  if (box) return { ...box, kind: sightingKey(next) === sightingKey(steps) ? 'element' : 'successor' };

  const was = answer.sightings[sightingKey(steps)]?.[0]?.element;
  // A fingerprint's box is from the corner of its own frame.
  if (!was?.visible || scope !== page || steps.some(({ method }) => /frame/i.test(method))) return undefined;
  const { x, y } = await viewOf(page);
  return { ...was.box, x: was.box.x - x, y: was.box.y - y, kind: 'missing' };
}

export function watchForPictures(context: BrowserContext, current: () => Photographer | undefined): void {
  contexts.add(context.on('close', () => contexts.delete(context)));
  // A test that makes no step has none yet.
  current();
}

/** After a soft assertion the page moves on, so its text at the end of the test is not enough. */
export function watchComparisons(page: Page, current: () => Photographer | undefined): void {
  wrap(page, '_expectScreenshot', (original) => {
    return async function (...args) {
      const answer = (await original.apply(this, args)) as { errorMessage?: string };
      if (answer.errorMessage) await current()?.vouch([this as Page]);
      return answer;
    };
  });
}
