import { createRequire } from 'node:module';
import type * as Playwright from '@playwright/test';
import type { Link } from '../link';
import { watchActivity } from './activity';
import { recordChains } from './chains';
import { intercept } from './intercept';
import { Probe } from './probe';
import { watchSignals } from './signals';
import { watchForFailure } from './witness';

interface Instrumented {
  _instrumentation: {
    addListener(listener: {
      runAfterCreateBrowserContext(context: Playwright.BrowserContext): Promise<void>;
      runBeforeCloseBrowserContext(): Promise<void>;
    }): void;
  };
}

/** Hooks the user's own copy of Playwright in a worker. Its classes are not exported, so the first page supplies them. */
export function installProbe(link: Link): void {
  const { chromium, test } = createRequire(link.orders.config)('@playwright/test') as typeof Playwright;
  const probe = new Probe(link, test.info);
  let patched = false;
  const patch = (page: Playwright.Page): void => {
    if (patched) return;
    patched = true;
    recordChains(page);
    intercept(page, probe);
  };
  (chromium as unknown as Instrumented)._instrumentation.addListener({
    runBeforeCloseBrowserContext: () => probe.sightings.finish(),
    async runAfterCreateBrowserContext(context) {
      context.pages().forEach(patch);
      context.on('page', patch);
      watchSignals(context, (signal) => probe.signal(signal));
      if (link.orders.onFailure) watchForFailure(context, () => probe.notebook()?.witness);
      await watchActivity(context);
    },
  });
}
