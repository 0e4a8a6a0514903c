import { types } from 'node:util';
import type { BrowserContext, Frame, Locator, Page } from '@playwright/test';
import { isChain, isPattern, type Site, type Step, type Value } from '@stably/contracts';
import { userFrames } from '../stack';

export const BUILDERS =
  /^(locator|getBy[A-Z]\w+|filter|visible|within|first|last|nth|and|or|describe|frameLocator|contentFrame|owner)$/;

type Method = (this: object, ...args: unknown[]) => unknown;
export type Scope = Page | Frame;

/** A stack that is only formatted, and mapped to source, if someone asks. */
export type Trace = { stack?: string };

interface Built {
  parent: object;
  method: string;
  args: unknown[];
  trace: Trace;
}

const built = new WeakMap<object, Built>();
const ours = new WeakSet<object>();
const listeners: ((locator: object) => void)[] = [];
let building = false;

export function trace(): Trace {
  const limit = Error.stackTraceLimit;
  Error.stackTraceLimit = 40;
  const holder = new Error();
  Error.stackTraceLimit = limit;
  return holder;
}

/** Replaces a method, where this version of Playwright has it, for every object of its kind. */
export function wrap(sample: object, name: string, replace: (original: Method) => Method): void {
  const prototype = Object.getPrototypeOf(sample) as Record<string, Method | undefined>;
  const original = prototype[name];
  if (original) prototype[name] = replace(original);
}

/** From now on, every locator remembers the calls that built it. */
export function recordChains(page: Page, onBuilt: (locator: object) => void = () => {}): void {
  if (listeners.push(onBuilt) > 1) return;
  for (const sample of [page, page.mainFrame(), page.locator('*'), page.frameLocator('*')]) {
    const methods = Object.getOwnPropertyNames(Object.getPrototypeOf(sample)).filter((name) =>
      BUILDERS.test(name),
    );
    for (const method of methods) {
      wrap(sample, method, (original) => {
        return function (...args) {
          // Builders call each other; only the outermost call is the user's.
          if (building) return original.apply(this, args);
          building = true;
          try {
            const result = original.apply(this, args) as object;
            built.set(result, { parent: this, method, args, trace: trace() });
            for (const listener of listeners) listener(result);
            return result;
          } finally {
            building = false;
          }
        };
      });
    }
  }
}

/** The page or frame that a locator was built on, unless it was built in a way that we did not see. */
export function scopeOf(locator: object): Scope | undefined {
  const call = built.get(locator);
  if (call) return scopeOf(call.parent);
  return 'goto' in locator ? (locator as Scope) : undefined;
}

/** With an empty `root` the steps have no stacks, which are slow to map to source. */
export function stepsOf(root: string, locator: object): Step[] {
  const call = built.get(locator);
  if (!call) return [];
  const [arg, options] = call.method === 'filter' ? [undefined, call.args[0]] : call.args;
  const stack: Site[] = root ? userFrames(root, call.trace.stack) : [];
  const step: Step = { method: call.method, stack };
  if (arg !== undefined) step.arg = toValue(root, arg);
  const given = Object.entries(options ?? {}).filter(([, value]) => value !== undefined);
  if (given.length > 0)
    step.options = Object.fromEntries(given.map(([key, value]) => [key, toValue(root, value)]));
  return [...stepsOf(root, call.parent), step];
}

function toValue(root: string, value: unknown): Value {
  if (types.isRegExp(value)) return { regex: value.source, flags: value.flags };
  return typeof value === 'object' && value !== null ? { steps: stepsOf(root, value) } : (value as Value);
}

/** Whether the probe made this locator for its own use. */
export function isOurs(locator: object): boolean {
  return ours.has(locator);
}

export function build(scope: Scope, steps: readonly Step[]): Locator {
  const revive = (value: Value): unknown =>
    isPattern(value)
      ? new RegExp(value.regex, value.flags)
      : isChain(value)
        ? build(scope, value.steps)
        : value;
  const locator = steps.reduce<object>((target, { method, arg, options }) => {
    const args = arg === undefined ? [] : [revive(arg)];
    if (options)
      args.push(Object.fromEntries(Object.entries(options).map(([key, value]) => [key, revive(value)])));
    return (target as Record<string, Method>)[method]?.(...args) as object;
  }, scope);
  ours.add(locator);
  return locator as Locator;
}

/** Makes Playwright calls that are no steps of the test: they stay out of its report, and share no id with its own. */
export function quietly<T>(page: Page | BrowserContext, calls: () => Promise<T>): Promise<T> {
  type Wrapping = { _wrapApiCall(calls: () => Promise<T>, options: { internal: true }): Promise<T> };
  return (page as unknown as Wrapping)._wrapApiCall(calls, { internal: true });
}
