import type { BrowserContext, Page } from '@playwright/test';
import { visibleSignals, watchSignals } from '../probe/signals';

const faulty = new WeakSet<BrowserContext>();

export function watchForFaults(context: BrowserContext): void {
  watchSignals(context, () => faulty.add(context));
}

/** Runs in the page. A message counts whatever it says, since it may be in any language. */
function showsMessage(): boolean {
  const marked = '[role=alert], [role=alertdialog], [class*=error i], [class*=alert-danger]';
  return [...document.querySelectorAll<HTMLElement>(marked)].some(
    (element) =>
      element.checkVisibility() &&
      !/boundary/i.test(element.getAttribute('class') ?? '') &&
      !element.matches('button, a') &&
      !!element.innerText?.trim(),
  );
}

/** Whether anything has gone wrong in the page's context, or shows on the page now. */
export async function showsFault(page: Page): Promise<boolean> {
  if (faulty.has(page.context())) return true;
  // A lazy frame that has not begun to load would never answer.
  const frames = page.frames().filter((frame) => frame.url());
  const [signals, ...messages] = await Promise.all([
    visibleSignals(page),
    ...frames.map((frame) => frame.evaluate(showsMessage)),
  ]);
  return signals.length > 0 || messages.includes(true);
}
