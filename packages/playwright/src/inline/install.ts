import type { Page } from '@playwright/test';
import type { AutoHeal } from '@stably/contracts';
import { showHeal } from '../heals';
import { instrumentationOf } from '../instrumentation';
import { watchActivity } from '../probe/activity';
import { recordChains, trace } from '../probe/chains';
import { relativeTo, userFrames } from '../stack';
import type { Whereabouts } from './counsel';
import { watchForFaults } from './faults';
import { Healer, type Chooser } from './healer';
import { interceptDescribed } from './intercept';
import { healScreenshots } from './screenshots';

/** Switches auto-heal on for the tests of this worker. */
export function installAutoHeal(where: Whereabouts, settings: AutoHeal, choose: Chooser): void {
  const { locators, screenshots } = settings;
  if (!locators && !screenshots) return;
  const { listen, testInfo } = instrumentationOf(where.config);
  let patched = false;
  const patch = (page: Page): void => {
    if (patched) return;
    patched = true;
    if (locators) {
      recordChains(page);
      interceptDescribed(page, new Healer(where, testInfo, choose));
    }
    if (!screenshots) return;
    healScreenshots(
      page,
      where.root,
      ({ mismatch, expected, actual, diff, isKnown }) => {
        const test = testInfo();
        if (!test) throw new Error('The test has ended.');
        const summary = `A screenshot differs from its baseline only by render noise: ${mismatch.split('\n')[0]}`;
        const site = userFrames(where.root, trace().stack)[0] ?? {
          file: relativeTo(where.root, test.file),
          line: test.line,
          column: test.column,
        };
        showHeal(
          test,
          { kind: 'screenshot', summary, site, decidedBy: isKnown ? 'fingerprint' : 'pixels' },
          { expected, actual, diff },
        );
      },
      testInfo,
    );
  };
  listen({
    async runAfterCreateBrowserContext(context) {
      context.pages().forEach(patch);
      context.on('page', patch);
      if (!locators) return;
      watchForFaults(context);
      // A page that is not watched never counts as idle.
      await watchActivity(context).catch(() => undefined);
    },
  });
}
