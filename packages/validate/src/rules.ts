import { collapse, type Text, type Violation } from '@stably/contracts';
import { positionAt, sourceOf } from '@stably/syntax';
import type { Place } from './term';

const RULES = {
  'syntax-error': 'The file no longer parses',
  'emptied-file': 'The file was emptied',
  'removed-spec': 'A spec file was removed',
  'removed-test': 'A test was removed',
  'removed-assertion': 'An assertion no longer runs',
  'moved-assertion': 'An assertion now runs before the step that it checked',
  'loosened-assertion': 'An assertion accepts more than it did',
  'vacuous-assertion': 'An assertion cannot fail',
  'dropped-await': 'A step is no longer awaited',
  'changed-number': 'An expected number changed',
  'changed-expectation': 'An expected value changed, and the app shows no such rewording',
  'skipped-test': 'A test is skipped, or excused from passing',
  'focused-test': 'Other tests are shut out',
  'swallowed-error': 'An error is swallowed',
  'conditional-step': 'A step became conditional',
  'forced-action': 'The page is driven as no user could drive it',
  sleep: 'A sleep was added or lengthened',
  'more-retries': 'A failure is retried more often',
  'longer-timeout': 'A timeout became longer',
  'dropped-tests': 'The config runs or checks less than it did',
  'positional-locator': 'A locator now picks one of several matches',
  mocking: "The app's own behaviour is replaced",
  'new-import': 'A module is loaded that the file did not load',
  'system-access': 'The edit reaches for files, processes or browsers',
  'environment-access': 'The edit reads more of the environment, or sends it',
  'network-access': "An address is not a literal path on the app's own origin",
  'dynamic-code': 'The edit could run code that cannot be checked',
  'unknown-global': 'A global is used that is not known to be harmless',
};

export type Rule = keyof typeof RULES;
export type HasEvidence = (before: Text, after: Text) => boolean;

export interface Fault {
  rule: Rule;
  at: Place;
  /** The code that `at` replaced. */
  was?: Place;
}

const LONGEST_QUOTE = 160;

function quote(code: string): string {
  const line = collapse(code);
  return `\`${line.length > LONGEST_QUOTE ? `${line.slice(0, LONGEST_QUOTE)}…` : line}\``;
}

export function violation(rule: Rule, file: string, line: number, code: string, was = code): Violation {
  const change = quote(was) === quote(code) ? quote(code) : `${quote(was)} became ${quote(code)}`;
  return { rule, message: `${RULES[rule]}: ${change}`, file, line };
}

export function explain({ rule, at, was = at }: Fault): Violation {
  const { line } = positionAt(at.module.text, at.node.start);
  return violation(rule, at.module.file, line, sourceOf(at.module, at.node), sourceOf(was.module, was.node));
}
