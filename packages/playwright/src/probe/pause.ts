import { setTimeout as sleep } from 'node:timers/promises';
import { stripVTControlCharacters } from 'node:util';
import type { ElementHandle, Frame, Page, TestInfo } from '@playwright/test';
import { unique, type Step } from '@stably/contracts';
import type { Link } from '../link';
import type { Command, Reply } from '../protocol';
import { activityOf } from './activity';
import { build } from './chains';
import { fence } from './fence';
import type { Attempt } from './operation';
import { addressOf, LOOK_MS, originOf, readPage, wholeLines, within, type PageText } from './page-text';

const ACTION_MS = 3000;
const VISIT_MS = 10_000;
const COMMAND_MS = 20_000;
const MATCHES_SHOWN = 5;
const ERROR_KEPT = 2000;

/** Holds a test for good, and carries out commands on its page until the run is interrupted. */
export async function pause(link: Link, test: TestInfo, page: Page, attempt?: Attempt): Promise<never> {
  test.setTimeout(0);
  if (attempt) attempt.abandoned = true;
  const { baseURL } = (page.context() as unknown as { _options: { baseURL?: string } })._options;
  const configured = [baseURL ?? [], (await link.appUrls) ?? []].flat();
  const origins = unique(
    (configured.length > 0 ? configured : [page.url()]).map((url) => URL.parse(url)?.origin ?? ''),
  ).filter((origin) => origin.startsWith('http'));
  const held = new HeldPage(page, origins, test.project.use.testIdAttribute ?? 'data-testid');
  await fence(page.context(), origins, (origin) =>
    held.events.add(`Blocked a navigation to ${origin}, which is not the app's.`),
  );
  // An action that already has its element cannot be called back.
  if (attempt?.acting)
    void attempt.ending.then(
      ({ ok }) => ok && held.events.add("The test's own waiting action has now gone through."),
    );

  for (let reply: Reply | undefined; ;) {
    const command = await link.call('paused', { reply });
    reply = await within(COMMAND_MS, held.obey(command)).then(
      (text) => ({ text: held.withEvents(text) }),
      (error: Error) => ({ text: held.withEvents(held.explain(error)), refused: true }),
    );
  }
}

class HeldPage {
  /** What has happened since the last reply. */
  readonly events = new Set<string>();
  private readonly pages: Page[];
  private mask = (text: string): string => text;

  constructor(
    private readonly first: Page,
    private readonly origins: string[],
    private readonly testId: string,
  ) {
    this.pages = [first];
    first.context().on('page', (popup) => this.pages.push(popup));
  }

  /** The newest popup on the app's origins, or else the test's own page. */
  private get page(): Page {
    return this.pages.filter((page) => !page.isClosed() && this.owns(page.mainFrame())).at(-1) ?? this.first;
  }

  withEvents(text: string): string {
    const events = [...this.events];
    this.events.clear();
    return [...events, text].join('\n');
  }

  /** Playwright's call log is left out, but for its reasons: it quotes markup, cut at any point. */
  explain({ message }: Error): string {
    const plain = stripVTControlCharacters(message).replace(/<(\w[\w-]*)\b.*>/g, '<$1>');
    const lines = unique(plain.split('\n').map((line) => line.trim())).filter(
      (line) => line && !line.includes('…'),
    );
    return wholeLines(this.mask(lines.join('\n')), ERROR_KEPT);
  }

  async obey(command: Command): Promise<string> {
    if (command.do === 'goto') await this.visit(command.url);
    else if (command.do !== 'snapshot') {
      await this.read();
      if (command.do === 'locate') return this.locate(command.steps);
      const locator = build(this.page, command.steps);
      const options = { timeout: ACTION_MS };
      await this.requireOwn(await locator.elementHandle(options));
      if (command.do === 'click' || command.do === 'hover' || command.do === 'check')
        await locator[command.do](options);
      else await locator[command.do](command.value ?? '', options);
    }
    if (command.do !== 'snapshot') await this.settle();
    return `URL: ${addressOf(this.page.url())}\n${(await this.read()).tree}`;
  }

  private owns(frame: Frame): boolean {
    return this.origins.includes(originOf(frame));
  }

  private refuse(origin: string): never {
    throw new Error(`${origin} is not one of the app's origins (${this.origins.join(', ')}).`);
  }

  private async requireOwn(element: ElementHandle): Promise<void> {
    for (const frame of [await element.ownerFrame(), await element.contentFrame()])
      if (frame && !this.owns(frame)) this.refuse(originOf(frame));
  }

  private async read(): Promise<PageText> {
    if (!this.owns(this.page.mainFrame())) this.refuse(`The page at ${addressOf(this.page.url())}`);
    const text = await readPage(this.page, this.testId, (frame) => this.owns(frame));
    this.mask = text.mask;
    return text;
  }

  private async visit(address: string): Promise<void> {
    const url = new URL(address, this.owns(this.page.mainFrame()) ? this.page.url() : this.origins[0]);
    if (!url.protocol.startsWith('http') || !this.origins.includes(url.origin))
      this.refuse(addressOf(url.href));
    await this.page.goto(url.href, { timeout: VISIT_MS });
  }

  private async locate(steps: Step[]): Promise<string> {
    const count = await build(this.page, steps).count();
    const lines = [count === 1 ? '1 match' : `${count} matches`];
    for (let index = 0; index < Math.min(count, MATCHES_SHOWN); index++) {
      const match = build(this.page, [...steps, { method: 'nth', arg: index, stack: [] }]);
      await this.requireOwn(await match.elementHandle({ timeout: LOOK_MS }));
      const tag = await match.evaluate((element, testId) => {
        const marks = ['id', testId].filter((name) => element.hasAttribute(name));
        return [element.localName, ...marks.map((name) => `${name}="${element.getAttribute(name)}"`)].join(
          ' ',
        );
      }, this.testId);
      const [aria = ''] = (await match.ariaSnapshot({ timeout: LOOK_MS })).split('\n');
      lines.push(
        `${index + 1}. <${tag}> ${(await match.isVisible()) ? aria.replace(/^- |:$/g, '') : '(hidden)'}`,
      );
    }
    return wholeLines(this.mask(lines.join('\n')), Infinity);
  }

  private async settle(): Promise<void> {
    const deadline = performance.now() + ACTION_MS;
    do await sleep(150);
    while (
      performance.now() < deadline &&
      (await activityOf(this.page, deadline - performance.now())).state === 'busy'
    );
  }
}
