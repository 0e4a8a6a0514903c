import type { BrowserContext, Page, Request } from '@playwright/test';
import type { Signal } from '@stably/contracts';

const ESSENTIAL = ['document', 'fetch', 'xhr', 'script'];

function describe(request: Request): string {
  // The query is left out: it is where tokens travel.
  return `${request.method()} ${request.url().split(/[?#]/)[0]}`;
}

export function watchSignals(context: BrowserContext, report: (signal: Signal) => void): void {
  context.on('weberror', (thrown) => {
    const error = thrown.error();
    report({
      kind: 'page-error',
      text: `The page threw ${error.name || 'an error'}: ${error.message}`,
      stack: error.stack,
    });
  });
  context.on('response', (response) => {
    const [request, status] = [response.request(), response.status()];
    if (!ESSENTIAL.includes(request.resourceType()) || (status < 500 && status !== 404)) return;
    const kind = status === 404 ? 'not-found' : 'server-error';
    report({ kind, text: `${describe(request)} answered ${status}`, url: request.url().split(/[?#]/)[0] });
  });
  context.on('requestfailed', (request) => {
    const reason = request.failure()?.errorText ?? '';
    if (
      !ESSENTIAL.includes(request.resourceType()) ||
      !/REFUSED|NOT_RESOLVED|UNKNOWN_HOST|RESET|EMPTY_RESPONSE|not connect/i.test(reason)
    )
      return;
    report({
      kind: 'unreachable',
      text: `${describe(request)} failed: ${reason}`,
      url: request.url().split(/[?#]/)[0],
    });
  });
}

/** What a person would see at a glance to be wrong with the page. */
export async function visibleSignals(page: Page): Promise<Signal[]> {
  const { broken, alerts } = await page.evaluate(() => {
    const lines = (document.body?.innerText ?? '').split('\n').map((line) => line.trim());
    const banners = document.querySelectorAll<HTMLElement>(
      '[role=alert], [class*=error i], vite-error-overlay',
    );
    return {
      broken: lines
        .filter((line) => /\b(undefined|NaN)\b|\[object Object\]|Invalid Date|\{\{.+\}\}/.test(line))
        .slice(0, 3),
      alerts: [...banners]
        .filter((banner) => banner.checkVisibility())
        .map((banner) => banner.innerText.trim()),
    };
  });
  const failing = alerts.filter((text) =>
    /error|fail|wrong|unable|could ?n[o']t|cannot|denied|not found/i.test(text),
  );
  const short = (texts: string[]): string[] =>
    texts.filter((text) => text.length < 300).map((text) => JSON.stringify(text));
  return [
    ...short(broken).map((text) => ({ kind: 'broken-text' as const, text: `The page shows ${text}` })),
    ...short(failing)
      .slice(0, 1)
      .map((text) => ({ kind: 'error-message' as const, text: `The page shows the error ${text}` })),
  ];
}
