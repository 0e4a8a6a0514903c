import type { Evidence, Finding, Result, Signal } from '@stably/contracts';
import type { Background, Case, Cause, Verdict } from './cause';
import { environmentFault } from './environment';
import { RULES } from './rules';
import { rank, type Ranked } from './suspects';
import { symptomOf } from './symptom';

interface Context {
  background?: Background;
  /** Signals that passing tests raise too. */
  noise: Set<string>;
  describe(finding: Finding): string;
}

const UNKNOWN: Background = { suspects: [], edited: false, unset: { blamed: [], read: [] }, images: [] };
const GRAVEST_FIRST: Signal['kind'][] = [
  'server-error',
  'page-error',
  'unreachable',
  'broken-text',
  'not-found',
  'error-message',
];

/** Why a test failed where no remedy is known. */
export function causeOfFailure(result: Result, context: Context): Cause {
  const failure = caseOf(result, context);
  const { finding, site, kind, text } = failure.symptom;
  const seen: Evidence[] = [
    { kind: 'error', summary: text, file: site?.file, line: site?.line },
    ...(finding?.evidence ?? []),
  ];
  const fault = failure.unset.blamed.length > 0 ? undefined : environmentFault(result);
  if (fault) return { ...fault, key: fault.rootCause, category: 'miscellaneous', evidence: seen };

  const verdict = verdictOn(failure, result);
  // Playwright's own first lines are alike for failures that have nothing in common.
  const place = kind === 'other' && verdict.rootCause.endsWith(text) ? ` ${site?.file}:${site?.line}` : '';
  return {
    ...verdict,
    finding,
    key: `${verdict.category} ${verdict.key ?? verdict.rootCause + place}`,
    evidence: [...(verdict.evidence ?? []), ...seen],
  };
}

function verdictOn(failure: Case, { status }: Result): Verdict {
  const { text, finding } = failure.symptom;
  if (status === 'flaky') {
    const advice = 'Make the test wait for what this step depends on.';
    return { category: 'unstable', rootCause: `Passed only on a retry: ${text}`, advice };
  }
  for (const rule of RULES) {
    const verdict = rule(failure);
    if (verdict) return verdict;
  }
  return {
    category: 'miscellaneous',
    unclear: true,
    rootCause: finding?.pending ? `The page was still busy when the time ran out: ${text}` : text,
    evidence: failure.signals.map(({ text }) => ({ kind: 'signal', summary: text })),
    advice: failure.edited
      ? 'The test has uncommitted changes, and no change of the app explains this. Check the test.'
      : "Nothing in the app's history explains this. If the app changed earlier, name a commit from before that with --since.",
  };
}

function caseOf(result: Result, { background = UNKNOWN, noise, describe }: Context): Case {
  const symptom = symptomOf(result, describe);
  const signals = GRAVEST_FIRST.flatMap((kind) =>
    result.signals.filter((signal) => signal.kind === kind && !noise.has(signal.text)),
  );
  const ranked = rank(background.suspects, { symptom, signals, title: result.test.title });
  // An attribute or a style is enough to put an element out of use.
  const disables = ({ hunk }: Ranked): boolean =>
    symptom.kind === 'blocked' &&
    /disabled|hidden|readonly|inert|none|z-?index/i.test(hunk.after.replace(hunk.before, ''));
  const suspects = ranked.filter((entry) => entry.hunk.logic || entry.direct || disables(entry));
  const isTelling = (entry: Ranked): boolean =>
    entry.hunk.age === 'recent'
      ? entry.related || !background.edited
      : entry.hunk.age === 'earlier' &&
        !background.edited &&
        (entry.related || disables(entry) || (entry.hunk.logic && !!symptom.values));
  return { ...background, symptom, signals, ranked, suspects, telling: suspects.filter(isTelling) };
}
