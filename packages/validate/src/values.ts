import { HOLE, isPattern, type Text } from '@stably/contracts';
import { isLocator, isRead } from './locators';
import type { Fault, HasEvidence, Rule } from './rules';
import { entriesOf, keyOf, textOf, type Term } from './term';
import { textChange } from './texts';

/** The first way in which a value differs from what it was, other than in its locators or by a rewording with evidence. */
export function valueChange(before: Term, after: Term, hasEvidence: HasEvidence): Fault | undefined {
  if (keyOf(before) === keyOf(after) || (isLocator(before) && isLocator(after))) return undefined;
  const fault = (rule: Rule): Fault => ({ rule, at: after.at, was: before.at });
  const inParts = (): Fault | undefined => listChange(before.parts, after.parts, hasEvidence);
  const alike = before.kind === after.kind && before.parts.length === after.parts.length;

  const [was, is] = [wholeText(before), wholeText(after)];
  if (was !== undefined && is !== undefined) {
    const rule = textChange(was, is, hasEvidence);
    if (!rule) return listChange(holesOf(before), holesOf(after), hasEvidence);
    if (!alike || before.parts.length === 0) return fault(rule);
    // Evidence may be for one chunk or constant. It excuses nothing but a rewording of the whole.
    return inParts() ?? (rule === 'changed-expectation' ? undefined : fault(rule));
  }
  if (typeof before.value === 'number') return fault('changed-number');
  const [olds, news] = [entriesOf(before), new Map(entriesOf(after))];
  const asymmetric = after.receiver?.name === 'expect' && after.name !== before.name;
  const shrank =
    before.kind === after.kind && (after.parts.length < before.parts.length || news.size < olds.length);
  if (asymmetric || shrank) return fault('loosened-assertion');
  if (!alike || before.kind === 'literal' || before.name !== after.name || news.size > olds.length) {
    return fault('changed-expectation');
  }
  for (const [name, old] of olds) {
    const field = news.get(name);
    const change = field ? valueChange(old, field, hasEvidence) : fault('changed-expectation');
    if (change) return change;
  }
  if (!before.receiver !== !after.receiver) return fault('changed-expectation');
  const ownerChange =
    before.receiver &&
    after.receiver &&
    !isRead(before) &&
    valueChange(before.receiver, after.receiver, hasEvidence);
  return ownerChange || inParts();
}

export function listChange(before: Term[], after: Term[], hasEvidence: HasEvidence): Fault | undefined {
  for (const [index, old] of before.entries()) {
    const item = after[index];
    const change = item
      ? valueChange(old, item, hasEvidence)
      : { rule: 'loosened-assertion' as const, at: old.at };
    if (change) return change;
  }
  return undefined;
}

function holesOf(value: Term): Term[] {
  return value.parts.filter((part) => part.kind !== 'literal' || isPattern(part.value));
}

function wholeText(value: Term): Text | undefined {
  if (value.kind !== 'template') return textOf(value);
  const holes = holesOf(value);
  return value.parts.map((part) => (holes.includes(part) ? HOLE : String(part.value))).join('');
}

/** The numbers that a setting may come to. An unknown one is left as NaN. */
function amountsOf(value: Term): number[] {
  if (value.name === 'either') return value.parts.flatMap(amountsOf);
  return [typeof value.value === 'number' ? value.value : NaN];
}

/** Whether a duration, count or tolerance may be larger than it was. For a timeout, 0 is the largest. */
export function exceeds(after: Term, before: Term | number, isTimeout = false): boolean {
  if (typeof before !== 'number' && keyOf(before) === keyOf(after)) return false;
  const scale = (amount: number): number => (isTimeout && amount === 0 ? Infinity : amount);
  const olds = (typeof before === 'number' ? [before] : amountsOf(before)).map(scale);
  const news = amountsOf(after).map(scale);
  const sameChoice = typeof before !== 'number' && keyOf(before.receiver) === keyOf(after.receiver);
  return !news.every(
    (amount, index) => amount <= ((sameChoice ? olds[index] : undefined) ?? Math.min(...olds)),
  );
}
