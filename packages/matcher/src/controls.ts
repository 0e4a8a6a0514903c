import type { SourceElement } from '@stably/contracts';

const YES = /^(confirm|yes|ok|okay|continue|proceed|sure|i['’]m sure|i understand)\b/i;
/** From the answer that commits to least, to the one that commits to most. */
const DISMISSALS = [
  /^(close|dismiss|cancel|skip|no\b|not now|maybe later|later|keep|never mind|go back|[x×✕✖]$)/i,
  /^(reject|decline|deny|(only |use )?(necessary|essential))/i,
  /^(got it|ok|okay|understood|i understand|continue|done|get started|start|let['’]s go)/i,
  /^(accept|allow|agree|i agree)( all)?( cookies)?$/i,
];

/** What a step can commit a user to, with the words of a control that already does. */
const STAKES: [what: string, asked: RegExp, meant: RegExp][] = [
  [
    'removes something',
    /\b(delet|remov|eras|discard|destroy|wip|revok|terminat|deactivat)(e|es|ed|ing|al|ion)?\b/i,
    /delete|remove|erase|discard|destroy|wipe|revoke|terminate|deactivate|trash|clear|empty|reset|cancel|leave|unsubscribe|^[x×✕]$/i,
  ],
  [
    'pays for something',
    /\b(pay|charge[ds]?|purchase|buy|billed|upgrade)\b|\p{Sc}\s?\d/iu,
    /pay|buy|purchase|order|check ?out|book|upgrade|subscribe|donate|transfer|send|refund|delete|remove/i,
  ],
  [
    'adds a cost',
    /\b(fee|surcharge|extra|additional|subscription|recurring|per month)\b/i,
    /fee|extra|subscri|upgrade/i,
  ],
  ['reaches further', /\b(all|every\w*|entire|account)\b/i, /all|every|account|clear|empty|reset|sign|log/i],
];
const TROUBLE = /\b(error|failed|failure|went wrong|unable|expired|denied|invalid|unavailable|anyway)\b/i;
const SAME_DEED = [/delete|remove|trash|clear|empty|discard/i, /pay|buy|purchase|order/i, /(sign|log) ?out/i];

export function dismissalRank(name: string): number {
  const rank = DISMISSALS.findIndex((pattern) => pattern.test(name.trim()));
  return rank < 0 ? Infinity : rank;
}

/** Whether a control says yes to what the test has just clicked. */
export function confirms(name: string, clicked: string): boolean {
  const verb = /\p{L}{3,}/u.exec(clicked)?.[0].toLowerCase();
  const repeats =
    !!verb &&
    name
      .toLowerCase()
      .split(/\P{L}+/u)
      .includes(verb);
  if (dismissalRank(name) === 0 && !(repeats && name.includes(' '))) return false;
  return YES.test(name) || repeats || SAME_DEED.some((deed) => deed.test(name) && deed.test(clicked));
}

/** Why saying yes to a question would go beyond what the test's own click meant. */
export function objectionToConfirming(question: string, clicked: string): string | undefined {
  if (TROUBLE.test(question)) return 'it reports a problem';
  const stake = STAKES.find(([, asked, meant]) => asked.test(question) && !meant.test(clicked));
  return stake && `it ${stake[0]}, which the test never meant to`;
}

export function reportsTrouble(text: string): boolean {
  return TROUBLE.test(text);
}

/** A control whose job is to show other controls. */
export function isOpener({ tag, text, attributes, handlers }: SourceElement): boolean {
  if (STAKES.slice(0, 2).some(([, asked]) => asked.test(text))) return false;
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
  return Object.values(handlers).some(
    (code) =>
      /open|show|toggle|expand|visible|menu|tab\b|section|panel|more|advanced/i.test(code) &&
      !/fetch|post|submit|save|delete|remove/i.test(code),
  );
}

/** A removed control that only led on: it opened something, turned a page, or answered a question that went with it. */
export function isWaypoint(element: SourceElement, removed: SourceElement[]): boolean {
  const name = element.attributes['aria-label'] ?? element.text;
  const alone = !removed.some(
    (other) =>
      other !== element && other.file === element.file && JSON.stringify(other) !== JSON.stringify(element),
  );
  if (/\b(terms|agree|consent|age|18|21)\b/i.test(name)) return false;
  return (
    isOpener(element) ||
    /^(next|review|continue|proceed)\b/i.test(name) ||
    (!alone && (YES.test(name) || dismissalRank(name) < Infinity))
  );
}
