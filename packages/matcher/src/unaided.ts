import { textRefusal } from '@stably/changes';
import type { Fingerprint, Sighting, Step } from '@stably/contracts';
import { objectionToDeed } from './controls';
import { likeness } from './likeness';
import type { Move } from './moves';
import { hasWording, spaced, wordingOf } from './own-words';
import { partsOfChain } from './step-parts';
import { traitsOf, wordsOf } from './traits';

const NEAREST_PEERS = 3;
/** Words of an identifier that say nothing about which element it is. */
const FILLER =
  /^(btn|button|link|input|field|box|cta|submit|primary|action|control|el|old|new|legacy|v\d*|\d+)$/;

type Use = Pick<Move, 'acts' | 'checked'>;

/** A move that is to be followed while a test runs, where no diff can show that it was meant. */
export interface UnaidedMove extends Use {
  /** The step that no longer matches. */
  step: Step;
  description: string;
  /** What the whole locator matched on green runs. */
  seen: Sighting[];
  now: Fingerprint;
  page: Fingerprint[];
  /** The steps before the dead one still match. */
  scoped: boolean;
  /** The app's source still gives one of the locator's identifiers to something. */
  stillInSource: boolean;
  testIdAttribute: string;
  appSays(words: string): Promise<boolean>;
  testsUse(identifier: string): Promise<boolean>;
}

/** Whether the first of these steps is what the test claims, and not just its way to an element. */
export function isItsOwnClaim([step, ...later]: Step[], use: Use): boolean {
  if (!step) return false;
  // The words of a scope, such as a row, are data.
  if (hasWording([step])) return !use.acts || later.some(({ method }) => /^(locator|getBy)/.test(method));
  return !use.acts && !use.checked && asksForClass(step);
}

/** What speaks against it, beyond `objectionToMove`. */
export async function objectionToHeal(move: UnaidedMove): Promise<string | undefined> {
  const { seen, now, step, page, acts, stillInSource, testIdAttribute } = move;
  const scoreOf = ({ element }: Sighting): number => likeness(traitsOf(element), traitsOf(now));
  const [was] = seen.toSorted((a, b) => scoreOf(b) - scoreOf(a));
  const [before, after] = [wordsOn(was?.element ?? now), wordsOn(now)];
  const isHiddenTwin = (other: Fingerprint): boolean =>
    !other.visible && !!other.role && wordsOn(other) === before;
  if ((!was || step.method === 'getByRole') && page.some(isHiddenTwin))
    return 'the element may only be hidden';

  const marks = [testIdAttribute, 'id'].filter((name) => now.attributes[name]);
  const gained = marks
    .filter((name) => now.attributes[name] !== was?.element.attributes[name])
    .map((name) => now.attributes[name] ?? '');
  const isTaken = (await Promise.all(gained.map(move.testsUse))).includes(true);
  const old = hasWording([step]) ? '' : wordingOf([step]);
  const isCounterpart = gained.some((mark) => isSibling(old, mark, now));
  if (!was) {
    // An identifier that says more than its element's words is there to tell two such elements apart.
    const isOneOfTwo =
      saysMore(old, gained.join(' '), now) && gained.every((mark) => saysMore(mark, old, now));
    if (isTaken || isCounterpart || isOneOfTwo) return 'it may be another element with the same words';
    if (gained.length === 0 && objectionToDeed(after)) return 'words alone do not justify what it does';
    return now.row && !move.scoped ? 'it belongs to a record that may not be the one meant' : undefined;
  }

  if (!acts && !move.checked && (isCounterpart || before !== after)) return 'it may show another state';
  if (!acts && asksForClass(step) && onlyLostClasses(was.element, now)) return 'it has lost a class';
  if (plainly(was.element.neighbours.join(' ')) !== plainly(now.neighbours.join(' '))) {
    if (isTaken || isCounterpart || stillInSource) return 'the app may have both elements';
    const keptMark = gained.length < marks.length && before === after;
    if (!keptMark && !isSamePage(was, now, page)) return 'the page around it is another one';
  }
  return hasWording([step]) && before !== after ? objectionToRewording(before, after, move) : undefined;
}

async function objectionToRewording(
  before: string,
  after: string,
  { now, description, appSays }: UnaidedMove,
): Promise<string | undefined> {
  if (/^(content|heading)$/.test(traitsOf(now).kind)) return 'it is no control, so its words are content';
  const refusal = textRefusal(before, after);
  if (refusal) return refusal;
  if (await appSays(before)) return 'the app still has the old words, for another state';
  const isAmong = (words: string): boolean => wordsOf(after).every((word) => wordsOf(words).includes(word));
  if (isAmong(description)) return undefined;
  // What came or went may be data, such as a user's name.
  return !isAmong(before) && (await appSays(after))
    ? undefined
    : 'nothing shows that the new words are meant';
}

function asksForClass(step: Step): boolean {
  return partsOfChain([step]).some(({ place }) => place.attribute === 'class');
}

function onlyLostClasses(was: Fingerprint, now: Fingerprint): boolean {
  const [old, kept] = [traitsOf(was).classes, traitsOf(now).classes];
  return kept.length > 0 && kept.every((word) => old.includes(word));
}

function wordsOn({ name, text }: Fingerprint): string {
  return name || text;
}

function plainly(text: string): string {
  return wordsOf(text.replace(/\p{N}+/gu, '')).join(' ');
}

/** The element may have moved, or the buttons beside it may have been reworded, but not both, and the text stays. */
function isSamePage({ element, peers }: Sighting, now: Fingerprint, page: Fingerprint[]): boolean {
  const words = (texts: string[]): string[] => wordsOf(plainly(texts.join(' ')));
  const buttons = words(peers.filter((peer) => traitsOf(peer).kind === 'action').map(wordsOn));
  const text = words(element.neighbours).filter((word) => !buttons.includes(word));
  const isIn = (texts: string[]): boolean => {
    const present = new Set(words(texts));
    return text.every((word) => present.has(word));
  };
  if (text.length > 0 && isIn(now.neighbours)) return true;

  const shown = page.filter(({ visible }) => visible);
  const names = new Set(shown.map((one) => plainly(wordsOn(one))));
  const nearest = peers.filter(({ visible }) => visible).slice(0, NEAREST_PEERS);
  const keptPeers = nearest.length > 0 && nearest.every((peer) => names.has(plainly(wordsOn(peer))));
  return keptPeers && isIn(shown.map((one) => one.text));
}

/** Whether an identifier has a word of its own, beyond `others` and what the element says. */
function saysMore(identifier: string, others: string, element: Fingerprint): boolean {
  const known = wordsOf(`${spaced(others)} ${wordsOn(element)}`);
  return wordsOf(spaced(identifier)).some((word) => !known.includes(word) && !FILLER.test(word));
}

/** As `billing-save` is to `profile-save`. */
function isSibling(old: string, mark: string, element: Fingerprint): boolean {
  const isRelated = wordsOf(old).some((word) => wordsOf(spaced(mark)).includes(word));
  return isRelated && saysMore(old, mark, element) && saysMore(mark, old, element);
}
