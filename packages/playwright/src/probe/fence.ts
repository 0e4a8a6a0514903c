import type { BrowserContext } from '@playwright/test';

/** Stops every page, frame and popup from loading a document of another origin, and reports those that tried. */
export async function fence(
  context: BrowserContext,
  origins: string[],
  report: (origin: string) => void,
): Promise<void> {
  const stops = (url: string): boolean => {
    const { origin } = new URL(url);
    if (origins.includes(origin)) return false;
    report(origin);
    return true;
  };
  // `aborted` is the one reason that leaves the page where it was, with no error page.
  await context.route(
    ({ origin }) => !origins.includes(origin),
    (route) =>
      route.request().isNavigationRequest() && stops(route.request().url())
        ? route.abort('aborted')
        : route.fallback(),
  );

  // Playwright's routes see no redirect, and a test's own routes come before ours. Only Chromium has a way round.
  const browser = context.browser();
  if (browser?.browserType().name() !== 'chromium') return;
  const session = await browser.newBrowserCDPSession();
  session.on('Fetch.requestPaused', ({ requestId, request }) => {
    const sent = stops(request.url)
      ? session.send('Fetch.failRequest', { requestId, errorReason: 'Aborted' })
      : session.send('Fetch.continueRequest', { requestId });
    // The page may have dropped the request meanwhile.
    sent.catch(() => undefined);
  });
  await session.send('Fetch.enable', { patterns: [{ resourceType: 'Document' }] });
}
