import { createRequire } from 'node:module';
import type * as Playwright from '@playwright/test';

/** One call of Playwright's API. Older releases describe it here, and newer ones in `Message`. */
export interface ApiCall {
  apiName?: string;
  params?: Message['params'];
  frames?: { file: string; line: number; column: number }[];
  error?: Error;
}

export interface Message {
  method: string;
  params?: { selector?: string };
}

interface Listener {
  runAfterCreateBrowserContext?(context: Playwright.BrowserContext): Promise<unknown>;
  runBeforeCloseBrowserContext?(): Promise<void>;
  onApiCallBegin?(call: ApiCall, message?: Message): void;
  onApiCallEnd?(call: ApiCall): void;
}

/** The user's own copy of Playwright, as seen from one of their files. */
export function instrumentationOf(file: string): {
  listen(listener: Listener): void;
  testInfo(): Playwright.TestInfo | undefined;
  selectors: Playwright.Selectors;
} {
  const { chromium, selectors, test } = createRequire(file)('@playwright/test') as typeof Playwright;
  type Instrumented = { _instrumentation: { addListener(listener: Listener): void } };
  return {
    selectors,
    listen: (listener) => (chromium as unknown as Instrumented)._instrumentation.addListener(listener),
    testInfo() {
      try {
        return test.info();
      } catch {
        // Between tests.
        return undefined;
      }
    },
  };
}
