import { createHash } from 'node:crypto';
import type { ElementHandle, Locator, Page } from '@playwright/test';
import type { PageDigests } from '@stably/contracts';
import { build, scopeOf, stepsOf } from '../probe/chains';
import { pageContent, type Area } from './content-in-page';

/** The options of a screenshot that say what it shows. */
export interface Framing {
  locator?: Locator;
  clip?: Area;
  fullPage?: boolean;
  mask?: Locator[];
}

/** What a screenshot is a picture of, whichever way that is drawn. */
export interface Content extends PageDigests {
  /** The parts that the digests say nothing of, in CSS pixels from the picture's corner. */
  unvouched: Area[];
}

const hash = (text: string): string => createHash('sha256').update(text).digest('hex');

/** Through a locator of our own, since a call on the test's would count as a step of it. */
function handlesOf(locator: Locator): Promise<ElementHandle[]> {
  const scope = scopeOf(locator);
  return (scope ? build(scope, stepsOf('', locator)) : locator).elementHandles();
}

export async function contentOf(
  page: Page,
  { locator, clip, fullPage, mask = [] }: Framing,
): Promise<Content> {
  const [[subject] = [], ...masks] = await Promise.all(
    [locator, ...mask].map((each) => (each ? handlesOf(each) : [])),
  );
  const masked = masks.flat();
  try {
    const { words, looks, unvouched } = await page.evaluate(pageContent, { subject, clip, fullPage, masked });
    return { unvouched, words: hash(words), looks: hash(looks) };
  } finally {
    await Promise.all([subject, ...masked].map((handle) => handle?.dispose()));
  }
}
