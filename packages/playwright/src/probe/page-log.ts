import type { BrowserContext, Request } from '@playwright/test';
import { addressOf, wholeLines } from './page-text';

const ENTRY_KEPT = 1200;

/** The last things that happened in a test's pages. */
export class PageLog {
  readonly entries: string[] = [];

  constructor(private readonly kept: number) {}

  record(entry: string): void {
    this.entries.push(wholeLines(entry.replace(/\bhttps?:\/\/[^\s"')]+/g, addressOf), ENTRY_KEPT));
    if (this.entries.length > this.kept) this.entries.shift();
  }
}

export function watchLog(
  context: BrowserContext,
  consoleTypes: RegExp,
  log: () => PageLog | undefined,
): void {
  const record = (request: Request, outcome: unknown): void =>
    log()?.record(`request: ${request.method()} ${addressOf(request.url())} ${outcome}`);
  context.on('response', (response) => {
    // A dev server's hundreds of modules would crowd out all else.
    if (response.status() >= 400 || /^(document|fetch|xhr)$/.test(response.request().resourceType()))
      record(response.request(), response.status());
  });
  context.on('requestfailed', (request) => record(request, request.failure()?.errorText));
  context.on('console', (message) => {
    if (consoleTypes.test(message.type())) log()?.record(`console ${message.type()}: ${message.text()}`);
  });
  context.on('weberror', (thrown) => log()?.record(`page error: ${thrown.error().message}`));
}
