import { types } from 'node:util';
import type { Locator, Page } from '@playwright/test';
import { escapeRegExp } from '@stably/contracts';
import { endingOf } from './attempts';
import type { ExpectedText, Operation, Target } from './operation';

export type Basics = Pick<Operation, 'page' | 'scope' | 'action' | 'trace' | 'target' | 'strict'>;

export interface ExpectOptions {
  isNot: boolean;
  timeout: number;
  selector?: string;
  expectedNumber?: number;
  expectedText?: ExpectedText[];
  expectedValue?: unknown;
}

interface ExpectResult {
  matches: boolean;
  received?: unknown;
  errorMessage?: string;
  log?: string[];
}

const CHECK_MS = 80;
/** A name in quotes, or the text after a role, in an aria snapshot. */
const ARIA_TEXT =
  /(?<=^\s*- '?[a-z]+ ")(?:[^"\\]|\\.)+(?=")|(?<=^\s*- (?:[a-z]+|\/url|\/placeholder)(?: ".*")?(?: \[.*\])?: )[^"/\s].*$|(?<=^\s*- \/url: )\/.*$/gm;

export function assertion(
  basics: Basics,
  options: ExpectOptions,
  expect: (locator: Locator | undefined, options: ExpectOptions) => Promise<unknown>,
): Operation {
  const { action } = basics;
  const snapshot = action === 'to.match.aria' ? String(options.expectedValue) : undefined;
  const invoke = async ({ locator, expected }: Target, timeout = options.timeout): Promise<ExpectResult> => {
    const texts = expected?.map((entry) => entry.string ?? '') ?? [];
    const values = snapshot
      ? { expectedValue: snapshot.replace(ARIA_TEXT, () => texts.shift() ?? '') }
      : { expectedText: expected };
    return (await expect(locator, { ...options, ...values, timeout })) as ExpectResult;
  };
  const failure = (result: unknown): string | undefined => {
    const { matches, errorMessage, log = [] } = result as ExpectResult;
    return matches === options.isNot ? [errorMessage, ...log].join('\n') : undefined;
  };
  return {
    ...basics,
    purpose: 'assert',
    target: {
      ...basics.target,
      expected: snapshot
        ? snapshot.match(ARIA_TEXT)?.map((string) => ({ string, matchSubstring: true }))
        : options.expectedText,
    },
    strict: !/count|array/.test(action),
    attempt: (target) => ({ ending: endingOf(invoke(target), failure) }),
    pathOf: (index) =>
      /array$|values$/.test(action) ? [0, index] : /attribute|css/.test(action) ? [1] : [0],
    async check(target) {
      const result = await invoke(target, CHECK_MS);
      // Newer versions of Playwright wrap the value, and an aria snapshot is wrapped once more.
      const inner = (value: unknown, key: string): unknown =>
        value instanceof Object && !Array.isArray(value)
          ? ((value as Record<string, unknown>)[key] ?? value)
          : value;
      const received = inner(inner(result.received, 'value'), 'raw');
      return {
        matches: failure(result) === undefined,
        received: received instanceof Object && !Array.isArray(received) ? undefined : received,
      };
    },
  };
}

/** Whether an assertion holds when nothing matches. */
export function acceptsAbsence(action: string, { isNot, expectedNumber }: ExpectOptions): boolean {
  return (
    isNot !==
    (/^to\.be\.(hidden|detached)$/.test(action) || (action === 'to.have.count' && expectedNumber === 0))
  );
}

export function expectedOf(value: unknown): ExpectedText | undefined {
  if (types.isRegExp(value)) return { regexSource: value.source, regexFlags: value.flags };
  return typeof value === 'string' ? { string: value } : undefined;
}

export function valueOf({ string, regexSource = '', regexFlags }: ExpectedText): string | RegExp {
  return string ?? new RegExp(regexSource, regexFlags);
}

/** `waitForURL`, as an assertion on the address. */
export function urlWait(
  basics: Basics,
  expected: ExpectedText,
  wait: (url: string | RegExp, timeout?: number) => Promise<unknown>,
): Operation {
  const urlOf = (target: Target): string | RegExp => valueOf(target.expected?.[0] ?? expected);
  return {
    ...basics,
    purpose: 'assert',
    target: { expected: [expected] },
    attempt: (target) => ({ ending: endingOf(wait(urlOf(target))) }),
    check: async (target) => ({
      matches: (await endingOf(wait(urlOf(target), CHECK_MS))).ok,
      received: basics.page.url(),
    }),
  };
}

export function fitsUrl(glob: string, page: Page): boolean {
  const pattern = glob.split(/\*+/).map(escapeRegExp).join('.*');
  return new RegExp(`${pattern}$`).test(page.url());
}

/** What `selectOption` asks for, as expected texts, and how to ask for others. */
export function choicesOf(
  values: unknown,
):
  | (Pick<Operation, 'check' | 'pathOf'> & { expected: ExpectedText[]; argumentFor(target: Target): unknown })
  | undefined {
  const items = [values].flat() as (string | { label?: string; value?: string } | null)[];
  const keys = items.map((item) =>
    typeof item === 'string'
      ? []
      : (['label', 'value'] as const).filter((key) => typeof item?.[key] === 'string'),
  );
  const texts = items.map((item, index) =>
    typeof item === 'string' ? item : item?.[keys[index]?.[0] ?? 'label'],
  );
  if (texts.length === 0 || texts.includes(undefined)) return undefined;
  return {
    expected: texts.map((string) => ({ string })),
    pathOf: (index) => [0, ...(Array.isArray(values) ? [index] : []), ...(keys[index]?.slice(0, 1) ?? [])],
    argumentFor: ({ expected = [] }) =>
      expected.every(({ string }, index) => string === texts[index])
        ? values
        : expected.map(({ string }, index) => (keys[index]?.[0] ? { [keys[index][0]]: string } : string)),
    async check({ locator, expected = [] }) {
      const received = await locator?.evaluateAll(([select]: HTMLSelectElement[]) =>
        [...(select?.options ?? [])].flatMap(({ label, value }) => [label, value]),
      );
      return {
        matches: !received?.length || expected.every(({ string = '' }) => received.includes(string)),
        received,
      };
    },
  };
}
