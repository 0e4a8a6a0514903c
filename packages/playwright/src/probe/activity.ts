import type { BrowserContext, Page, Request } from '@playwright/test';
import type { Step } from '@stably/contracts';

const QUIET_MS = 120;
/** Longer timers are session expiries and keep-alives, not steps towards showing something. */
const LONGEST_TIMER_MS = 20_000;

/**
 * `busy`: something is under way. `ticking`: nothing is, but an interval or a socket could still change the page.
 * `idle`: the page will stay as it is.
 */
export interface Activity {
  state: 'busy' | 'ticking' | 'idle';
  /** Changes whenever the DOM does. */
  version: string;
  requests: { method: string; url: string }[];
}

interface PageWatch {
  (withinMs: number): { busy: boolean; ticking: boolean; changedAt: number };
}

/** Runs in every frame before the app does. */
function watchPage({ quietMs, longestMs }: { quietMs: number; longestMs: number }): void {
  const now = performance.now.bind(performance);
  const timers = new Map<unknown, { due: number; repeats: boolean }>();
  const sockets = new Set<WebSocket>();
  let hasWorker = false;
  let changedAt = now();
  const addedAt = new WeakMap<Node, number>();
  const ageOf = (node: Node | null): number =>
    node ? Math.min(now() - (addedAt.get(node) ?? -Infinity), ageOf(node.parentNode)) : Infinity;
  Object.defineProperty(window, '__stablyAgeOf', { value: ageOf });
  new MutationObserver((changes) => {
    changedAt = now();
    for (const { addedNodes } of changes) for (const node of addedNodes) addedAt.set(node, changedAt);
  }).observe(document, {
    subtree: true,
    childList: true,
    attributes: true,
    characterData: true,
  });
  for (const [set, clear] of [
    ['setTimeout', 'clearTimeout'],
    ['setInterval', 'clearInterval'],
  ] as const) {
    const [start, stop] = [window[set].bind(window), window[clear].bind(window)];
    Object.assign(window, {
      [set]: (handler: TimerHandler, delay = 0, ...args: unknown[]) => {
        const id = start(handler, delay, ...args);
        if (delay <= longestMs)
          timers.set(id, { due: now() + Number(delay), repeats: set === 'setInterval' });
        return id;
      },
      [clear]: (id?: number) => {
        timers.delete(id);
        stop(id);
      },
    });
  }
  let frameAskedAt = -Infinity;
  const requestFrame = window.requestAnimationFrame.bind(window);
  window.requestAnimationFrame = (callback) => {
    frameAskedAt = now();
    return requestFrame(callback);
  };
  window.WebSocket = new Proxy(WebSocket, {
    construct(target, args: [string, string?], newTarget) {
      const socket = Reflect.construct(target, args, newTarget) as WebSocket;
      if (!/hmr|vite-ping|ng-cli-ws|livereload/.test(args.join())) sockets.add(socket);
      return socket;
    },
  });
  window.Worker = new Proxy(Worker, {
    construct(target, args, newTarget) {
      hasWorker = true;
      return Reflect.construct(target, args, newTarget) as Worker;
    },
  });
  // Listening for dialogs would stop Playwright from dismissing them.
  const confirm = window.confirm.bind(window);
  window.confirm = (question = '') => {
    const accepted = confirm(question);
    Object.defineProperty(window, '__stablyQuestion', {
      value: accepted ? undefined : question,
      configurable: true,
    });
    return accepted;
  };
  const watch: PageWatch = (withinMs) => {
    for (const [id, timer] of timers) if (!timer.repeats && timer.due < now() - quietMs) timers.delete(id);
    const pending = [...timers.values()].filter((timer) => timer.due < now() + withinMs);
    const animations = document.getAnimations().filter((animation) => animation.playState === 'running');
    const endless = (animation: Animation): boolean =>
      animation.effect?.getComputedTiming().endTime === Infinity;
    return {
      changedAt,
      busy:
        document.readyState !== 'complete' ||
        now() - changedAt < quietMs ||
        pending.some((timer) => !timer.repeats) ||
        !animations.every(endless),
      ticking:
        hasWorker ||
        now() - frameAskedAt < quietMs ||
        pending.length + animations.length > 0 ||
        [...sockets].some((socket) => socket.readyState < 2),
    };
  };
  Object.defineProperty(window, '__stablyWatch', { value: watch });
}

