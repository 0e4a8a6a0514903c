import type { Page } from '@playwright/test';
import type { Mark, Step } from '@stably/contracts';
import type { Shot } from '../protocol';
import { build, type Scope } from './chains';
import { readPage } from './page-text';

/** A page that takes longer goes without a picture. */
export const PICTURE_MS = 1000;
const QUALITY = 80;

export type Box = Omit<Mark, 'kind'>;

export function textOn(page: Page): Promise<{ shown: string; passwords: string[] }> {
  return readPage(page, 'id', () => false);
}

/** From the viewport's corner. Unlike a locator's own method, it neither waits nor runs locator handlers. */
export async function boxOf(scope: Scope, steps: Step[]): Promise<Box | undefined> {
  // Any locator that `build` did not make would pass for a step of the test.
  const [element] = await build(scope, [...steps, { method: 'first', stack: [] }]).elementHandles();
  return (await element?.boundingBox()) ?? undefined;
}

/** The part of the document that is in view. */
export function viewOf(page: Page): Promise<Box> {
  return page.evaluate(() => ({ x: scrollX, y: scrollY, width: innerWidth, height: innerHeight }));
}

/**
 * Photographs the viewport, and adds nothing to the page. To reach a mark above or below it, the browser has to
 * resize the page for a moment, which only a test that `isOver` can bear.
 */
export async function shoot(page: Page, marks: (Mark | undefined)[], isOver: boolean): Promise<Shot> {
  const [view, before] = await Promise.all([viewOf(page), textOn(page)]);
  const lead = marks.find(Boolean);
  const isAway = isOver && lead && (lead.y >= view.height || lead.y + lead.height <= 0);
  const shift = isAway ? Math.max(Math.round(lead.y + Math.min(lead.height, 200) - view.height), -view.y) : 0;
  const image = await page.screenshot({
    ...(shift !== 0 && { fullPage: true, clip: { ...view, y: view.y + shift } }),
    ...{ type: 'jpeg', quality: QUALITY, scale: 'css', caret: 'initial', timeout: PICTURE_MS },
  });
  return {
    jpeg: image.toString('base64'),
    width: view.width,
    height: view.height,
    marks: marks.map((mark) => (mark ? { ...mark, y: mark.y - shift } : null)),
    shown: `${before.shown}\n${(await textOn(page)).shown}`,
  };
}
