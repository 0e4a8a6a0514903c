import {
  showText,
  type Category,
  type Evidence,
  type Finding,
  type Hunk,
  type Result,
  type Signal,
} from '@stably/contracts';
import { environmentFault } from './environment';
import { suspects } from './suspects';

export interface Cause {
  /** Equal for failures with one root cause. */
  key: string;
  category: Category;
  rootCause: string;
  evidence: Evidence[];
  finding?: Finding;
  advice?: string;
  undiagnosed?: boolean;
}

interface Context {
  hunks: Hunk[];
  /** Signals that passing tests raise too. */
  noise: Set<string>;
  describe(finding: Finding): string;
}

const GRAVEST_FIRST: Signal['kind'][] = [
  'server-error',
  'page-error',
  'unreachable',
  'broken-text',
  'not-found',
  'error-message',
];
const FIX_THE_APP =
  'The test looks right. Fix the app, or change the test yourself if the new behaviour is meant.';

/** Why a test failed where no remedy is known. */
export function causeOfFailure(result: Result, { hunks, noise, describe }: Context): Cause {
  const finding = result.findings.findLast(({ kind, followed }) => kind !== 'absent' && !followed);
  const error = result.errors.findLast(({ stack }) => stack.length > 0) ?? result.errors[0];
  const values = valuesOf(finding, error?.message ?? '');
  const symptom =
    symptomOf(finding && describe(finding), finding?.kind, values) ??
    error?.message.split('\n')[0] ??
    'The test failed';
  const site = finding?.stack[0] ?? error?.stack[0];
  const seen: Evidence[] = [
    { kind: 'error', summary: symptom, file: site?.file, line: site?.line },
    ...(finding?.evidence ?? []),
  ];
  const cause = (category: Category, rootCause: string, evidence: Evidence[], advice: string): Cause => ({
    ...{ category, rootCause, finding, advice },
    key: `${category} ${rootCause}${finding || values ? '' : ` ${site?.file}:${site?.line}`}`,
    evidence: [...evidence, ...seen],
  });

  const fault = environmentFault(result);
  if (fault) return { ...fault, key: fault.rootCause, category: 'miscellaneous', evidence: seen };
  if (result.status === 'flaky') {
    return cause(
      'unstable',
      `Passed only on a retry: ${symptom}`,
      [],
      'Make the test wait for what this step depends on.',
    );
  }

  const signals = GRAVEST_FIRST.flatMap((kind) =>
    result.signals.filter((signal) => signal.kind === kind && !noise.has(signal.text)),
  );
  const signs = signals.map(({ text }): Evidence => ({ kind: 'signal', summary: text }));
  const blamed = suspects(hunks, { signals, values, finding });
  const [objection] = finding?.against ?? [];
  const [signal] = signals;
  if (objection)
    return cause('actual_bug', objection.summary, [...(finding?.against ?? []), ...signs], FIX_THE_APP);
  if (signal?.kind === 'unreachable' && !blamed.direct) {
    return cause(
      'miscellaneous',
      `A service is not up: ${signal.text}`,
      signs,
      "Start it from the Playwright config's `webServer`.",
    );
  }
  if (signal) return cause('actual_bug', signal.text, [...signs, ...blamed.evidence], FIX_THE_APP);
  if ((values && differInNumbers(values)) || blamed.evidence.length > 0)
    return cause('actual_bug', symptom, blamed.evidence, FIX_THE_APP);
  const advice =
    "Nothing in the app's history explains this. If the app changed earlier, name a commit from before that with --since.";
  return cause('miscellaneous', symptom, [], advice);
}

export interface Values {
  expected: string;
  received: string;
}

function valuesOf(finding: Finding | undefined, message: string): Values | undefined {
  if (finding?.kind === 'dead') return undefined;
  const quoted = (label: string): string | undefined =>
    new RegExp(`^${label}(?: \\w+)?: +(.*)$`, 'm').exec(message)?.[1];
  const expected = finding?.expected?.map(showText).join(', ') ?? quoted('Expected');
  const received =
    finding?.expected && finding.received !== undefined
      ? JSON.stringify(finding.received)
      : quoted('Received');
  return expected !== undefined && received !== undefined ? { expected, received } : undefined;
}

function symptomOf(
  locator: string | undefined,
  kind: Finding['kind'] | undefined,
  values: Values | undefined,
): string | undefined {
  if (kind === 'dead') return `Nothing matches ${locator}`;
  if (!values) return undefined;
  const received =
    values.received.length > 200
      ? `a text of ${values.received.length} characters without it`
      : values.received;
  return `Expected ${values.expected}${locator ? ` of ${locator}` : ''}, received ${received}`;
}

/** The words are the same and the figures are not: a computed value went wrong. */
function differInNumbers({ expected, received }: Values): boolean {
  const words = (text: string): string => text.replace(/^"|"$/g, '').replace(/-?\d[\d.,]*/g, '0');
  return /\d/.test(expected) && expected !== received && words(received).includes(words(expected));
}
