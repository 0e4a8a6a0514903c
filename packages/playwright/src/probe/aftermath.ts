import type { BrowserContext, Page, Request } from '@playwright/test';
import type { Consequence } from '@stably/contracts';
import { shownWithin } from './activity';
import type { Basics } from './assertions';
import type { Notebook } from './notebook';

/** We hear of a response a little after the page does. */
const LAG_MS = 150;
const RENDER_MS = 500;

interface Action {
  operation: Basics;
  key: string;
  url: string;
  at: number;
  caused: Consequence[];
}

interface Flight {
  action: Action;
  consequence: Consequence;
}

function wasOvertaken({ caused }: Action): boolean {
  return caused.some(({ overtakenBy }) => overtakenBy);
}

/** A context may serve many tests, and reports to the one that acted in it last. */
const heardBy = new WeakMap<BrowserContext, Aftermath>();

/** What each action of a test set off, and which later step did not wait for it. It only listens until a step is stuck. */
export class Aftermath {
  private readonly actions: Action[] = [];
  private readonly open = new Map<Request, Flight>();
  private readonly answered: (Flight & { at: number })[] = [];

  constructor(private readonly notebook: Notebook) {}

  get hasOvertaken(): boolean {
    return this.actions.some(wasOvertaken);
  }

  /** An action or a `goto` begins. */
  act(operation: Basics): void {
    const { page, action } = operation;
    this.listenTo(page.context());
    for (const [request, { action: starter, consequence }] of this.open) {
      // The app loses nothing by a load that a navigation cuts off.
      if (action === 'goto' && starter.operation.page === page && consequence.method === 'GET')
        this.open.delete(request);
    }
    this.overtake(operation);
    if (action === 'goto') this.open.clear();

    const previous = this.actions.at(-1);
    this.actions.push({
      operation,
      key: this.notebook.newKey(),
      url: page.url(),
      at: Date.now(),
      caused: [],
    });
    if (previous?.caused.length) this.report(previous);
  }

  overtake(operation: Basics): void {
    for (const { action, consequence } of this.open.values()) {
      if (consequence.overtakenBy) continue;
      const { stack } = this.notebook.placeOf({ operation, target: {} });
      consequence.overtakenBy = { action: operation.action, stack };
      this.report(action);
    }
  }

  /** A step's own time ran out while the page was busy. Any wait before it would lengthen that time. */
  dropOvertaken(): void {
    for (const action of this.actions.filter(wasOvertaken)) {
      for (const consequence of action.caused) delete consequence.overtakenBy;
      this.report(action);
    }
  }

  /** Asks the page what the overtaken responses brought, up to the test's next action. */
  async look(): Promise<void> {
    for (const { action, consequence, at } of this.answered.filter((each) => !each.consequence.shown)) {
      const next = this.actions.find((each) => each.at > at - 2 * LAG_MS)?.at ?? Infinity;
      if (next <= at) continue;
      const span = { from: at - LAG_MS, to: Math.min(next, at + RENDER_MS) };
      const attribute = this.notebook.testIdAttribute;
      consequence.shown = await shownWithin(action.operation.page, span, attribute).catch(() => undefined);
      if (consequence.shown) this.report(action);
    }
  }

  private listenTo(context: BrowserContext): void {
    const isNew = !heardBy.has(context);
    heardBy.set(context, this);
    if (!isNew) return;
    const hear = (page: Page): unknown =>
      page
        .on('download', () => heardBy.get(context)?.add({ event: 'download' }))
        .on('request', (request) => heardBy.get(context)?.started(request, page));
    context.pages().forEach(hear);
    context
      .on('page', hear)
      .on('page', () => heardBy.get(context)?.add({ event: 'popup' }))
      .on('requestfinished', (request) => heardBy.get(context)?.ended(request))
      .on('requestfailed', (request) => heardBy.get(context)?.open.delete(request));
  }

  private started(request: Request, page: Page): void {
    const action = this.actions.at(-1);
    if (!action || !/^(fetch|xhr)$/.test(request.resourceType())) return;
    const [method, url] = [request.method(), request.url().split(/[?#]/)[0]];
    if (!url?.startsWith('http') || page !== action.operation.page) return;
    // A wait ends at the first answer, so a repeat cannot be waited for.
    if (action.caused.some((other) => other.method === method && other.url === url)) return;
    const consequence: Consequence = { event: 'request', method, url };
    this.open.set(request, { action, consequence });
    this.add(consequence);
  }

  private ended(request: Request): void {
    const flight = this.open.get(request);
    this.open.delete(request);
    if (flight?.consequence.overtakenBy) this.answered.push({ ...flight, at: Date.now() });
  }

  private add(consequence: Consequence): void {
    const action = this.actions.at(-1);
    action?.caused.push(consequence);
    if (action) this.report(action);
  }

  /** Of any action but the last, only what was overtaken is of use. */
  private report(action: Action): void {
    const { notebook } = this;
    const { operation, key, url } = action;
    const caused = action.caused.filter(({ overtakenBy }) => overtakenBy || action === this.actions.at(-1));
    if (caused.length === 0) return void notebook.withdraw(key);
    void notebook.note(
      key,
      notebook.placeOf({ operation, target: {} }),
      { kind: 'absent', evidence: [], against: [] },
      { caused, url: url.split(/[?#]/)[0] },
    );
  }
}