const traffic = new WeakMap<BrowserContext, { open: Set<Request>; lastAt: number }>();

export async function watchActivity(context: BrowserContext): Promise<void> {
  const state = { open: new Set<Request>(), lastAt: 0 };
  traffic.set(context, state);
  const ended = (request: Request): void => {
    if (state.open.delete(request)) state.lastAt = Date.now();
  };
  context.on('request', (request) => {
    const type = request.resourceType();
    // A request that a navigation cut off reports no end.
    if (type === 'document' && !request.serviceWorker() && isTopLevel(request)) {
      for (const open of state.open)
        if (!open.serviceWorker() && isTopLevel(open) && open.frame() === request.frame()) ended(open);
    }
    if (!['image', 'font', 'media', 'ping'].includes(type)) state.open.add(request);
  });
  context.on('requestfinished', ended).on('requestfailed', ended);
  await context.addInitScript(watchPage, { quietMs: QUIET_MS, longestMs: LONGEST_TIMER_MS });
}

function isTopLevel(request: Request): boolean {
  try {
    return request.frame().parentFrame() === null;
  } catch {
    // A popup's first request comes before its frame.
    return false;
  }
}

/** Timers due later than `withinMs` would come too late for the waiting step, and don't count. */
export async function activityOf(page: Page, withinMs: number): Promise<Activity> {
  const frames = await Promise.all(
    page
      .frames()
      .map((frame) =>
        frame
          .evaluate((within) => (window as { __stablyWatch?: PageWatch }).__stablyWatch?.(within), withinMs)
          .catch(() => undefined),
      ),
  );
  const { open = new Set<Request>(), lastAt = 0 } = traffic.get(page.context()) ?? {};
  const streams = [...open].filter((request) => request.resourceType() === 'eventsource').length;
  const busy =
    open.size > streams ||
    Date.now() - lastAt < QUIET_MS ||
    !frames[0] ||
    frames.some((frame) => frame?.busy);
  const ticking = streams > 0 || frames.some((frame) => frame?.ticking);
  return {
    state: busy ? 'busy' : ticking ? 'ticking' : 'idle',
    version: frames.map((frame) => frame?.changedAt).join(),
    requests: [...open].map((request) => ({
      method: request.method(),
      url: request.url().split(/[?#]/)[0] ?? '',
    })),
  };
}

/** A locator for a kind of element of which all, and the first visibly, came onto the page in this span of time. */
export async function shownWithin(
  page: Page,
  span: { from: number; to: number },
  testIdAttribute: string,
): Promise<Step | undefined> {
  const ages = { oldest: Date.now() - span.from, newest: Date.now() - span.to };
  return page.evaluate(
    ({ oldest, newest, attribute }): Step | undefined => {
      const ageOf = (window as unknown as { __stablyAgeOf(node: Node): number }).__stablyAgeOf;
      const all = (selector: string): Element[] => [...document.querySelectorAll(selector)];
      const cameThen = (selector: string): boolean =>
        !!all(selector)[0]?.checkVisibility() &&
        all(selector).every((element) => ageOf(element) <= oldest) &&
        all(selector).some((element) => ageOf(element) >= newest);
      const testId = [
        ...new Set(all(`[${attribute}]`).map((element) => element.getAttribute(attribute) ?? '')),
      ]
        .filter((id) => /^\D+$/.test(id))
        .find((id) => cameThen(`[${attribute}="${CSS.escape(id)}"]`));
      if (testId) return { method: 'getByTestId', arg: testId, stack: [] };
      const kinds = [
        'tbody tr',
        '[role=row]',
        'article',
        'main li',
        'li',
        'dialog',
        '[role=dialog]',
        'form',
        'h1',
        'h2',
        'h3',
      ];
      const kind = kinds.find(cameThen);
      return kind ? { method: 'locator', arg: kind, stack: [] } : undefined;
    },
    { ...ages, attribute: testIdAttribute },
  );
}

/** The page's last `confirm()`, if it was dismissed. */
export function lastQuestion(page: Page): Promise<string | undefined> {
  return page.evaluate(() => (window as { __stablyQuestion?: string }).__stablyQuestion);
}
