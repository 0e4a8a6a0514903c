import type { Locator, Page } from '@playwright/test';
import { acceptsAbsence, assertion, type Basics, type ExpectOptions } from '../probe/assertions';
import { endingOf, failingAs } from '../probe/attempts';
import { isOurs } from '../probe/chains';
import { ACTIONS, IMMEDIATE, onLocator, optionsOf, READS, waitsForAbsence } from '../probe/intercept';
import type { Operation } from '../probe/operation';
import type { Healer } from './healer';

type Method = (this: Locator, ...args: unknown[]) => Promise<unknown>;

/** Actions that tests use to look at an element, and not to work it. */
const LOOKS = /^(evaluate|screenshot|scrollIntoView)/;

export function isDescribed(selector: string | undefined): boolean {
  return !!selector?.includes('internal:describe=');
}

/**
 * Routes the calls on described locators through the healer. A test's steps keep their names and places in
 * Playwright's report, because no frame of ours is on the stack when Playwright is called.
 */
export function interceptDescribed(page: Page, healer: Healer): void {
  const sample = page.locator('*');
  const prototype = Object.getPrototypeOf(sample) as Record<string, Method | undefined>;
  const { count, waitFor } = sample;

  const mayHeal = (basics: Basics): boolean =>
    isDescribed((basics.target.locator as { _selector?: string })._selector) && healer.mayHeal(basics);

  /** A selector is just as dead where it has no description, so a check for its absence matters there too. */
  const divert = (name: string, replace: (original: Method) => Method): void => {
    const original = prototype[name];
    if (!original) return;
    const replacement = replace(original);
    Object.defineProperty(prototype, name, {
      configurable: true,
      get(this: { _selector?: string }) {
        const matters = name === '_expect' || healer.hasHealed || isDescribed(this._selector);
        return matters && !isOurs(this) ? replacement : original;
      },
      set(this: object, value: unknown) {
        Object.defineProperty(this, name, { value, writable: true, configurable: true });
      },
    });
  };

  const arrive = async (basics: Basics, locator: Locator, timeout?: number): Promise<Locator> => {
    const arrival = healer.aside(basics.page, async () => {
      // Counting costs a third of waiting, and the element is nearly always there.
      if ((await count.call(locator).catch(() => 0)) === 0)
        await waitFor.call(locator, { state: 'attached', timeout });
    });
    const operation: Operation = {
      ...basics,
      purpose: ACTIONS.includes(basics.action) && !LOOKS.test(basics.action) ? 'act' : 'read',
      attempt: () => ({ ending: endingOf(arrival) }),
    };
    const { successor, ending } = await healer.attend(operation, endingOf(arrival));
    // With time left, the step itself is the one to wait, and to fail.
    if (successor || !ending || ending.ok || ending.message.includes('strict mode violation'))
      return successor ?? locator;
    return arrival.then(
      () => locator,
      (error: Error) => Promise.reject(withFramesOf(basics, failingAs(basics.action, error))),
    );
  };

  for (const action of [...READS, ...ACTIONS, ...IMMEDIATE]) {
    divert(action, (original) => {
      const call = Reflect.apply.bind(undefined, Function.prototype.call, original) as (
        receiverAndArgs: unknown[],
      ) => unknown;
      return function (...args) {
        const basics = onLocator(this, action);
        if (!basics) return original.apply(this, args);
        const options = optionsOf(action, args);
        const chosen =
          IMMEDIATE.includes(action) || waitsForAbsence(options)
            ? healer.carry(basics)
            : mayHeal(basics)
              ? arrive(basics, this, options?.timeout)
              : Promise.resolve(this);
        return chosen.then((locator) => [locator ?? this, ...args]).then(call);
      };
    });
  }

  divert('_expect', (original) => {
    return async function (...args) {
      const [action, options] = args as [string, ExpectOptions];
      const basics = onLocator(this, action);
      if (!basics) return original.apply(this, args);
      const operation = assertion(basics, options, () => original.apply(this, args));
      const { ending } = operation.attempt(operation.target);
      const successor = async (): Promise<Locator | undefined> => {
        if (acceptsAbsence(action, options)) return (await ending).ok ? healer.carry(basics) : undefined;
        // How many match is a claim about the locator itself.
        if (options.isNot || action === 'to.have.count' || !mayHeal(basics)) return undefined;
        return (await healer.attend(operation, ending)).successor;
      };
      const again = await successor();
      // The first call may still be open, under the id of this step.
      return again ? healer.aside(basics.page, () => original.apply(again, args)) : (await ending).finish();
    };
  });
}

function withFramesOf({ trace }: Basics, error: Error): Error {
  const frames = (trace.stack ?? '').split('\n').filter((line, at) => at > 0 && !line.includes(__dirname));
  error.stack = [`${error.name}: ${error.message}`, ...frames].join('\n');
  return error;
}
