import type { BrowserContext, Page } from '@playwright/test';
import type { Notes } from '../notes';
import { quietly } from './chains';
import { LOOK_MS, readPage } from './page-text';
import { visibleSignals } from './signals';

const PAGES_KEPT = 3;
const SHORTEST_SECRET_COOKIE = 8;

/** Runs in the page. Scripts and hidden fields are where a page keeps its tokens. */
function inertHtml(): string {
  const copy = document.implementation.createHTMLDocument().importNode(document.documentElement, true);
  const unwanted = 'script, meta[name*=token i], meta[name*=csrf i], meta[name*=key i]';
  for (const element of copy.querySelectorAll(unwanted)) element.remove();
  for (const field of copy.querySelectorAll('input[type=password], input[type=hidden]'))
    field.removeAttribute('value');
  return `<!doctype html>\n${copy.outerHTML}`;
}

async function notePage(page: Page, notes: Notes): Promise<void> {
  const [{ shown, passwords }, html, signals, screenshot] = await Promise.all([
    readPage(page, 'id', () => false),
    page.evaluate(inertHtml),
    visibleSignals(page),
    page.screenshot({ scale: 'css', caret: 'initial', timeout: LOOK_MS }).catch(() => undefined),
  ]);
  notes.secrets.push(...passwords);
  notes.signals.push(...signals);
  notes.pages.push({ html, shown, screenshot: screenshot?.toString('base64') });
}

export async function secretCookies(context: BrowserContext): Promise<string[]> {
  const values = (await context.cookies()).map(({ value }) => value);
  return values.filter(({ length }) => length >= SHORTEST_SECRET_COOKIE);
}

/** Notes the pages of a test that has just failed. */
export function noteFailure(context: BrowserContext, notes: Notes): Promise<unknown> {
  return quietly(context, async () => {
    notes.secrets.push(...(await secretCookies(context)));
    return Promise.allSettled(
      context
        .pages()
        .slice(-PAGES_KEPT)
        .map((page) => notePage(page, notes)),
    );
  });
}
