import { isPattern, type Text } from '@stably/contracts';
import { entriesOf, keyOf, stringOf, termsIn, textOf, type Term } from './term';

const BUILDERS = /^(locator|frameLocator|contentFrame|getBy[A-Z]\w+|\$\$?)$/;
const REFINERS = /^(first|last|nth|filter|and|or|describe|visible)$/;
const PICKS = /^(first|last|nth)$/;
const ACTIONS =
  /^(click|dblclick|tap|hover|fill|clear|type|press|pressSequentially|check|uncheck|setChecked|selectOption|selectText|setInputFiles|dragTo|dragAndDrop|focus|blur|scrollIntoViewIfNeeded|goto|reload|goBack|goForward|waitFor(?!Timeout)\w*)$/;
const READS =
  /^(count|all|textContent|innerText|innerHTML|inputValue|getAttribute|allTextContents|allInnerTexts|title|is(Visible|Hidden|Checked|Enabled|Disabled|Editable))$/;

export function isAction(name: string): boolean {
  return ACTIONS.test(name);
}

/** A call that promises something about the page as it is now. */
export function isRead(value: Term): boolean {
  return value.kind === 'call' && READS.test(value.name);
}

export function isPlaywrightMethod(name: string): boolean {
  return [BUILDERS, REFINERS, ACTIONS, READS].some((names) => names.test(name));
}

export function isLocator(value: Term): boolean {
  if (value.kind !== 'call') return false;
  if (value.name === 'filter') return value.parts[0]?.kind === 'object';
  return BUILDERS.test(value.name) || REFINERS.test(value.name);
}

export function countPicks(value: Term): number {
  return termsIn(value).filter(
    (each) =>
      (each.kind === 'call' && PICKS.test(each.name)) ||
      /(^|>>)\s*nth=|:nth-match\(/.test(stringOf(each) ?? ''),
  ).length;
}

/** Equal for locators that differ only in `first`, `last` and `nth`. */
export function unpickedKey(value: Term): string {
  if (value.kind !== 'call' || !value.receiver) return keyOf(value);
  const rest = unpickedKey(value.receiver);
  return PICKS.test(value.name) ? rest : `${rest}.${value.name}(${value.parts.map(keyOf).join()})`;
}

export function isWholePage(value: Term): boolean {
  if (value.receiver && PICKS.test(value.name)) return isWholePage(value.receiver);
  const selector =
    value.name === 'locator' && value.parts.length === 1 ? stringOf(value.parts[0]) : undefined;
  return /^\s*(css=|xpath=)?\/{0,2}(html|body|html[\s>/]+body|:root|\*)\s*$/i.test(selector ?? '');
}

export interface Wording {
  text: Text;
  exact: boolean;
}

/** The words that a locator looks for on the page, as opposed to its ids and structure. */
export function wordingOf(locator: Term): Wording[] {
  return termsIn(locator)
    .filter(isLocator)
    .flatMap(({ name, parts }) => {
      const options = new Map(parts.flatMap(entriesOf));
      const exact = options.get('exact')?.value === true;
      const own = /^getBy(Text|Label|Placeholder|AltText|Title)$/.test(name) ? parts[0] : undefined;
      const texts = [own, options.get('name'), options.get('hasText')].flatMap((each) =>
        each ? [textOf(each) ?? knownText(each)] : [],
      );
      const selector = name === 'locator' && parts[0] ? knownText(parts[0]) : '';
      const embedded = [
        ...selector.matchAll(/(?:text=|text(?:-is|-matches)?\((?:\)\s*[=,])?)(.+?)(?:\)|\]|>>|$)/g),
      ];
      return [...texts, ...embedded.map((match) => match[1] ?? '')].map((text) => ({ text, exact }));
    });
}

function knownText(value: Term): string {
  if (value.value === undefined) return value.parts.map((part) => knownText(part) || ' ').join('');
  return isPattern(value.value) ? value.value.regex : String(value.value);
}
