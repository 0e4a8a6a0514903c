import type { Page, TestInfo } from '@playwright/test';
import { quietly, wrap } from '../probe/chains';
import { contentOf, type Content, type Framing } from './content';
import { counsel } from './counsel';

/** A failed `toHaveScreenshot()` that was let pass. The images are PNG files. */
export interface ScreenshotHeal {
  /** Playwright's own words: "312 pixels (ratio 0.01 of all image pixels) are different." */
  mismatch: string;
  expected: Buffer;
  actual: Buffer;
  diff: Buffer;
  /** Whether the page has the text and styles with which it last matched this baseline. */
  isKnown: boolean;
}

interface Asked extends Framing {
  expected?: Buffer;
  isNot?: boolean;
  scale?: 'css' | 'device';
  style?: string;
  timeout?: number;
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
const SECOND_LOOK_MS = 2000;
/** A page can change in ways that do not show. Reading it on every green run would cost more than that is worth. */
const REFRESH_MS = 24 * 3600_000;

/**
 * From now on, a `toHaveScreenshot()` that fails over nothing but render noise passes, on every page of this worker.
 * If `onHeal` throws, the heal went unreported, so the assertion fails as it would have.
 */
export function healScreenshots(
  page: Page,
  root: string,
  onHeal: (heal: ScreenshotHeal) => unknown,
  testInfo: () => TestInfo | undefined,
): void {
  wrap(page, '_expectScreenshot', (original) => {
    /** A page can change between its picture and its reading, so it is pictured and read once more. */
    async function isPictureOf(
      tab: Page,
      asked: Asked,
      picture: Buffer,
      { looks }: Content,
    ): Promise<boolean> {
      const again = (await original.call(tab, {
        ...asked,
        expected: picture,
        timeout: SECOND_LOOK_MS,
      })) as Answer;
      return !again.errorMessage && (await contentOf(tab, asked)).looks === looks;
    }

    async function remember(tab: Page, asked: Asked, baseline: Buffer): Promise<void> {
      const known = counsel().contentShownBy(root, baseline);
      if (known && Date.now() - known.seenAt < REFRESH_MS) return;
      const content = await contentOf(tab, asked);
      if (content.looks === known?.looks || (await isPictureOf(tab, asked, baseline, content)))
        counsel().rememberContent(root, baseline, content);
    }

    async function judge(
      tab: Page,
      asked: Asked,
      failure: Omit<ScreenshotHeal, 'isKnown'>,
    ): Promise<ScreenshotHeal | undefined> {
      const { expected, actual } = failure;
      const known = counsel().contentShownBy(root, expected);
      // An element in a frame cannot be read from its page.
      const content = known ? await contentOf(tab, asked).catch(() => undefined) : undefined;
      // With `stylePath`, the text that changed may be hidden from the picture.
      if (content && !asked.style && content.words !== known?.words) return undefined;
      const isKnown =
        !!content && content.looks === known?.looks && (await isPictureOf(tab, asked, actual, content));
      const density = asked.scale === 'device' ? await tab.evaluate(() => devicePixelRatio) : 1;
      const { judgeScreenshots } = await import('@stably/pixels');
      const unvouched = isKnown ? content.unvouched : undefined;
      return judgeScreenshots(expected, actual, { density, unvouched }).isNoise
        ? { ...failure, isKnown }
        : undefined;
    }

    async function attend(tab: Page, asked: Asked, answer: Answer): Promise<boolean> {
      const info = testInfo();
      if (!info || asked.isNot) return false;
      const failure = stableMismatch(asked, answer);
      // A heal would keep Playwright from writing the baseline that the user asked for.
      const isUpdating = ['all', 'changed'].includes(info.config.updateSnapshots);
      if (failure && !isUpdating) {
        const heal = await quietly(tab, () => judge(tab, asked, failure));
        if (heal) await onHeal(heal);
        return !!heal;
      }
      const baseline = answer.errorMessage ? isUpdating && answer.actual : (asked.expected ?? answer.actual);
      if (baseline) await quietly(tab, () => remember(tab, asked, baseline));
      return false;
    }

    return async function (...args) {
      const answer = (await original.apply(this, args)) as Answer;
      return (await attend(this as Page, args[0] as Asked, answer).catch(() => false)) ? {} : answer;
    };
  });
}

function stableMismatch({ expected }: Asked, answer: Answer): Omit<ScreenshotHeal, 'isKnown'> | undefined {
  const { errorMessage: mismatch = '', timedOut, previous, actual, diff } = answer;
  if (timedOut || previous || !expected || !actual || !diff) return undefined;
  return ONLY_PIXELS_DIFFER.test(mismatch) ? { mismatch, expected, actual, diff } : undefined;
}
