import type * as Playwright from '@playwright/test';
import { instrumentationOf } from '../instrumentation';
import type { Link } from '../link';
import { watchActivity } from './activity';
import { prepareSightings } from './capture';
import { recordChains } from './chains';
import { intercept } from './intercept';
import { watchComparisons, watchForPictures, type Photographer } from './photographer';
import { Probe } from './probe';
import { watchSignals } from './signals';
import { watchForFailure } from './witness';

/** Hooks the user's own copy of Playwright in a worker. Its classes are not exported, so the first page supplies them. */
export function installProbe(link: Link): void {
  const { listen, selectors, testInfo } = instrumentationOf(link.orders.config);
  prepareSightings(selectors);
  const probe = new Probe(link, testInfo);
  const photographer = (): Photographer | undefined => probe.notebook()?.photographer;
  let patched = false;
  const patch = (page: Playwright.Page): void => {
    if (patched) return;
    patched = true;
    recordChains(page);
    intercept(page, probe);
    watchComparisons(page, photographer);
  };
  listen({
    runBeforeCloseBrowserContext: () => probe.sightings.finish(),
    async runAfterCreateBrowserContext(context) {
      context.pages().forEach(patch);
      context.on('page', patch);
      watchSignals(context, (signal) => probe.signal(signal));
      if (link.orders.onFailure) watchForFailure(context, () => probe.notebook()?.witness);
      watchForPictures(context, photographer);
      await watchActivity(context);
    },
  });
}
