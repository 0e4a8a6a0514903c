import { escapeRegExp, isPattern } from '@stably/contracts';
import { isRead } from './locators';
import { entriesOf, literal, stringOf, term, termsIn, type Term } from './term';

/** An assertion in a normal form, which is the same for a plain read and for its retrying equal. */
export interface Assertion {
  subject: Term;
  matcher: string;
  expected: Term[];
  options: Map<string, Term>;
  negated: boolean;
  soft: boolean;
  /** It is made about a promise, where the promised value was meant. */
  promised: boolean;
}

const ON_PAGE =
  /^to(Be(Attached|Checked|Disabled|Editable|Empty|Enabled|Focused|Hidden|InViewport|Visible|OK)|Contain(Text|Class)|Have(?!Length|Property|Been)\w+|MatchAriaSnapshot)$/;
const EQUALITY = /^to(Be|Equal|StrictEqual)$/;
const OPPOSITES = new Map([
  ['toBeHidden', 'toBeVisible'],
  ['toBeDisabled', 'toBeEnabled'],
]);
const RETRYING = new Map([
  ['count', 'toHaveCount'],
  ['textContent', 'toHaveText'],
  ['innerText', 'toHaveText'],
  ['allTextContents', 'toHaveText'],
  ['allInnerTexts', 'toHaveText'],
  ['inputValue', 'toHaveValue'],
  ['getAttribute', 'toHaveAttribute'],
  ['url', 'toHaveURL'],
  ['title', 'toHaveTitle'],
]);

export function isOnPage(matcher: string): boolean {
  return ON_PAGE.test(matcher);
}

export function isAsynchronous(call: Term): boolean {
  return isOnPage(call.name) || chainOf(call).some(({ name }) => /^(poll|resolves|rejects)$/.test(name));
}

function chainOf(value: Term | undefined): Term[] {
  return value ? [value, ...chainOf(value.receiver)] : [];
}

export function assertionOf(call: Term): Assertion | undefined {
  const chain = chainOf(call.receiver);
  const start = chain.findIndex(({ kind }) => kind !== 'member');
  const [opening, ...makers] = chain.slice(start);
  const subject = opening?.kind === 'call' ? opening.parts[0] : undefined;
  const fromExpect = chain.some(({ name }) => name === 'expect' || name === 'mergeExpects');
  if (!opening || !subject || !fromExpect || !/^to(?!Pass$)[A-Z]/.test(call.name)) return undefined;

  const modifiers = chain.slice(0, start).map(({ name }) => name);
  const expected = [...call.parts];
  const takesOptions = isOnPage(call.name) || call.name === 'toMatchSnapshot';
  const own = takesOptions && expected.at(-1)?.kind === 'object' ? expected.pop() : undefined;
  const configured = makers.filter(({ name }) => name === 'configure').flatMap(({ parts }) => parts);
  const options = new Map([...configured.reverse(), opening.parts[1], own].flatMap(entriesOf));
  // A custom matcher's code is part of what is expected.
  const custom = makers.flatMap(termsIn).flatMap((each) => each.fields?.get(call.name) ?? []);
  const awaits = subject.awaited || modifiers.some((name) => name !== 'not');
  return withoutOpposite(
    retrying({
      subject,
      matcher: call.name,
      expected: [...expected, ...custom, ...(own?.parts ?? [])],
      options,
      negated: modifiers.filter((name) => name === 'not' || name === 'rejects').length % 2 === 1,
      soft: chain.some(({ name }) => name === 'soft') || options.get('soft')?.value === true,
      promised: isRead(subject) && !awaits,
    }),
  );
}

function withoutOpposite(assertion: Assertion): Assertion {
  const options = new Map(assertion.options);
  const matcher = OPPOSITES.get(assertion.matcher) ?? assertion.matcher;
  const state = assertion.matcher.replace('toBe', '').toLowerCase();
  const wanted = options.get(state)?.value;
  if (typeof wanted === 'boolean') options.delete(state);
  const flips = (matcher !== assertion.matcher) !== (wanted === false);
  return { ...assertion, matcher, options, negated: assertion.negated !== flips };
}

function retrying(assertion: Assertion): Assertion {
  const { matcher, negated, expected } = assertion;
  const [value] = expected;
  const read = readOf(assertion.subject);
  if (!read?.receiver) return assertion;
  const args = [...read.parts].filter(({ kind }) => kind !== 'object');
  // `page.textContent(selector)` is `page.locator(selector).textContent()`.
  const selector = args.splice(0, args.length - (read.name === 'getAttribute' ? 1 : 0));
  const located = { ...term('call', 'locator', read.at, selector), receiver: read.receiver };
  const subject = selector.length > 0 ? located : read.receiver;
  const as = (name: string, values: Term[], flips = false): Assertion => ({
    ...assertion,
    subject,
    matcher: name,
    expected: [...args, ...values],
    negated: negated !== flips,
  });

  if (read.name.startsWith('is')) {
    const wanted = EQUALITY.test(matcher) ? value?.value : { toBeTruthy: true, toBeFalsy: false }[matcher];
    return typeof wanted === 'boolean' ? as(`toBe${read.name.slice(2)}`, [], !wanted) : assertion;
  }
  const many = read.name.startsWith('all');
  const same = RETRYING.get(read.name);
  if (!value) return assertion;
  if (many && matcher === 'toHaveLength') return as('toHaveCount', [value]);
  if (same === 'toHaveCount' && matcher === 'toBeGreaterThan' && value.value === 0)
    return as(same, [value], true);
  if (same && EQUALITY.test(matcher)) return as(same, [value]);
  if (!same || many || !/^to(Contain|Match)$/.test(matcher)) return assertion;
  if (isPattern(value.value)) return as(same, [value]);
  if (same === 'toHaveText') return as('toContainText', [value]);
  const text = stringOf(value);
  if (text === undefined) return assertion;
  return as(same, [{ ...literal({ regex: escapeRegExp(text), flags: '' }, value.at), parts: [value] }]);
}

function readOf(value: Term): Term | undefined {
  const { kind, name, receiver, parts } = value;
  if (kind === 'call' && name === 'trim' && receiver) return readOf(receiver);
  if (kind === 'operation' && /^(\?\?|\|\|)$/.test(name) && parts[0] && parts[1]?.value === '') {
    return readOf(parts[0]);
  }
  if (kind === 'member' && name === 'length' && receiver?.name.startsWith('all') && isRead(receiver)) {
    return { ...receiver, name: 'count' };
  }
  return isRead(value) || (kind === 'call' && name === 'url') ? value : undefined;
}
