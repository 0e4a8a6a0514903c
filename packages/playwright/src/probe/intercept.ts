import type { Frame, Locator, Page } from '@playwright/test';
import { isOurs, quietly, scopeOf, trace, wrap } from './chains';
import type { Attempt, ExpectedText, Operation, Target } from './operation';
import type { Probe } from './probe';

/** Calls that wait for their element and then read it. */
const READS =
  'ariaSnapshot boundingBox elementHandle getAttribute innerHTML innerText inputValue isChecked isDisabled isEditable isEnabled textContent'.split(
    ' ',
  );

/** Calls that wait for their element and then may change the page. */
const ACTIONS = (
  'blur check click dblclick dispatchEvent dragTo drop evaluate evaluateHandle fill focus hover press screenshot ' +
  'scrollIntoViewIfNeeded selectOption selectText setInputFiles tap type uncheck'
).split(' ');

/** Calls that answer at once, whether anything matches or not. */
const IMMEDIATE =
  'all allInnerTexts allTextContents count elementHandles evaluateAll isHidden isVisible'.split(' ');

/** Of those, the ones that a page has too, with another meaning than a selector first. */
const NOT_BY_SELECTOR = ['evaluate', 'evaluateHandle', 'screenshot', 'ariaSnapshot'];

interface ExpectOptions {
  isNot: boolean;
  timeout: number;
  selector?: string;
  expectedNumber?: number;
  expectedText?: ExpectedText[];
}

type Invoke = (target: Target) => Promise<unknown>;
type Basics = Omit<Operation, 'attempt' | 'check'>;

function attemptOf(
  result: Promise<unknown>,
  isOk: (value: unknown) => boolean = () => true,
): Promise<Attempt> {
  const finish = (): Promise<unknown> => result;
  return result.then(
    (value) => ({ ok: isOk(value), finish }),
    () => ({ ok: false, finish }),
  );
}

/** Routes the test's calls on locators and pages through the probe. */
export function intercept(page: Page, probe: Probe): void {
  const sample = page.locator('*');
  const waitFor = sample.waitFor;

  const route = (basics: Basics, args: unknown[], invoke: Invoke): Promise<unknown> => {
    const { action, strict } = basics;
    const options = (action.startsWith('evaluate') ? args[2] : args.at(-1)) as Parameters<
      Locator['waitFor']
    >[0];
    const direct: Operation = { ...basics, attempt: (target) => attemptOf(invoke(target)) };
    if (IMMEDIATE.includes(action)) return probe.passive(direct);
    if (!ACTIONS.includes(action)) {
      return options?.state === 'hidden' || options?.state === 'detached'
        ? probe.passive(direct)
        : probe.waiting(direct);
    }
    return probe.waiting({
      ...basics,
      async attempt(target) {
        try {
          const locator = strict ? target.locator : target.locator?.first();
          await quietly(basics.page, () =>
            waitFor.call(locator, { state: 'attached', timeout: options?.timeout }),
          );
          return { ok: true, finish: () => invoke(target) };
        } catch (error) {
          (error as Error).message = (error as Error).message.replace(
            /^(\S*\.\S+: )?/,
            `locator.${action}: `,
          );
          return { ok: false, finish: () => Promise.reject(error) };
        }
      },
    });
  };

  const basicsOf = (locator: Locator, action: string): Basics | undefined => {
    const scope = isOurs(locator) ? undefined : scopeOf(locator);
    return (
      scope && { page: locator.page(), scope, action, trace: trace(), target: { locator }, strict: true }
    );
  };

  for (const action of [...READS, ...ACTIONS, ...IMMEDIATE, 'waitFor']) {
    wrap(sample, action, (original) => {
      return function (...args) {
        const basics = basicsOf(this as Locator, action);
        if (!basics) return original.apply(this, args);
        return route(basics, args, async (target) => {
          const locator = target.locator as Locator;
          const result = await original.apply(locator, args);
          // Playwright builds these from a copy, whose chain we have not seen.
          return action === 'all' ? (result as Locator[]).map((_, index) => locator.nth(index)) : result;
        });
      };
    });
  }

  for (const action of [...READS, ...ACTIONS, ...IMMEDIATE, 'waitForSelector'].filter(
    (name) => !NOT_BY_SELECTOR.includes(name),
  )) {
    wrap(page, action, (original) => {
      return function (selector, ...args) {
        const basics = typeof selector === 'string' && basicsOf((this as Page).locator(selector), action);
        if (!basics) return original.call(this, selector, ...args);
        return route({ ...basics, strict: false }, args, async ({ locator }) =>
          original.call(this, (locator as unknown as { _selector: string })._selector, ...args),
        );
      };
    });
  }

  for (const receiver of [sample, page.mainFrame()]) {
    wrap(receiver, '_expect', (original) => {
      return function (...args) {
        const [action, options] = args as [string, ExpectOptions];
        const onPage = (frame: Frame): Basics | undefined =>
          options.selector
            ? undefined
            : { page: frame.page(), scope: frame, action, trace: trace(), target: {}, strict: true };
        const basics = receiver === sample ? basicsOf(this as Locator, action) : onPage(this as Frame);
        if (!basics) return original.apply(this, args);
        const invoke = async ({ locator, expected }: Target, timeout = options.timeout): Promise<unknown> =>
          original.call(locator ?? this, action, { ...options, expectedText: expected, timeout });
        return assertion(basics, options, invoke, probe);
      };
    });
  }
}

function assertion(
  basics: Basics,
  options: ExpectOptions,
  invoke: (target: Target, timeout?: number) => Promise<unknown>,
  probe: Probe,
): Promise<unknown> {
  type Result = { matches: boolean; received?: unknown };
  const holds = (result: unknown): boolean => (result as Result).matches !== options.isNot;
  const operation: Operation = {
    ...basics,
    target: { ...basics.target, expected: options.expectedText },
    strict: !/count|array/.test(basics.action),
    attempt: (target) => attemptOf(invoke(target), holds),
    async check(target) {
      const result = (await invoke(target, 80)) as Result;
      const { received } = result;
      // Newer versions of Playwright wrap the value.
      const wrapped = typeof received === 'object' && received !== null && !Array.isArray(received);
      return {
        matches: holds(result),
        received: wrapped ? (received as { value?: unknown }).value : received,
      };
    },
  };
  const deniesPresence = /^to\.be\.(hidden|detached)$/.test(basics.action) || options.expectedNumber === 0;
  return deniesPresence === options.isNot ? probe.waiting(operation) : probe.passive(operation);
}
