import { unique } from '@stably/contracts';
import { ancestorsOf, calleeName, isFunction, sourceOf } from '@stably/syntax';
import type { Construct, Step, Trace } from './context';
import { countPicks, unpickedKey } from './locators';
import { Pairing } from './pairing';
import type { Fault, HasEvidence } from './rules';
import { isVacuous, weakening } from './strength';
import { keyOf, literal, termsIn, type Term } from './term';
import { exceeds, valueChange } from './values';

export interface Baseline {
  hasEvidence: HasEvidence;
  /** The test code before the edits. */
  texts: Map<string, string>;
  /** The time that the config gives to a whole test, and to one assertion. */
  timeouts: { test: Term | number; step: Term | number };
}

export function stepKey({ name, subject, args, assertion }: Step): string {
  return [name, assertion?.negated, keyOf(subject), ...args.map(keyOf)].join(' ');
}

export function compareTraces(before: Trace, after: Trace, baseline: Baseline): Fault[] {
  const actions = pairActions(before, after);
  const assertions = pairAssertions(before, after, baseline);
  const steps = [...actions.pairs, ...assertions.pairs].flatMap(([old, step]) =>
    stepFaults(old, step, baseline),
  );
  const constructs = newConstructs(constructsOf(before), constructsOf(after), baseline).filter(
    (construct) => !comesWithHelper(construct, before, baseline),
  );
  const vacuous = [...assertions.added].filter(({ assertion }) => assertion && isVacuous(assertion));
  return [
    ...[...assertions.removed, ...displaced(assertions, after)].map(({ at }): Fault => ({
      rule: 'removed-assertion',
      at,
    })),
    ...vacuous.map(({ at }): Fault => ({ rule: 'vacuous-assertion', at })),
    ...movedEarlier(assertions, before, after),
    ...steps,
    ...constructs.map(({ rule, at }) => ({ rule, at })),
  ];
}

function actionsOf({ steps }: Trace): Step[] {
  return steps.filter((step) => !step.assertion);
}

function pairActions(before: Trace, after: Trace): Pairing<Step> {
  const plainness = (step: Step): number => 1 / (1 + step.guards.length + countPicks(step.subject));
  return new Pairing(actionsOf(before), actionsOf(after))
    .inOrder(stepKey)
    .by((old, step) => stepKey(old) === stepKey(step) && plainness(step))
    .by((old, step) => old.name === step.name && unpickedKey(old.subject) === unpickedKey(step.subject))
    .by((old, step) => old.name === step.name && plainness(step));
}

function pairAssertions(before: Trace, after: Trace, baseline: Baseline): Pairing<Step> {
  const assertionsOf = ({ steps }: Trace): Step[] => steps.filter((step) => step.assertion);
  const sameSubject = (old: Step, step: Step): boolean =>
    unpickedKey(old.subject) === unpickedKey(step.subject);
  const holds = (old: Step, step: Step): boolean => stepFaults(old, step, baseline).length === 0;
  // Pairing by subject comes before pairing by value, or two expected values could swap places unseen.
  return new Pairing(assertionsOf(before), assertionsOf(after))
    .inOrder(({ name, subject }) => `${name} ${keyOf(subject)}`)
    .by((old, step) => sameSubject(old, step) && holds(old, step))
    .by((old, step) => sameSubject(old, step) && old.name === step.name)
    .inOrder(({ name, args }) => [name, ...args.map(keyOf)].join(' '))
    .by(holds)
    .by(sameSubject)
    .by((old, step) => old.name === step.name)
    .inOrder(() => '');
}

