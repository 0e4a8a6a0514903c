import { AsyncResource } from 'node:async_hooks';
import { setTimeout as sleep } from 'node:timers/promises';
import type { BrowserContext, Locator, Page } from '@playwright/test';
import { SIGHTINGS_PER_LOCATOR } from '@stably/contracts';
import type { ApiCall, Message } from '../instrumentation';
import type { Notes } from '../notes';
import { recordChains, scopeOf, stepsOf } from './chains';
import { ACTIONS } from './intercept';
import { Sightings } from './sightings';

const FIRST_PAUSE_MS = 20;
const LONGEST_PAUSE_MS = 250;

/** Takes sightings from beside a test. It only hears of calls, so their order, errors and places stay as they are. */
export class Onlooker {
  private readonly sightings = new Sightings(SIGHTINGS_PER_LOCATOR);
  private readonly built = new Map<string, Locator>();
  private readonly pending = new WeakMap<ApiCall, (() => unknown) | undefined>();
  /** Calls made from within the test's call would pass for a part of it. */
  private readonly outside = new AsyncResource('stably');
  private patched = false;

  constructor(private readonly contexts: ReadonlyMap<BrowserContext, unknown>) {}

  watch(context: BrowserContext): void {
    context.pages().forEach(this.patch);
    context.on('page', this.patch);
  }

  begin(call: ApiCall, message: Message | undefined, notes: Notes | undefined): void {
    const locator = this.locatorOf((message ?? call).params?.selector);
    const scope = locator && scopeOf(locator);
    if (!scope || !notes) return;
    const use = { page: locator.page(), scope, steps: stepsOf('', locator), site: call.frames?.[0] };
    const take = (): Promise<boolean> =>
      this.outside
        .runInAsyncScope(() =>
          this.sightings.take(use, (key, sighting) => notes.sightings.push({ key, sighting })),
        )
        .catch(() => true);
    const method = message?.method ?? call.apiName?.split('.').at(-1) ?? '';
    // An action may remove its element, so that is seen before it. Anything else is seen once it has passed.
    const acts = ACTIONS.includes(method) || /^press/.test(method);
    this.pending.set(call, acts ? undefined : take);
    if (acts) void this.takeOnArrival(call, take);
  }

  end(call: ApiCall): void {
    if (!call.error) this.pending.get(call)?.();
    this.pending.delete(call);
  }

  finish(): Promise<void> {
    return this.sightings.finish();
  }

  /** By polling, since `waitFor` would run the test's locator handlers. */
  private async takeOnArrival(call: ApiCall, take: () => Promise<boolean>): Promise<void> {
    for (let pause = FIRST_PAUSE_MS; this.pending.has(call) && !(await take()); pause *= 1.1)
      await sleep(Math.min(pause, LONGEST_PAUSE_MS), undefined, { ref: false });
  }

  private locatorOf(selector: string | undefined): Locator | undefined {
    if (!selector) return undefined;
    const known = this.built.get(selector);
    if (known) return known;
    // As in `page.click('#a')`, which does not say on which page.
    const [page, other] = [...this.contexts.keys()].flatMap((context) => context.pages());
    return other || selector.includes('internal:') ? undefined : page?.locator(selector);
  }

  private readonly patch = (page: Page): void => {
    page.on('close', () => {
      for (const [selector, locator] of this.built) if (locator.page() === page) this.built.delete(selector);
    });
    if (this.patched) return;
    this.patched = true;
    recordChains(page, (built) => {
      const { _selector: selector } = built as { _selector?: string };
      if (selector) this.built.set(selector, built as Locator);
    });
  };
}
