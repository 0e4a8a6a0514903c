import { groupBy, HOLE, type Rename } from '@stably/contracts';
import { isConstraint, isTestId, isWording } from './attributes';
import { wordsOf } from './code';
import { TEXT, type Item } from './items';
import { isOtherControl, nameOf, type Routes } from './likeness';
import { identifierRefusal, labelRefusal, reversalOf, textRefusal } from './meaning';
import type { Literal } from './reading';
import { hasWords, tight } from './slots';
import { behaviourRefusal } from './slips';

/** A literal that took another's place on a pair of items. */
export interface Replacement {
  slot: string;
  before: Literal;
  after: Literal;
}

/** Where a literal occurs in one version of the app. */
export type Occurrences = Map<string, { item: Item; slot: string; literal: Literal }[]>;

export function occurrencesIn(items: Item[]): Occurrences {
  const all = items.flatMap((item) =>
    [...item.slots, ['tag', item.isMarkup ? [tagOf(item)] : []] as const].flatMap(([slot, literals]) =>
      literals.map((literal) => ({ item, slot, literal })),
    ),
  );
  return groupBy(all, ({ item, slot, literal }) => keyOf(item, slot, literal));
}

/** Tags and classes are looked up apart from words and ids. */
function keyOf(item: Item, slot: string, { text }: Literal): string {
  return `${item.isMarkup && (slot === 'tag' || slot === 'class') ? slot : ''} ${tight(text)}`;
}

function tagOf({ element }: Item): Literal {
  return { text: element.tag, holes: [], guard: '', line: element.line };
}

function holeCount(text: string): number {
  return text.split(HOLE).length - 1;
}

function classReplacements(before: Literal[], after: Literal[]): [Literal, Literal | undefined][] {
  const only = (own: Literal[], other: Literal[]): Literal[] =>
    own.filter(({ text }) => !other.some((literal) => literal.text === text));
  const [gone, fresh] = [only(before, after), only(after, before)];
  const related = (literal: Literal, others: Literal[]): Literal[] =>
    others.filter(({ text }) => wordsOf(text).some((word) => wordsOf(literal.text).includes(word)));
  return gone.map((old, at) => {
    const [match, rival] = related(old, fresh);
    if (match && !rival && related(match, gone).length === 1) return [old, match];
    return [old, gone.length === fresh.length ? fresh[at] : undefined];
  });
}

function branchReplacements(before: Literal[], after: Literal[]): [Literal, Literal | undefined][] {
  const branches = groupBy(after, ({ guard }) => guard);
  return [...groupBy(before, ({ guard }) => guard)].flatMap(([guard, old]) => {
    const now = branches.get(guard);
    return now?.length === old.length
      ? old.map((literal, at): [Literal, Literal | undefined] => [literal, now[at]])
      : [];
  });
}

/** Where child elements came or went, own texts do not line up, but the whole texts may. */
function wholeText(before: Item, after: Item): Replacement[] {
  const [old, ...others] = before.slots.get(TEXT) ?? [];
  const now = after.slots.get(TEXT) ?? [];
  const wordsAlone = (text = ''): string => text.replace(/[\s\uFFFC]/g, '');
  if (!old || others.length > 0 || now.length > 1 || old.guard || now[0]?.guard) return [];
  const [was, is] = [before.element.text, after.element.text];
  if (!hasWords(old.text) || wordsAlone(old.text) === wordsAlone(now[0]?.text) || was === is) return [];
  if (holeCount(was) !== old.holes.length || holeCount(is) !== old.holes.length) return [];
  if (old.holes.join() !== (now[0]?.holes ?? []).join() || (is !== '' && is.includes(was))) return [];
  return [
    { slot: TEXT, before: { ...old, text: was }, after: { ...old, text: is, line: after.element.line } },
  ];
}

export function replacementsOf(before: Item, after: Item): Replacement[] {
  const found = [...before.slots].flatMap(([slot, old]) => {
    const now = after.slots.get(slot);
    if (!now || slot === 'style') return [];
    const isEmptied = now.length === 0 && old.length === 1 && slot !== TEXT;
    const fresh = isEmptied ? old.map((literal) => ({ ...literal, text: '' })) : now;
    const pairs = (slot === 'class' ? classReplacements(old, now) : branchReplacements(old, fresh)).flatMap(
      ([was, is]) => {
        if (!is || !hasWords(was.text) || tight(was.text) === tight(is.text)) return [];
        const hasSameHoles =
          was.holes.join() === is.holes.join() && holeCount(was.text) === holeCount(is.text);
        return hasSameHoles ? [{ slot, before: was, after: is }] : [];
      },
    );
    return slot === TEXT && pairs.length === 0 ? wholeText(before, after) : pairs;
  });
  const [oldTag, tag] = [tagOf(before), tagOf(after)];
  const isRetagged = before.isMarkup && oldTag.text !== tag.text && oldTag.text !== '' && tag.text !== '';
  return isRetagged ? [{ slot: 'tag', before: oldTag, after: tag }, ...found] : found;
}

