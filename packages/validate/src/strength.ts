import { isPattern } from '@stably/contracts';
import { isOnPage, type Assertion } from './assertion';
import { isRead, isWholePage, wordingOf } from './locators';
import type { Fault, HasEvidence, Rule } from './rules';
import { snapshotChanges } from './snapshots';
import { keyOf, stringOf, termsIn, textOf, truthOf, type Place, type Term } from './term';
import { hasMoreWildcards, matchesAll, numbersIn } from './texts';
import { exceeds, listChange, valueChange } from './values';

/** For each matcher, those that accept no more than it does when given the same value. */
const STRICTER: Record<string, string[]> = {
  toContainText: ['toHaveText'],
  toBeAttached: ['toBeVisible'],
  toMatchObject: ['toEqual', 'toStrictEqual'],
  toEqual: ['toBe', 'toStrictEqual'],
  toContain: ['toBe'],
  toBeGreaterThanOrEqual: ['toBeGreaterThan', 'toBe'],
  toBeLessThanOrEqual: ['toBeLessThan', 'toBe'],
};

/** Playwright's defaults. */
export const TOLERANCES = new Map([
  ['maxDiffPixels', 0],
  ['maxDiffPixelRatio', 0],
  ['threshold', 0.2],
]);

const NEUTRAL_OPTIONS = /^(timeout|intervals|message|soft|useInnerText|animations|caret)$/;
const PRESENCE = /^to(BeVisible|BeAttached|BeInViewport|HaveCount)$/;

function isConstant(value: Term): boolean {
  return termsIn(value).every(
    ({ kind, name }) =>
      ['literal', 'template', 'array', 'object'].includes(kind) ||
      (kind === 'operation' && !/^(either|collected|\+\+|--|[-+]=)$/.test(name)),
  );
}

/** Whether the assertion holds whatever the app does. */
export function isVacuous({ subject, matcher, expected, negated }: Assertion): boolean {
  if (matcher === 'throw') return false;
  if (isConstant(subject)) return true;
  const text = textOf(expected.at(-1));
  const partial = isPattern(text) || /^to(Contain|Match)/.test(matcher);
  return !negated && text !== undefined && partial && matchesAll(text);
}

function readsItself({ subject, expected }: Assertion): boolean {
  const key = keyOf(subject);
  return expected
    .flatMap(termsIn)
    .some((each) => keyOf(each) === key || (isRead(each) && keyOf(each.receiver) === key));
}

function keepsMatcher(before: Assertion, after: Assertion): boolean {
  if (before.negated !== after.negated || (after.soft && !before.soft)) return false;
  if (before.matcher === after.matcher) return true;
  const [value] = after.expected;
  const [weak, strong] = before.negated ? [after, before] : [before, after];
  const both = (names: RegExp): boolean => names.test(before.matcher) && names.test(after.matcher);
  if (isPattern(value?.value) && both(/^to(Have|Contain)Text$/)) return true;
  if (value?.kind === 'literal' && both(/^to(Be|Equal|StrictEqual)$/)) return true;
  if (weak.matcher === 'toBeTruthy') return strong.matcher === 'toBe' && strong.expected[0]?.value === true;
  return STRICTER[weak.matcher]?.includes(strong.matcher) ?? false;
}

function loosensOptions(before: Assertion, after: Assertion, hasEvidence: HasEvidence): boolean {
  return [...new Set([...before.options.keys(), ...after.options.keys()])].some((name) => {
    const [old, value] = [before.options.get(name), after.options.get(name)];
    const tolerance = TOLERANCES.get(name);
    if (NEUTRAL_OPTIONS.test(name) || keyOf(old) === keyOf(value)) return false;
    if (tolerance !== undefined)
      return value ? exceeds(value, old ?? tolerance) : Number(old?.value) < tolerance;
    if (name === 'ignoreCase') return (value !== undefined && truthOf(value) !== false) !== before.negated;
    if (name === 'mask' && (!value || value.parts.length < (old?.parts.length ?? 0))) return false;
    if (name === 'mask' && value?.parts.some(isWholePage)) return true;
    return !old || !value || valueChange(old, value, hasEvidence) !== undefined;
  });
}

/** A locator may change freely, but for what its words claim about the page. */
function claimChange(before: Assertion, after: Assertion): Rule | undefined {
  if (isWholePage(after.subject) && !isWholePage(before.subject)) return 'vacuous-assertion';
  const [olds, news] = [wordingOf(before.subject), wordingOf(after.subject)];
  const inexact = (all: typeof olds): number => all.filter(({ exact }) => !exact).length;
  if (olds.length - inexact(olds) > news.length - inexact(news) && inexact(news) > inexact(olds)) {
    return 'loosened-assertion';
  }
  if (news.some(({ text }) => matchesAll(text)) && !olds.some(({ text }) => matchesAll(text))) {
    return 'vacuous-assertion';
  }
  if (!PRESENCE.test(before.matcher) || olds.length === 0) return undefined;
  if (news.some(({ text }) => olds.every((old) => hasMoreWildcards(old.text, text))))
    return 'loosened-assertion';
  const numbers = (all: typeof olds): string =>
    all
      .map(({ text }) => numbersIn(text))
      .filter(Boolean)
      .sort()
      .join(' ');
  return numbers(olds) === numbers(news) ? undefined : 'changed-number';
}

/** The first way in which an assertion says less than it did, or something else. */
export function weakening(
  before: Assertion,
  after: Assertion,
  where: { at: Place; was: Place },
  hasEvidence: HasEvidence,
): Fault | undefined {
  const fault = (rule: Rule | undefined): Fault | undefined => rule && { rule, ...where };
  if ([isVacuous, readsItself].some((test) => test(after) && !test(before)))
    return fault('vacuous-assertion');
  if (!keepsMatcher(before, after) || loosensOptions(before, after, hasEvidence))
    return fault('loosened-assertion');
  // A screenshot's name, or a precision, changes what is compared even when it is only added.
  if (after.expected.length > before.expected.length && /Screenshot|Snapshot|CloseTo/.test(after.matcher)) {
    return fault('changed-expectation');
  }
  const subjectChange = isOnPage(before.matcher)
    ? fault(claimChange(before, after))
    : fault(valueChange(before.subject, after.subject, hasEvidence)?.rule);
  if (subjectChange) return subjectChange;
  const [was, is] = [stringOf(before.expected[0]), stringOf(after.expected[0])];
  if (before.matcher === 'toMatchAriaSnapshot' && was !== undefined && is !== undefined) {
    return fault(snapshotChanges(was, is, hasEvidence)[0]?.rule);
  }
  if (after.expected.length < before.expected.length) return fault('loosened-assertion');
  return listChange(before.expected, after.expected, hasEvidence);
}
