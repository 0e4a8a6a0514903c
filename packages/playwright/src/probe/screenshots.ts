import type { Locator, Page, TestInfo } from '@playwright/test';
import { quietly, wrap } from './chains';

/** A failed `toHaveScreenshot()` that was let pass. The images are PNG files. */
export interface ScreenshotHeal {
  /** What was photographed, unless it was the page. */
  locator?: Locator;
  /** Playwright's own words: "312 pixels (ratio 0.01 of all image pixels) are different." */
  mismatch: string;
  expected: Buffer;
  actual: Buffer;
  diff: Buffer;
}

interface Asked {
  locator?: Locator;
  expected?: Buffer;
  isNot?: boolean;
  scale?: 'css' | 'device';
}

interface Answer {
  errorMessage?: string;
  timedOut?: boolean;
  actual?: Buffer;
  previous?: Buffer;
  diff?: Buffer;
}

/** Playwright puts a difference in size first, and has other words for each other failure. */
const ONLY_PIXELS_DIFFER = /^\d+ pixels \(ratio /;

/**
 * From now on, a `toHaveScreenshot()` that fails over nothing but render noise passes, on every page of this worker.
 * If `onHeal` throws, the heal went unreported, so the assertion fails as it would have.
 */
export function healScreenshots(
  page: Page,
  onHeal: (heal: ScreenshotHeal) => unknown,
  testInfo: () => TestInfo | undefined,
): void {
  async function heal(tab: Page, asked: Asked, answer: Answer): Promise<boolean> {
    const failure = stableMismatch(asked, answer);
    if (!failure || !keepsBaselines(testInfo())) return false;
    const { judgeScreenshots } = await import('@stably/pixels');
    const density =
      asked.scale === 'device' ? await quietly(tab, () => tab.evaluate(() => devicePixelRatio)) : 1;
    if (!judgeScreenshots(failure.expected, failure.actual, density).isNoise) return false;
    await onHeal(failure);
    return true;
  }

  wrap(page, '_expectScreenshot', (original) => {
    return async function (...args) {
      const answer = (await original.apply(this, args)) as Answer;
      return (await heal(this as Page, args[0] as Asked, answer).catch(() => false)) ? {} : answer;
    };
  });
}

function stableMismatch({ locator, expected, isNot }: Asked, answer: Answer): ScreenshotHeal | undefined {
  const { errorMessage: mismatch = '', timedOut, previous, actual, diff } = answer;
  if (isNot || timedOut || previous || !expected || !actual || !diff) return undefined;
  return ONLY_PIXELS_DIFFER.test(mismatch) ? { locator, mismatch, expected, actual, diff } : undefined;
}

/** Under `--update-snapshots`, a heal would keep Playwright from writing the baseline that the user asked for. */
function keepsBaselines(info: TestInfo | undefined): boolean {
  return info !== undefined && !['all', 'changed'].includes(info.config.updateSnapshots);
}
