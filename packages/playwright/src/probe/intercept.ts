import type { Frame, Locator, Page } from '@playwright/test';
import {
  acceptsAbsence,
  assertion,
  choicesOf,
  expectedOf,
  urlWait,
  type Basics,
  type ExpectOptions,
} from './assertions';
import { endingOf, gated } from './attempts';
import { isOurs, quietly, scopeOf, trace, wrap } from './chains';
import type { Operation } from './operation';
import type { Probe } from './probe';

const names = (list: string): string[] => list.trim().split(/\s+/);

/** Calls that wait for their element and then read it. */
export const READS =
  names(`ariaSnapshot boundingBox elementHandle getAttribute innerHTML innerText inputValue isChecked
  isDisabled isEditable isEnabled textContent waitFor waitForSelector`);

/** Calls that wait for their element and then may change the page. */
export const ACTIONS =
  names(`blur check click dblclick dispatchEvent dragTo drop evaluate evaluateHandle fill focus hover press
  screenshot scrollIntoViewIfNeeded selectOption selectText setInputFiles tap type uncheck`);

/** Calls that answer at once, whether anything matches or not. */
export const IMMEDIATE = names(
  'all allInnerTexts allTextContents count elementHandles evaluateAll isHidden isVisible',
);

/** Of those, the ones that a page has too, with another meaning than a selector first. */
const NOT_BY_SELECTOR = names('evaluate evaluateHandle screenshot ariaSnapshot');

type Invoke = (locator: Locator, args: unknown[]) => Promise<unknown>;

type WaitOptions = Parameters<Locator['waitFor']>[0];

export function optionsOf(action: string, args: unknown[]): WaitOptions {
  return (action.startsWith('evaluate') ? args[2] : args.at(-1)) as WaitOptions;
}

export function waitsForAbsence(options: WaitOptions): boolean {
  return options?.state === 'hidden' || options?.state === 'detached';
}

export function onLocator(locator: Locator, action: string): Basics | undefined {
  const scope = isOurs(locator) ? undefined : scopeOf(locator);
  return scope && { page: locator.page(), scope, action, trace: trace(), target: { locator }, strict: true };
}

function onPage(frame: Frame, action: string): Basics {
  return { page: frame.page(), scope: frame, action, trace: trace(), target: {}, strict: true };
}

/** Routes the test's calls on locators and pages through the probe. */
export function intercept(page: Page, probe: Probe): void {
  const sample = page.locator('*');
  const waitFor = sample.waitFor;

  const route = (basics: Basics, args: unknown[], invoke: Invoke): Promise<unknown> => {
    const { action, strict } = basics;
    const options = optionsOf(action, args);
    if (!ACTIONS.includes(action)) {
      const read: Operation = {
        ...basics,
        purpose: 'read',
        attempt: ({ locator }) => ({ ending: endingOf(invoke(locator as Locator, args)) }),
      };
      if (IMMEDIATE.includes(action)) return probe.passive({ ...read, strict: false });
      return waitsForAbsence(options) ? probe.passive(read) : probe.waiting(read);
    }
    const choices = action === 'selectOption' ? choicesOf(args[0]) : undefined;
    return probe.waiting({
      ...basics,
      purpose: 'act',
      target: { ...basics.target, expected: choices?.expected },
      check: choices?.check,
      pathOf:
        choices?.pathOf &&
        ((index) => (choices.pathOf?.(index) ?? []).map((key, at) => (at === 0 && !strict ? 1 : key))),
      attempt(target) {
        const locator = target.locator as Locator;
        const arrival = quietly(basics.page, () =>
          waitFor.call(strict ? locator : locator.first(), { state: 'attached', timeout: options?.timeout }),
        );
        return gated(action, arrival, () => {
          probe.sight(basics, locator);
          return invoke(locator, choices ? [choices.argumentFor(target), ...args.slice(1)] : args);
        });
      },
    });
  };

  for (const action of [...READS, ...ACTIONS, ...IMMEDIATE]) {
    wrap(sample, action, (original) => {
      return function (...args) {
        const basics = onLocator(this as Locator, action);
        if (!basics) return original.apply(this, args);
        return route(basics, args, async (locator, given) => {
          const result = await original.apply(locator, given);
          // Playwright builds these from a copy, whose chain we have not seen.
          return action === 'all' ? (result as Locator[]).map((_, index) => locator.nth(index)) : result;
        });
      };
    });
    if (NOT_BY_SELECTOR.includes(action)) continue;
    wrap(page, action, (original) => {
      return function (selector, ...args) {
        const basics = typeof selector === 'string' && onLocator((this as Page).locator(selector), action);
        if (!basics) return original.call(this, selector, ...args);
        return route({ ...basics, strict: false }, args, async (locator, given) =>
          original.call(this, (locator as unknown as { _selector: string })._selector, ...given),
        );
      };
    });
  }

  for (const receiver of [sample, page.mainFrame()]) {
    wrap(receiver, '_expect', (original) => {
      return function (...args) {
        const [action, options] = args as [string, ExpectOptions];
        const basics =
          receiver === sample
            ? onLocator(this as Locator, action)
            : !options.selector && onPage(this as Frame, action);
        if (!basics) return original.apply(this, args);
        const operation = assertion(basics, options, async (locator, given) =>
          original.call(locator ?? this, action, given),
        );
        return acceptsAbsence(action, options) ? probe.passive(operation) : probe.waiting(operation);
      };
    });
  }

  wrap(page, 'waitForURL', (original) => {
    return function (url, options) {
      const expected = expectedOf(url);
      if (!expected) return original.call(this, url, options);
      const wait = async (given: string | RegExp, timeout?: number): Promise<unknown> =>
        original.call(this, given, timeout ? { timeout, waitUntil: 'commit' } : options);
      return probe.waiting(urlWait(onPage((this as Page).mainFrame(), 'waitForURL'), expected, wait));
    };
  });

  wrap(page, 'goto', (original) => {
    return function (url, options) {
      probe.visit(onPage((this as Page).mainFrame(), 'goto'), String(url));
      return original.call(this, url, options);
    };
  });
}
