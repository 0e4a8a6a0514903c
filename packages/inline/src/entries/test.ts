import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import type * as Playwright from '@playwright/test';
import { autoHealIn, CONFIGURE_GLOBAL, counsel, installAutoHeal, takeNotes } from '@stably/playwright';
import { findRoot } from '@stably/workspace';
import { preside } from '../preside';

const load = createRequire(import.meta.url);
// The copy that runs us, which a linked install would not find beside itself.
const paths = [dirname(require.main?.filename ?? __filename), __dirname];
const playwright = load(load.resolve('playwright/test', { paths })) as typeof Playwright;

/** Under stably's own commands, the preload heals or has healing off. */
const isPreloaded = CONFIGURE_GLOBAL in globalThis;
if (!isPreloaded && process.env['TEST_WORKER_INDEX'] === undefined) preside(findRoot(process.cwd()));

/** `stably/test`: Playwright's own, with auto-heal as `stably.config.ts` sets it. */
export const test = playwright.test.extend<object, { _stablyAutoHeal: undefined }>({
  _stablyAutoHeal: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's dependencies from this pattern.
    async ({}, use, { config: { configFile, rootDir } }) => {
      if (isPreloaded) return use(undefined);
      const config = configFile ?? join(rootDir, 'playwright.config.ts');
      const root = findRoot(dirname(config));
      const settings = autoHealIn(root);
      installAutoHeal({ root, config }, settings, (brief) => counsel().choose(root, brief));
      const handOver =
        settings.locators || settings.screenshots ? takeNotes(config, !!settings.locators) : undefined;
      await use(undefined);
      handOver?.();
    },
    { scope: 'worker', auto: true, box: true },
  ],
});

export const { expect } = playwright;
