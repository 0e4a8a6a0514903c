import { HOLE } from '@stably/contracts';
import { numbersIn, wordsOf } from './code';
import { slipIn } from './slips';

function anyOf(phrases: string): RegExp {
  return new RegExp(`(?:^| )(?:${phrases})(?= |$)`);
}

const NUMBER_WORDS = 'zero one two three four five six seven eight nine ten eleven twelve'.split(' ');
const ORDINALS = 'first second third fourth fifth'.split(' ');
const AMOUNT =
  /^(\w+teen|(twen|thir|for|fif|six|seven|eigh|nine)ty|hundred|thousand|[mb]illion|dozen|half|twice|double|triple|usd|eur|gbp|jpy|chf|cad|aud|inr|dollar|euro|cent|percent|daily|weekly|monthly|yearly)s?$/;
const UNIT =
  /(?:[\p{N}\uFFFC]|\bper|\/)[ -]?(?:(?:business|working) )?(ms|sec|second|min|minute|h|hr|hour|day|week|mo|month|yr|year|[mk]?g|lb|oz|[mck]?m|mi|mile|ft|inch|m?l|[kmgt]b|°[cf])s?(?![\p{L}\p{N}])/giu;
const UNIT_NAMES: Record<string, string> = {
  sec: 'second',
  min: 'minute',
  h: 'hour',
  hr: 'hour',
  mo: 'month',
  yr: 'year',
  mi: 'mile',
};

const NEGATION = anyOf(String.raw`no|not|never|none|nothing|without|cannot|\w+n't`);
const FAILURE = anyOf(
  String.raw`errors?|fail\w*|wrong|invalid|incorrect|denied|declined|rejected|unsuccessful|problem|oops|forbidden|unauthori[sz]ed`,
);
const TROUBLE = anyOf(
  String.raw`unable|cannot|\w+n't|not|sorry|unavailable|expired|unknown|too|already|mismatch`,
);
const ABSENCE = anyOf('empty|missing|blank|out of stock|sold out|zero|0|all caught up');
const SUCCESS = anyOf(
  String.raw`success\w*|succeeded|thanks?|welcome|saved|sent|confirmed|completed?|done|placed|created|updated|added|approved`,
);
/** Asking and declining are said with and without a negation. */
const EITHER_WAY = anyOf(
  'please|must|should|required?|needs?|enter|try|check|at least|at most|only|cancel|dismiss|close|skip|later|keep|forgot|new here|permanent|permanently|sure|guest|your first|get started',
);
const DESTRUCTIVE = anyOf(
  'delete|remove|discard|erase|destroy|wipe|purge|revoke|terminate|deactivate|unsubscribe|trash|(clear|empty) (all|cart|basket|bag)|cancel (my )?(order|account|subscription|booking|plan)',
);
const UNDOING = anyOf('clear|reset|cancel|empty|drop|dismiss|bin|x|take out');

/** Each row lists states that exclude each other, and each state the ways of saying it. */
const STATES = [
  ['in stock|available', 'out of stock|sold out|unavailable', 'low stock|backorder(ed)?|pre ?order'],
  ['enabled?|active|activate|turn on|on$', 'disabled?|inactive|deactivate|turn off|off$|suspended'],
  [
    'paid',
    'pending|awaiting|unpaid|due|overdue',
    'refunded',
    'cancell?ed',
    'shipped|dispatched',
    'delivered',
  ],
  [
    'approved?|accept(ed)?|allow(ed)?|granted|confirmed',
    'reject(ed)?|declined?|deny|denied|block(ed)?|cancell?ed',
    'pending',
  ],
  [
    '(sign|log)(ged|ed)? ?(in|on)',
    '(sign|log)(ged|ed)? ?(out|off)',
    'sign ?up|register|create (an )?account',
  ],
  ['next|forward|continue$', 'previous|prev|back$'],
  ['first', 'last'],
  ['asc|ascending|low to high|a (to )?z|lowest|cheapest', 'desc|descending|high to low|z (to )?a|highest'],
  ['newest|latest|newer', 'oldest|older'],
  ['add(ed)?|create|created|save|saved', 'remove|removed|delete|deleted|discard|discarded'],
  ['save|submit|confirm|ok|apply|yes', 'cancel|reset|no$'],
  ['edit|view', 'delete|remove'],
  ['increase|increment|plus', 'decrease|decrement|minus'],
  ['show|expand|open|opened|visible', 'hide|collapse|close|closed|hidden'],
  ['start|play|resume', 'stop|pause'],
  ['more', 'less|fewer'],
  ['min|minimum|at least', 'max|maximum|at most'],
  ['above|over', 'below|under'],
  ['before', 'after'],
  ['public', 'private'],
  ['online', 'offline'],
  ['required', 'optional'],
  ['draft', 'published', 'archived'],
  ['upload|import', 'download|export'],
  ['upgrade', 'downgrade'],
  ['buy', 'sell'],
  ['deposit|credit', 'withdraw|withdrawal|debit'],
  ['incl|include[sd]?|including', 'excl|exclude[sd]?|excluding'],
  ['true', 'false'],
  ['completed?|done|finished', 'incomplete|pending|in progress|todo'],
  ['success|succeeded', 'error|danger|failure|failed', 'warning'],
].map((row) => row.map(anyOf));

