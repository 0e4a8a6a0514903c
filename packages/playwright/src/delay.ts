import { instrumentationOf } from './instrumentation';

/** Long enough for a test to overtake the app, and short beside any timeout. */
const DELAY_MS = 150;

/** Runs in every frame before the app does. Routing the requests would miss mocked ones and turn the cache off. */
function slowDown(delayMs: number): void {
  const later = window.setTimeout.bind(window);
  const fetchNow = window.fetch.bind(window);
  Object.assign(window, {
    // In proportion, so that timers keep their order and a chain of short ones stays short.
    setTimeout: (handler: TimerHandler, delay = 0, ...args: unknown[]) =>
      later(handler, Number(delay) + Math.min(delay / 2, delayMs), ...args),
    fetch: (...args: Parameters<typeof fetch>) =>
      fetchNow(...args).finally(() => new Promise((resolve) => later(resolve, delayMs))),
  });

  const { open, send, abort } = XMLHttpRequest.prototype;
  const blocking = new WeakSet<XMLHttpRequest>();
  const held = new WeakMap<XMLHttpRequest, number>();
  Object.assign(XMLHttpRequest.prototype, {
    open(this: XMLHttpRequest, ...args: Parameters<typeof open>) {
      clearTimeout(held.get(this));
      if (args.length > 2 && !args[2]) blocking.add(this);
      open.apply(this, args);
    },
    send(this: XMLHttpRequest, ...args: Parameters<typeof send>) {
      if (blocking.has(this)) send.apply(this, args);
      else
        held.set(
          this,
          later(() => send.apply(this, args), delayMs),
        );
    },
    abort(this: XMLHttpRequest) {
      clearTimeout(held.get(this));
      abort.call(this);
    },
  });
}

/** Slows the responses and timers of every page that this worker opens. */
export function installDelay(config: string): void {
  instrumentationOf(config).listen({
    runAfterCreateBrowserContext: (context) => context.addInitScript(slowDown, DELAY_MS),
  });
}
