import { createHash } from 'node:crypto';
import type { Locator, Page } from '@playwright/test';
import { pageContent, type Area } from './content-in-page';

/** The options of a screenshot that say what it shows. */
export interface Framing {
  locator?: Locator;
  clip?: Area;
  fullPage?: boolean;
  mask?: Locator[];
}

/** What a screenshot is a picture of, whichever way that is drawn. */
export interface Content {
  /** Of its text, and of the styles and shapes that paint it. */
  digest: string;
  /** The parts that the digest says nothing of, in CSS pixels from the picture's corner. */
  unvouched: Area[];
}

export async function contentOf(
  page: Page,
  { locator, clip, fullPage, mask = [] }: Framing,
): Promise<Content> {
  const [[subject] = [], ...masks] = await Promise.all(
    [locator, ...mask].map((each) => each?.elementHandles() ?? []),
  );
  const masked = masks.flat();
  try {
    const { painted, unvouched } = await page.evaluate(pageContent, { subject, clip, fullPage, masked });
    return { unvouched, digest: createHash('sha256').update(painted).digest('hex') };
  } finally {
    await Promise.all([subject, ...masked].map((handle) => handle?.dispose()));
  }
}