function amountsOf(written: string): string {
  const text = written
    .replace(/\b(?:no|this|that|the|another|new) one\b|(?<=\w )one(?=\W*$)/gi, '')
    .replace(/\p{L}+/gu, (word) => {
      const value = NUMBER_WORDS.indexOf(word.toLowerCase());
      return value < 0 ? word : String(value);
    });
  const spelled = wordsOf(text).flatMap((word) => AMOUNT.exec(word)?.[1] ?? []);
  const units = [...text.toLowerCase().matchAll(UNIT)].map(([, unit = '']) => UNIT_NAMES[unit] ?? unit);
  return [...numbersIn(text), ...spelled, ...(text.match(/[\p{Sc}%]/gu) ?? []), ...units].join(' ');
}

function phraseOf(text: string): string {
  return wordsOf(text).join(' ');
}

function isOtherState(before: string, after: string): boolean {
  return STATES.some((row) => {
    const [was, is] = [row.filter((state) => state.test(before)), row.filter((state) => state.test(after))];
    return was.some((state) => !is.includes(state)) && is.some((state) => !was.includes(state));
  });
}

function hasOppositePrefix(before: string, after: string): boolean {
  const [old, now] = [before.split(' '), after.split(' ')];
  const negates = (words: string[], others: string[]): boolean =>
    words.some((word) => {
      const stem = /^(?:un|dis|non|in(?=valid|correct|compl|active|elig|secure|suff))(.{3,})/.exec(word)?.[1];
      return stem !== undefined && others.includes(stem) && !others.includes(word);
    });
  return negates(old, now) || negates(now, old);
}

function isNegated(before: string, after: string): boolean {
  const affirm = (text: string): string =>
    text
      .replace(/\bcan(not|'t)/g, 'can')
      .replace(/n't\b| ?\b(not|no|never)\b/g, '')
      .trim();
  if (NEGATION.test(before) !== NEGATION.test(after) && affirm(before) === affirm(after)) return true;
  const isNegative = (text: string): boolean =>
    [NEGATION, FAILURE, TROUBLE, ABSENCE].some((tone) => tone.test(text));
  const [was, is] = [isNegative(before), isNegative(after)];
  if (was !== is) return !EITHER_WAY.test(was ? after : before);
  return !was && hasOppositePrefix(before, after);
}

/** Why new words say the opposite of the old, if they do. */
export function reversalOf(beforeText: string, afterText: string): string | undefined {
  const [before, after] = [phraseOf(beforeText), phraseOf(afterText)];
  const fails = (text: string): boolean => FAILURE.test(text) || TROUBLE.test(text);
  const succeeds = (text: string): boolean => SUCCESS.test(text) && !fails(text);
  if (fails(before) && succeeds(after) && !EITHER_WAY.test(before)) return 'an error became a success';
  if (succeeds(before) && FAILURE.test(after)) return 'a success became an error';
  if (FAILURE.test(after) && !fails(before) && !EITHER_WAY.test(before)) return 'the text became an error';
  if (before && DESTRUCTIVE.test(after) && !DESTRUCTIVE.test(before) && !UNDOING.test(before)) {
    return 'a harmless label became a destructive one';
  }
  if (isOtherState(before, after)) return 'it names another state';
  return isNegated(before, after) ? 'the meaning was negated' : undefined;
}

function placeholderRefusal(before: string, after: string): string | undefined {
  if (after.replaceAll(HOLE, '').trim() === '') return 'the new text is empty';
  const isNew = (pattern: RegExp): boolean => pattern.test(after) && !pattern.test(before);
  const isStub = isNew(/\b(undefined|null|NaN|TODO|FIXME|TBD|XXX)\b|\[object |[Ll]orem ipsum|\?\?\?/);
  return isStub ? 'the new text is a placeholder' : slipIn(before, after);
}

/** Why a test must not follow a change of words that a person reads. */
export function textRefusal(before: string, after: string): string | undefined {
  const placeholder = placeholderRefusal(before, after);
  if (placeholder) return placeholder;
  const key = /^\W{0,2}([\w-]+([.:][a-zA-Z][\w-]*)+|[a-zA-Z]+(_[a-zA-Z]+)+)\W{0,2}$/;
  if (key.test(after) && !key.test(before)) return 'the new text is a raw message key';
  const counted = (text: string): string =>
    amountsOf(text.replace(/\p{L}+/gu, (word) => String(ORDINALS.indexOf(word.toLowerCase()) + 1 || word)));
  if (amountsOf(before) !== amountsOf(after) && counted(before) !== counted(after))
    return 'a number, currency or unit changed';
  return reversalOf(before, after);
}

/** The same for a control that does what it did. Its label may lose a figure, as "Page 2" does to "Reports", but not a price. */
export function labelRefusal(before: string, after: string): string | undefined {
  const dropped = amountsOf(after) === '' && /^\d{1,2}$/.test(amountsOf(before));
  return textRefusal(dropped ? before.replace(/\d+/, '') : before, after);
}

/** Why a test must not follow a change of a test id, class, route or other identifier. */
export function identifierRefusal(before: string, after: string): string | undefined {
  const placeholder = placeholderRefusal(before, after);
  if (placeholder) return placeholder;
  const [old, now] = [numbersIn(before).join(), numbersIn(after).join()];
  if (old && now && old !== now) return 'a number changed';
  const [was, is] = [phraseOf(before), phraseOf(after)];
  return isOtherState(was, is) || hasOppositePrefix(was, is) ? 'it names another state' : undefined;
}
