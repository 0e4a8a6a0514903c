import { identifierRefusal, textRefusal } from '@stably/changes';
import { isPattern, showText, type AppChanges, type Fingerprint, type Step } from '@stably/contracts';
import { objectionToDeed } from './controls';
import { bothPopUp } from './identity';
import { mentions } from './mentions';
import { areKindred, saysWords, sourceOfElement, spaced } from './own-words';
import { plain } from './selector-part';
import { readsWording } from './slots';
import { partsOfChain, type Part } from './step-parts';

const STATE_WORD =
  /\b(is|has|active|selected|current|checked|done|completed?|open|opened|closed|expanded|collapsed|error|invalid|valid|success|warning|danger|disabled|enabled|visible|hidden|shown?|highlighted|focused|loading|loaded|empty|dark|light|read|unread|paid|unpaid|pending|failed|overdue|approved|rejected|archived|locked)\b/i;
const STATE_SELECTOR =
  /:(checked|disabled|enabled|focus|invalid|valid|required|empty|indeterminate|read-only|not|has)\b(?!-text)|\[\s*(checked|selected|expanded|pressed|disabled)\s*=|\[\s*@?[a-z][\w-]*\s*\]|\bnot\(/;
const STATE_OPTIONS = [
  'checked',
  'selected',
  'expanded',
  'pressed',
  'disabled',
  'has',
  'hasNot',
  'hasNotText',
];
const NAMING = /^(id|class|name|for|data-(test|cy|qa|e2e|pw).*)$/;

export interface Move {
  /** The step that no longer matches. */
  step: Step;
  was?: Fingerprint;
  now: Fingerprint;
  ancestors: Fingerprint[];
  /** The test acts on the element, rather than making a claim about it. */
  acts: boolean;
  /** The element's content is checked by more than this step. */
  checked: boolean;
  inSource: string[];
  liveOnly: boolean;
  restructured: boolean;
  changes: AppChanges;
  testIdAttribute: string;
}

function isIdentifier({ place }: Part): boolean {
  return place.kind === 'testId' || (place.kind === 'attribute' && NAMING.test(place.attribute ?? ''));
}

function namesState(identifier: string): boolean {
  return identifier.includes('--') || STATE_WORD.test(spaced(identifier));
}

function claimsState({ arg, options = {}, method }: Step): boolean {
  return (
    STATE_OPTIONS.some((key) => key in options) ||
    (method === 'locator' && typeof arg === 'string' && STATE_SELECTOR.test(arg))
  );
}

/** The identifiers and words of a locator, to look for in the app's source. */
export function literalsOf(steps: Step[]): string[] {
  return partsOfChain(steps).flatMap((part) =>
    (isIdentifier(part) || readsWording(part.place)) && !isPattern(part.value) ? part.value : [],
  );
}

/** Whether a step says only where to look, in terms that the app no longer uses, and nothing about content or state. */
export function isPureStructure(step: Step, inSource: string[]): boolean {
  const isPlain = (part: Part): boolean =>
    ['tag', 'role'].includes(part.place.kind) ||
    (isIdentifier(part) &&
      !namesState(plain(part.value)) &&
      !/\d/.test(plain(part.value)) &&
      !inSource.includes(plain(part.value)));
  return /^(locator|getBy)/.test(step.method) && !claimsState(step) && partsOfChain([step]).every(isPlain);
}

function holds(part: Part, { attributes }: Fingerprint, testIdAttribute: string): boolean {
  const own = attributes[part.place.kind === 'testId' ? testIdAttribute : (part.place.attribute ?? '')];
  return own !== undefined && fits(part, own);
}

function fits({ place, value }: Part, own: string): boolean {
  if (isPattern(value)) return new RegExp(value.regex, value.flags).test(own);
  if (place.operator === '^=') return own.startsWith(value);
  if (place.operator === '$=') return own.endsWith(value);
  if (place.operator === '*=') return own.includes(value);
  const isList = place.operator === '~=' || place.attribute === 'class';
  return own === value || (isList && own.split(/\s+/).includes(value));
}

/**
 * Why a test must not follow its element to a new locator. A locator is also a claim: that there is an item in the done
 * list, an element in the error state, a text with this figure. The same element without that is a bug.
 */
export function objectionToMove(move: Move): string | undefined {
  const { step, was, now, acts, checked, changes, liveOnly, restructured } = move;
  if (claimsState(step)) return 'the locator also asks for a state';
  if (was?.visible && !now.visible) return 'it is hidden';
  if (changes.removed.some((element) => mentions([step], element)) && !sourceOfElement(now, changes.added)) {
    return "the app's diff removed the one that the test uses";
  }
  if (!liveOnly && !restructured) return "the app's markup did not change";
  if (
    was?.role &&
    now.role !== was.role &&
    !areKindred(was.role, now.role) &&
    !bothPopUp(was, now) &&
    (acts || step.method === 'getByRole')
  )
    return 'it is another kind of control';
  const objection = partsOfChain([step])
    .map((part) => objectionToPart(part, move))
    .find(Boolean);
  if (objection || !was) return objection;

  const [before, after] = [was.name || was.text, now.name || now.text];
  const figureless = (text: string): string => text.replace(/\d+/g, '').replace(/\s/g, '').toLowerCase();
  if (checked || figureless(before) === figureless(after)) return undefined;
  const reworded = changes.changed.some(
    (pair) => sourceOfElement(now, [pair.after]) && sourceOfElement(was, [pair.before]),
  );
  const added = figureless(after).includes(figureless(before));
  if (!reworded && !added && !(acts && liveOnly))
    return `it says ${showText(after)} where it said ${showText(before)}`;
  // A library may drop a hint, such as a shortcut, from the end of a name.
  const kept = acts && liveOnly && after.length > 0 && before.startsWith(`${after}. `) ? after : before;
  return (acts && objectionToDeed(after, before)) || (kept ? textRefusal(kept, after) : undefined);
}

function objectionToPart(part: Part, move: Move): string | undefined {
  const { now, ancestors, acts, inSource, liveOnly, changes, step, testIdAttribute, was } = move;
  const { place, value, selector, key } = part;
  const own = selector?.own !== false;
  const shown = showText(value);
  if (['tag', 'role', 'level'].includes(place.kind) || key === 'hasText') return undefined;
  if (readsWording(place)) {
    if (!own)
      return acts && now.row.includes(plain(value)) ? undefined : `the locator also asks for ${shown}`;
    // Only a control that a library reworded may be followed without a diff, and only to act on it.
    return saysWords(now, value, place.operator === '=') || (acts && liveOnly && was)
      ? undefined
      : `it does not say ${shown}`;
  }
  if ((own ? [now] : [now, ...ancestors]).some((element) => holds(part, element, testIdAttribute)))
    return undefined;
  if (!isIdentifier(part)) return `its ${place.attribute} is not ${shown}`;
  if (namesState(plain(value)) && !acts) return `it is not marked ${shown}`;
  const name = place.kind === 'testId' ? testIdAttribute : (place.attribute ?? '');
  const refusal =
    own && name !== 'class' && now.attributes[name] && identifierRefusal(plain(value), now.attributes[name]);
  if (refusal) return `its ${name} differs: ${refusal}`;
  const has = (attributes: Record<string, string>): boolean =>
    Object.values(attributes).some((written) => fits(part, written));
  const dropped =
    changes.changed.some(({ before, after }) => has(before.attributes) && !has(after.attributes)) ||
    changes.removed.some(({ attributes }) => !own && has(attributes));
  if (inSource.includes(plain(value)) && !dropped)
    return `the app still gives ${shown} to something, and not to this element`;
  // `.item.starred` without `starred` is an item that is not starred.
  const kept = partsOfChain([step]).some(
    (other) =>
      other !== part &&
      other.place.attribute === 'class' &&
      other.selector?.own !== false &&
      holds(other, now, testIdAttribute),
  );
  return own && name === 'class' && kept && !acts ? `it is not marked ${shown}` : undefined;
}