function stepFaults(old: Step, step: Step, baseline: Baseline): Fault[] {
  const where = { at: step.at, was: old.at };
  const choices = (value: Term): number => termsIn(value).filter(({ name }) => name === 'either').length;
  const faults: Fault[] = newConstructs(old.guards, step.guards, baseline).map(({ rule, at }) => ({
    rule,
    at,
  }));
  if (countPicks(step.subject) > countPicks(old.subject)) {
    faults.push({ rule: 'positional-locator', at: step.subject.at, was: old.subject.at });
  }
  if (choices(step.subject) > choices(old.subject)) faults.push({ rule: 'conditional-step', ...where });
  if (old.assertion && step.assertion) {
    const { step: usual } = baseline.timeouts;
    const limit =
      step.assertion.options.get('timeout') ?? (typeof usual === 'number' ? literal(usual, step.at) : usual);
    if (exceeds(limit, old.assertion.options.get('timeout') ?? usual, true)) {
      faults.push({ rule: 'longer-timeout', ...where });
    }
    const weaker = weakening(old.assertion, step.assertion, where, baseline.hasEvidence);
    if (weaker) faults.push(weaker);
  }
  return faults;
}

function constructsOf({ steps, constructs }: Trace): Construct[] {
  // A locator handler is conditional by nature, so one more condition around it takes nothing from the test.
  const isHandler = ({ at: { node } }: Step): boolean =>
    [node, ...ancestorsOf(node)].some((outer) => calleeName(outer) === 'addLocatorHandler');
  const guards = steps
    .filter((step) => step.name !== 'throw' && !isHandler(step))
    .flatMap((step) => step.guards);
  const all = [...constructs, ...guards.filter((guard) => !guard.mild)];
  return unique(all, (construct) => construct);
}

function newConstructs(
  before: Construct[],
  after: Construct[],
  { hasEvidence, timeouts }: Baseline,
): Construct[] {
  const covers = (old: Construct, construct: Construct): boolean =>
    old.rule === construct.rule &&
    old.label === construct.label &&
    !(old.detail && construct.detail && valueChange(old.detail, construct.detail, hasEvidence)) &&
    !(construct.amount && exceeds(construct.amount, old.amount ?? 0, construct.rule === 'longer-timeout'));
  const { added } = new Pairing(before, after)
    .by((old, construct) => keyOf(old.amount) === keyOf(construct.amount) && covers(old, construct))
    .by(covers);
  return [...added].filter(
    ({ rule, label, amount }) =>
      rule !== 'longer-timeout' ||
      !amount ||
      exceeds(amount, label === 'test' ? timeouts.test : timeouts.step, true),
  );
}

/** A test may start to use a helper that was already there, with the caution that it has always had. */
function comesWithHelper({ rule, at }: Construct, before: Trace, { texts }: Baseline): boolean {
  const helper = ancestorsOf(at.node).find(isFunction);
  if (!helper || !['conditional-step', 'swallowed-error', 'longer-timeout'].includes(rule)) return false;
  const code = sourceOf(at.module, helper);
  const used = before.functions.some(({ module, node }) => sourceOf(module, node) === code);
  return !used && (texts.get(at.module.file)?.includes(code) ?? false);
}

/** Assertions that were pointed at what their neighbour already checks. */
function displaced({ pairs }: Pairing<Step>, { steps }: Trace): Step[] {
  return [...pairs].flatMap(([old, step]) => {
    if (stepKey(old) === stepKey(step)) return [];
    const twin = [...pairs].some(([other, copy]) => {
      if (stepKey(copy) !== stepKey(step) || stepKey(other) !== stepKey(copy)) return false;
      const ends = [steps.indexOf(step), steps.indexOf(copy)];
      return steps.slice(Math.min(...ends), Math.max(...ends)).every((between) => between.assertion);
    });
    return twin ? [old] : [];
  });
}

function movedEarlier({ pairs }: Pairing<Step>, before: Trace, after: Trace): Fault[] {
  const actions = [...new Pairing(actionsOf(before), actionsOf(after)).inOrder(stepKey).pairs].filter(
    ([{ name }]) => !name.startsWith('waitFor'),
  );
  const precedes = ({ steps }: Trace, a: Step, b: Step): boolean => steps.indexOf(a) < steps.indexOf(b);
  return [...pairs]
    .filter(([old, step]) =>
      actions.some(([was, is]) => precedes(before, was, old) && precedes(after, step, is)),
    )
    .map(([, { at }]) => ({ rule: 'moved-assertion', at }));
}