function isShown(item: Item, { slot, before }: Replacement): boolean {
  if (item.isMarkup && (slot === 'class' || slot === 'name' || slot === 'tag' || isTestId(slot)))
    return false;
  if (item.isMarkup && isWording(slot)) return true;
  return !/^(https?:|[/#.[])\S*$|^[a-z][a-zA-Z\d]*([-_./:][\w\uFFFC:]+)+$/.test(before.text);
}

function showsOtherData(before: Item, after: Item): boolean {
  return [...before.slots].some(([slot, [old, ...others]]) => {
    const [now] = after.slots.get(slot) ?? [];
    if (!old || !now || others.length > 0 || slot === TEXT || slot === 'style' || isConstraint(slot))
      return false;
    return old.text === HOLE && now.text === HOLE && old.holes.join() !== now.holes.join();
  });
}

/** A reason that holds for everything that was renamed on an element. */
function elementRefusal(before: Item, after: Item, shown: Replacement[], routes: Routes): string | undefined {
  const isReworded = nameOf(before) !== nameOf(after);
  if (before.ownsActions && after.actions.length === 0 && before.isMarkup)
    return 'the element lost its action';
  if (isReworded && isOtherControl(before, after, routes)) return 'its action changed along with its words';
  if (shown.length === 0) return undefined;
  if (before.guard && after.guard && before.guard !== after.guard)
    return 'its condition changed along with its words';
  if (showsOtherData(before, after)) return 'its data changed along with its words';
  return shown.map((found) => reversalOf(found.before.text, found.after.text)).find(Boolean);
}

export interface Surroundings {
  routes: Routes;
  /** Literals of the old app, of the new app, and of the old version of one file. */
  before: Occurrences;
  after: Occurrences;
  beforeIn: (file: string) => Occurrences;
}

export function renamesOf(before: Item, after: Item, around: Surroundings): Rename[] {
  const replacements = replacementsOf(before, after);
  if (replacements.length === 0) return [];
  const shown = replacements.filter((found) => isShown(before, found));
  const isControl =
    'href' in before.element.attributes ||
    Object.keys(before.element.handlers).some((name) => /click/i.test(name));
  const shared = elementRefusal(before, after, shown, around.routes);
  return replacements.map((found) => {
    const { slot } = found;
    const [oldKey, key] = [keyOf(before, slot, found.before), keyOf(after, slot, found.after)];
    const isBorrowed =
      !/^(tag|type|role|variant|size|color)$/.test(slot) &&
      around
        .beforeIn(before.element.file)
        .get(key)
        ?.some((other) => other.slot === slot);
    const own = shown.includes(found)
      ? isControl
        ? labelRefusal
        : textRefusal
      : slot === 'tag'
        ? undefined
        : identifierRefusal;
    const refusal =
      own?.(found.before.text, found.after.text) ??
      (before.isMarkup && /^[a-z]+$/.test(before.element.tag)
        ? behaviourRefusal(slot, found.before.text, found.after.text)
        : undefined) ??
      (found.before.state || found.after.state ? 'code uses the string as a value' : undefined) ??
      (isBorrowed ? 'the new value belonged to another element or branch' : shared);
    const isOther = (own: Item) => (other: { item: Item }) => other.item !== own;
    return {
      file: after.element.file,
      line: found.after.line,
      before: found.before.text,
      after: found.after.text,
      slot: !before.isMarkup ? 'string' : slot === TEXT ? 'text' : slot,
      ...(after.isMarkup && { element: after.element }),
      ...(refusal && { refusal }),
      beforeElsewhere: [
        around.before.get(oldKey)?.some(isOther(before)),
        around.after.get(oldKey)?.some(isOther(after)),
      ].includes(true),
      afterElsewhere: around.before.get(key)?.some(isOther(before)) ?? false,
    };
  });
}
