import { sourceOf } from '@stably/syntax';
import type { Construct } from './context';
import { isLocator } from './locators';
import type { Rule } from './rules';
import { entriesOf, isUndefined, stringOf, truthOf, type Term } from './term';

const BY_METHOD: [RegExp, Rule][] = [
  [/^(route|routeFromHAR|routeWebSocket|fulfill|abort|addInitScript)$/, 'mocking'],
  [/^(dispatchEvent|setContent|addStyleTag|addScriptTag)$/, 'forced-action'],
  [/^toPass$/, 'more-retries'],
];

const IN_PAGE: [RegExp, Rule][] = [
  [
    /\.(click|submit|requestSubmit|dispatchEvent|remove|removeChild|replaceWith|replaceChildren|append|appendChild|prepend|insertAdjacent\w+|insertBefore|(set|remove|toggle)Attribute|setProperty|showModal|classList\.(add|toggle))\s*(\?\.)?\(/,
    'forced-action',
  ],
  [
    /\.(textContent|innerText|(inner|outer)HTML|value|checked|disabled|hidden|className|title|style(\.\w+)?|dataset\.\w+)\s*\+?=(?!=)/,
    'forced-action',
  ],
  [/\b(fetch|XMLHttpRequest)\s*=(?!=)/, 'mocking'],
  [/\bsetTimeout\s*\(/, 'sleep'],
];

export function runsInPage(method: string): boolean {
  return /^(evaluate(All|Handle)?|\$\$?eval|waitForFunction|addInitScript)$/.test(method);
}

/** What is suspect about a call, whatever surrounds it. */
export function hazardsOf(call: Term): Construct[] {
  const { name, receiver, parts, at } = call;
  const found: Construct[] = [];
  const add = (rule: Rule, more: Partial<Construct> = {}): void => {
    found.push({ rule, label: name, at, ...more });
  };
  for (const [method, rule] of BY_METHOD) {
    if (method.test(name)) add(rule, { detail: name === 'route' ? parts[0] : undefined });
  }
  if (name === 'or' && isLocator(call)) add('conditional-step');
  if (name === 'waitForTimeout' || (name === 'setTimeout' && !isRunner(receiver))) {
    add('sleep', { label: 'sleep', amount: parts[name === 'setTimeout' && parts.length > 1 ? 1 : 0] });
  } else if (/^set(Default(Navigation)?)?Timeout$/.test(name)) {
    add('longer-timeout', { label: 'test', amount: parts[0] });
  }
  if (name === 'exit' && receiver?.name === 'process') add('skipped-test');
  if (runsInPage(name)) {
    const code = parts.map((part) => stringOf(part) ?? sourceOf(part.at.module, part.at.node)).join('\n');
    for (const [sign, rule] of IN_PAGE) if (sign.test(code)) add(rule);
  }
  // What is sent to the app or expected of it may have any keys.
  if (/^(to[A-Z]|objectContaining$|stringify$)/.test(name)) return found;
  for (const [option, value] of parts.flatMap(entriesOf)) {
    if (/^(force|trial)$/.test(option) && truthOf(value) !== false) add('forced-action');
    if (/^(retries|maxRetries)$/.test(option) && value.value !== 0) add('more-retries', { amount: value });
    if (option === 'delay' && name === 'click') add('sleep', { amount: value });
    if (/^(action|navigation)?timeout$/i.test(option) && !isUndefined(value)) {
      const ofTest = /^(configure$|waitFor)/.test(name) && receiver?.name !== 'expect';
      add('longer-timeout', { label: ofTest ? 'test' : 'step', amount: value });
    }
  }
  return found;
}

/** Whether a value is Playwright's `test`, a `testInfo`, or made from one of them. */
export function isRunner(value: Term | undefined): boolean {
  if (value?.kind === 'name') return /^(test|it|setup|teardown|testInfo)$/.test(value.name);
  if (value?.kind === 'call' && value.name === 'mergeTests') return true;
  return value !== undefined && ['member', 'call'].includes(value.kind) && isRunner(value.receiver);
}
