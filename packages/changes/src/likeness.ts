import { HOLE } from '@stably/contracts';
import type { Action } from './actions';
import { isTestId, isWording } from './attributes';
import { wordsOf } from './code';
import { TEXT, type Item } from './items';
import { hasWords, tight } from './slots';

const WEIGHTS = { action: 4, testId: 4, words: 3, data: 2, other: 1, kind: 1, otherAction: -1 };

/** The score at which two items are the same wherever they stand. */
export const SURE = 4;

/** Routes that the diff renamed, old to new, without slashes at their ends. */
export type Routes = Map<string, string>;

export function routeName(path: string): string {
  return path.replace(/^[#/]+|\/+$/g, '');
}

function cached<V>(compute: (item: Item) => V): (item: Item) => V {
  const known = new WeakMap<Item, V>();
  return (item) => {
    if (!known.has(item)) known.set(item, compute(item));
    return known.get(item) as V;
  };
}

export function isWrapper(item: Item): boolean {
  return (
    item.children.length > 0 && !item.ownsActions && !item.slots.get(TEXT)?.some(({ text }) => hasWords(text))
  );
}

/** What a person would call it. */
export const nameOf = cached((item) => {
  const { text, attributes } = item.element;
  const labels = Object.entries(attributes).filter(
    ([name]) => (isWording(name) && !(item.isMarkup && name === 'name')) || name === 'string',
  );
  const name = [text, item.label?.element.text, ...labels.sort().map(([, value]) => value)].join('');
  return name.replaceAll(HOLE, '').replace(/\s/g, '');
});

/** What identifies it, with weights. */
export const featuresOf = cached((item) => {
  const features = new Map<string, number>();
  if (item.ownsActions) {
    const bodies = item.actions.map(({ body }) => body);
    features.set(`action ${bodies.sort().join()}`, WEIGHTS.action);
  }
  if (nameOf(item)) features.set(`words ${nameOf(item)}`, WEIGHTS.words);
  for (const [slot, literals] of item.slots) {
    const text = literals.map((literal) => tight(literal.text)).join(' ');
    const holes = literals.flatMap((literal) => literal.holes).join();
    if (holes && slot === TEXT) features.set(`data ${holes}`, WEIGHTS.data);
    if (isTestId(slot) && hasWords(text)) features.set(`id ${text}`, WEIGHTS.testId);
    else if (hasWords(text) || (holes && slot !== TEXT))
      features.set(`${slot}=${text} ${holes}`, WEIGHTS.other);
  }
  return features;
});

export function shares(before: Item, after: Item, family: 'id' | 'words'): boolean {
  return [...featuresOf(before).keys()].some(
    (key) => key.startsWith(`${family} `) && featuresOf(after).has(key),
  );
}

function keeps({ code, body }: Action, actions: Action[], routes: Routes): boolean {
  const moved = body.replace(/[\w-]+(?:\/[\w-]+)*/g, (path) => routes.get(path) ?? path);
  return actions.some((other) => other.code === code || other.body === body || other.body === moved);
}

function actsAlike(before: Item, after: Item, routes: Routes): boolean {
  if (before.actions.length === 0) return !after.ownsActions;
  return before.actions.every((action) => keeps(action, after.actions, routes));
}

/** Another action under other words is another control. */
export function isOtherControl(before: Item, after: Item, routes: Routes): boolean {
  if (actsAlike(before, after, routes) || shares(before, after, 'words')) return false;
  return before.actions.length > 0 || nameOf(before) !== '';
}

export function scoreOf(before: Item, after: Item, routes: Routes): number {
  if (isOtherControl(before, after, routes) && !shares(before, after, 'id')) return 0;
  let score = 0;
  for (const [feature, weight] of featuresOf(before)) if (featuresOf(after).has(feature)) score += weight;
  // A wrapper's words are its children's, so they do not make it an element of another tag.
  const isRetaggedWrapper =
    before.element.tag !== after.element.tag && (isWrapper(before) || isWrapper(after));
  if (isRetaggedWrapper && shares(before, after, 'words')) score -= WEIGHTS.words;
  if (score === 0) return 0;
  if (before.kind === after.kind) score += WEIGHTS.kind;
  return actsAlike(before, after, routes) ? score : score + WEIGHTS.otherAction;
}

const vocabularyOf = cached(
  (item) => new Set([...item.slots.values()].flat().flatMap(({ text }) => wordsOf(text))),
);

/** The share of words that two items have in common, from 0 to 1. */
export function overlapOf(before: Item, after: Item): number {
  const [old, now] = [vocabularyOf(before), vocabularyOf(after)];
  const common = [...old].filter((word) => now.has(word)).length;
  return common === 0 ? 0 : common / (old.size + now.size - common);
}

function actionsWithin(item: Item): Action[] {
  return [...(item.ownsActions ? item.actions : []), ...item.children.flatMap(actionsWithin)];
}

function dataOf(item: Item): string[] {
  const holes = (item.slots.get(TEXT) ?? []).flatMap((literal) => literal.holes);
  return holes.flatMap((hole) => hole.replace(/\S+ \. (?!to[A-Z]|length)/g, '').match(/[\p{L}_$]+/gu) ?? []);
}

/** Whether nothing speaks against two items in the same place being the same. */
export function mayReplace(before: Item, after: Item, routes: Routes): boolean {
  if (before.kind !== after.kind || before.guard !== after.guard || before.scope !== after.scope)
    return false;
  if (before.signature === after.signature && before.children.length === 0) return true;
  if (isOtherControl(before, after, routes)) return false;
  const [shown, showing] = [dataOf(before), dataOf(after)];
  if (shown.length > 0 && !shown.some((name) => showing.includes(name))) return false;
  if (before.signature === after.signature || before.ownsActions) return true;
  const [did, does] = [actionsWithin(before), actionsWithin(after)];
  return did.length === 0 || did.some((action) => keeps(action, does, routes));
}
