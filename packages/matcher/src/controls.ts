import type { SourceElement } from '@stably/contracts';
import { spaced } from './own-words';

const YES = /^(confirm|yes|ok|okay|continue|proceed|sure|i['’]m sure|i understand)\b/i;
const NO =
  /^(cancel|close|dismiss|skip|keep|no|not|never|undo|don['’]?t|do not)\b|^continue (?!and\b)\w+ing\b/i;
/** From the answer that commits to least, to the one that commits to most. */
const DISMISSALS = [
  /^(dismiss|skip|no|not now|maybe later|(remind me )?later|keep|never ?mind|go back)\b|^(cancel|close|[x×✕✖])$|^close\b.*\b(this|dialog|modal|banner|pop-?up|window|message|notice|notification|announcement|tour|overlay|panel|offer|survey|newsletter|sign-?up)$/i,
  /^(reject|decline|deny)( all| optional| non-essential)?( cookies)?$|^(only |use )?(necessary|essential)\b/i,
  /^(ok|okay|got it|understood|i understand|done|get started|let['’]s go)(,? (got it|thanks|thank you))?$|^(continue|start)( (browsing|shopping|exploring|as (a )?guest|without \w+|to (the )?(site|app)))?$/i,
  /^(accept|allow|agree|i agree)( all)?( cookies)?$/i,
];

function anyWord(...lists: string[]): RegExp {
  return new RegExp(`(?<![a-z])(${lists.join('|')})(?![a-z])`, 'i');
}

const REMOVING =
  'delete|remove|erase|discard|destroy|wipe|revoke|terminate|deactivate|trash|clear|empty|reset|cancel|leave|unsubscribe|^[x×✕]$';
const PAYING = 'pay|payment|buy|purchase|order|check ?out|book|upgrade|subscribe|donate|transfer';

type Stake = [what: string, asked: RegExp, meant: RegExp];

/** What a step can do to a user's data or money, with the words of a control that already does. */
const DEEDS: Stake[] = [
  [
    'removes something',
    /\b(delet|eras|destroy|wip|revok|terminat|deactivat|trash)(e|s|es|ed|ing|ion)?\b/i,
    anyWord(REMOVING),
  ],
  ['removes something', /\bremov(e|es|ed|ing|al)\b/i, anyWord(REMOVING, 'archive|hide|unfollow|unpublish')],
  ['removes something', /\bdiscard(s|ed|ing)?\b/i, anyWord(REMOVING, 'close|back|exit|(sign|log) ?out')],
  ['overwrites something', /\boverwrit(e|es|ten|ing)\b/i, anyWord('overwrite|replace|restore|reset|import')],
  ['pays for something', /\b(pay|charge[ds]?|purchase|buy|billed|upgrade)\b/i, anyWord(PAYING)],
  [
    'pays for something',
    /\p{Sc}\s?\d|\d\s?(\p{Sc}|(USD|EUR|GBP)\b)/u,
    anyWord(PAYING, REMOVING, 'send|refund'),
  ],
];
const STAKES: Stake[] = [
  ...DEEDS,
  [
    'adds a cost',
    /\b(fees?|surcharge|extra|additional|subscription|recurring|per (month|year))\b|\/(mo|month|year)\b/i,
    anyWord('fees?|extras?|(un)?subscri\\w+|upgrade|plan'),
  ],
  [
    'reaches further',
    /(?<!\b(from|at) )\b(all|every(thing|one|body|where)?|entire)\b(?! (of )?(its|unsaved|sales)\b)/i,
    anyWord('all|every\\w*|account|clear|empty|reset'),
  ],
  [
    'reaches further',
    /\b(delet|clos|remov|deactivat|terminat|eras)\w* (\w+ ){0,2}(?<!from (\w+ )?)account\b|\baccount will be\b/i,
    anyWord('account'),
  ],
];
const NO_COST =
  /(\b(no|not|never|without)|n['’]t)( (longer|be|any|extra|additional))* (charge[ds]?|billed|fees?|cost)\b/gi;
const TROUBLE =
  /\b(errors?|failed|failure|went wrong|unable|expired|denied|invalid|unavailable|anyway|could(n['’]t| not)|try again|not (found|allowed|authori[sz]ed)|unauthori[sz]ed|forbidden|out of stock)\b/i;
const SAME_DEED: [name: RegExp, clicked: RegExp][] = [
  [
    /^(delete|remove|(move to )?trash|clear|empty|discard)\b/i,
    anyWord('delete|remove|trash|clear|empty|discard'),
  ],
  [/^(pay|buy|purchase|(place )?order)\b/i, anyWord('pay|buy|purchase|order')],
  [/\b(sign|log) ?out\b/i, anyWord('(sign|log) ?out')],
];

const SHOWS = anyWord(
  'open(ed)?|show(n|ing)?|expand(ed)?|collapsed?|visible|menu|dropdown|tab|section|panel|more|advanced',
  'toggle(?! [a-z])|toggle (details|filters?|options|actions|sidebar|nav|drawer|settings)',
);
const CHANGES_DATA = anyWord('fetch|post|submit|save|delete|remove|send|pay|mutate|window.open');

export function dismissalRank(name: string): number {
  const rank = DISMISSALS.findIndex((pattern) => pattern.test(name.trim().replace(/[\s.!…→]+$/, '')));
  return rank < 0 ? Infinity : rank;
}

/** Whether a control says yes to what the test has just clicked. */
export function confirms(name: string, clicked: string): boolean {
  const wordsOf = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{M}]+/gu) ?? [];
  const [said, meant] = [wordsOf(name), wordsOf(clicked)];
  const verb = meant.find((word) => word.length > 2) ?? meant[0] ?? '';
  // "Cancel order" says yes to "Cancel", and no to anything else.
  if (NO.test(name)) return said.length > 1 && said[0] === verb && !/^continue/i.test(name);
  const particle = (words: string[]): string | undefined =>
    /^(in|out|up|on|off)$/.exec(words[words.indexOf(verb) + 1] ?? '')?.[0];
  const repeats = said.includes(verb) && particle(said) === particle(meant);
  return (
    YES.test(name) || repeats || SAME_DEED.some(([says, means]) => says.test(name) && means.test(clicked))
  );
}

/** Why saying yes to a question would go beyond what the test's own click meant. */
export function objectionToConfirming(question: string, clicked: string): string | undefined {
  if (TROUBLE.test(question) && !TROUBLE.test(clicked)) return 'it reports a problem';
  return objectionAmong(STAKES, question, clicked);
}

/** Why a control with these words would do something to the user's data or money that `clicked` does not. */
export function objectionToDeed(words: string, clicked = ''): string | undefined {
  return objectionAmong(DEEDS, words, clicked);
}

function objectionAmong(stakes: Stake[], words: string, clicked: string): string | undefined {
  const stake = stakes.find(
    ([, asked, meant]) =>
      asked.test(words.replace(NO_COST, '')) && !meant.test(clicked) && !asked.test(clicked),
  );
  return stake && `it ${stake[0]}, which the test never meant to`;
}

export function reportsTrouble(text: string): boolean {
  return TROUBLE.test(text);
}

/** A control whose job is to show other controls. */
export function isOpener({ tag, text, attributes, handlers }: SourceElement): boolean {
  if (objectionToDeed(`${text} ${attributes['aria-label'] ?? ''} ${attributes['title'] ?? ''}`)) return false;
  if (
    /^summary$|(menu|dropdown|accordion|collapsible|disclosure|popover)\W?(button|trigger|toggle|summary)|tabs?\W?(trigger)?$/i.test(
      tag,
    )
  )
    return true;
  if (
    attributes['role'] === 'tab' ||
    ['aria-haspopup', 'aria-expanded', 'aria-controls', 'popovertarget'].some((name) => name in attributes)
  )
    return true;
  return Object.values(handlers)
    .map(spaced)
    .some((code) => SHOWS.test(code) && !CHANGES_DATA.test(code));
}

/** A removed control that only led on: it opened something, turned a page, or answered a question that went with it. */
export function isWaypoint(element: SourceElement, removed: SourceElement[]): boolean {
  const name = element.attributes['aria-label'] ?? element.text;
  const alone = !removed.some(
    (other) =>
      other !== element && other.file === element.file && JSON.stringify(other) !== JSON.stringify(element),
  );
  if (/\b(terms|agree|consent|age|18|21|verify|password|robot|captcha)\b/i.test(name)) return false;
  return (
    isOpener(element) ||
    (/^(next|review|continue|proceed)\b/i.test(name) && !objectionToDeed(name)) ||
    (!alone && (YES.test(name) || dismissalRank(name) < Infinity))
  );
}
