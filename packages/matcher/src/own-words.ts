import {
  collapse,
  HOLE,
  isPattern,
  type Fingerprint,
  type SourceElement,
  type Step,
  type Text,
} from '@stably/contracts';
import { describeLocator } from './describe-locator';
import { readsWording } from './slots';
import { isStructural, partsOfChain, type Part } from './step-parts';
import { fillOf } from './template';

/** Roles that one widget may trade for another and still be what a user would call the same thing. */
const KINDRED = [
  'button link menuitem tab option treeitem',
  'textbox searchbox combobox spinbutton',
  'checkbox switch menuitemcheckbox',
  'radio menuitemradio',
  'listbox combobox',
  'dialog alertdialog',
  'list grid table',
  'listitem row article',
  'cell gridcell',
  'status alert',
  'region group',
].map((roles) => roles.split(' '));

const ROLE_NOUNS: Record<string, string> = {
  button: 'button',
  link: 'link',
  tab: 'tab',
  checkbox: 'checkbox',
  heading: 'heading',
  title: 'heading',
  input: 'textbox',
  field: 'textbox',
  box: 'textbox',
  dropdown: 'combobox',
};

export function areKindred(a: string, b: string): boolean {
  return a === b || KINDRED.some((roles) => roles.includes(a) && roles.includes(b));
}

export function sightingKey(steps: Step[]): string {
  return describeLocator(steps.filter(({ method }) => method !== 'describe'));
}

export function wordingParts(steps: Step[]): Part[] {
  return partsOfChain(steps).filter(({ place }) => readsWording(place));
}

export function hasWording(steps: Step[]): boolean {
  return wordingParts(steps).length > 0;
}

/** `addToCart` and `add-to-cart` as words. */
export function spaced(identifier: string): string {
  return identifier.replace(/(?<=[a-z\d])(?=[A-Z])|[-_]+/g, ' ');
}

function isOwn({ key, selector }: Part): boolean {
  return key !== 'hasNotText' && selector?.own !== false;
}

/** What a locator calls its element: its wording, or failing that the words of its identifiers. */
export function wordingOf(steps: Step[]): string {
  const all = partsOfChain(steps).filter(
    ({ place, key }) => !isStructural(place.kind) && key !== 'hasNotText',
  );
  const parts = all.some(isOwn) ? all.filter(isOwn) : all;
  const wording = parts.filter(({ place }) => readsWording(place));
  const written = ({ value }: Part): string =>
    isPattern(value) ? value.regex.replace(/\\s[+*]?/g, ' ').replace(/\\(\W)|\\b|[$^]/g, '$1') : value;
  return (wording.length > 0 ? wording.map(written) : parts.map(written).map(spaced)).join(' ');
}

export function saysWords(element: Fingerprint, words: Text, whole: boolean): boolean {
  const { name, label, text, attributes } = element;
  return [name, label, text, attributes['placeholder'], attributes['title'], attributes['alt']].some(
    (own = '') => {
      if (isPattern(words)) return new RegExp(words.regex, words.flags).test(own);
      const [has, wanted] = [own.toLowerCase(), collapse(words).toLowerCase()];
      return whole ? has === wanted : has.includes(wanted);
    },
  );
}

/** The controls and headings that a dead step's own words, or its description, name in full. */
export function namedBy([step, ...rest]: Step[], candidates: Fingerprint[]): Fingerprint[] {
  const parts = step ? partsOfChain([step]) : [];
  let role = parts.find(({ place }) => place.kind === 'role')?.value as string | undefined;
  let words = step && wordingParts([step]).find(isOwn)?.value;
  const description = rest[0]?.method === 'describe' ? rest[0].arg : undefined;
  if (!words && typeof description === 'string') {
    const [, name = '', noun = ''] = /^(?:the )?["']?(.+?)["']?(?: (\w+))?$/i.exec(description) ?? [];
    role ??= ROLE_NOUNS[noun.toLowerCase()];
    words = noun && !ROLE_NOUNS[noun.toLowerCase()] ? `${name} ${noun}` : name;
  }
  if (/^getBy(Label|Placeholder)$/.test(step?.method ?? '')) role = 'textbox';
  // A link in the site's own navigation is the usual look-alike of a button that is missing.
  const isChrome = ({ role: own, path }: Fingerprint): boolean =>
    own === 'link' && role !== 'link' && /\/(nav|header|footer)\b/.test(path);
  return candidates.filter(
    (element) =>
      words &&
      element.visible &&
      element.role &&
      areKindred(role ?? element.role, element.role) &&
      !isChrome(element) &&
      saysWords(element, words, true),
  );
}

/** The source element that draws a live one. `within` asks only whether it draws part of it. */
export function sourceOfElement(
  live: Fingerprint,
  elements: SourceElement[],
  reach?: 'within',
): SourceElement | undefined {
  const isShown = (written: string): boolean => {
    if (written.replaceAll(HOLE, '').trim().length === 0) return false;
    if (reach)
      return written.split(HOLE).some((run) => run.trim().length > 8 && live.text.includes(run.trim()));
    return [live.name, live.text, live.label].some(
      (own) => own === written || (written.includes(HOLE) && !!fillOf(own, written)),
    );
  };
  return elements.find(({ tag, text, attributes }) => {
    const isComponent = !/^[a-z]+\d?$/.test(tag);
    if (!reach && !isComponent && tag !== live.tag) return false;
    const marks = Object.entries(isComponent || reach ? {} : attributes).filter(
      ([name, value]) =>
        /^(id|name|href|placeholder|aria-label|data-.+)$/.test(name) && !value.includes(HOLE),
    );
    if (!marks.every(([name, value]) => [value, value.split(/[?#]/)[0]].includes(live.attributes[name])))
      return false;
    const wordless = !text.replaceAll(HOLE, '').trim();
    return (
      isShown(text) ||
      (wordless && marks.length > 0) ||
      Object.values(attributes).some((value) => (isComponent || wordless) && isShown(value))
    );
  });
}
