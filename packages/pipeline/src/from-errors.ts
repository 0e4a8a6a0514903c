import {
  collapse,
  memoize,
  StablyError,
  type AppChanges,
  type Finding,
  type Result,
  type Step,
} from '@stably/contracts';
import { evidenceOf, mentions, removalEvidence, renamedLocators, rewordings } from '@stably/matcher';
import { parseChain } from '@stably/playwright';

const LOCATOR = /(?:^Locator: +|waiting for )((?:getBy|locator|frameLocator).+\))(?: to be \w+)?$/m;
const EXPECTED = /^Expected(?: string| substring)?: +(".*")$/m;
const RECEIVED = /^Received(?: string)?: +(".*")$/m;
const FOUND = /locator resolved to|strict mode violation/;

type Reading = Pick<Finding, 'kind' | 'steps' | 'expected' | 'received' | 'remedy' | 'evidence' | 'against'>;

/** Gives recorded failures the findings that their errors and the app's diff support, with no page to look at. */
export function withFindingsFromErrors(results: Result[], changes: AppChanges): Result[] {
  const read = memoize((facts: string) => readingOf(JSON.parse(facts), changes));
  return results.map((result) => {
    const error = result.errors.find(({ message }) => LOCATOR.test(message));
    if (!error || result.status !== 'failed') return result;
    const { message, stack } = error;
    const facts = [LOCATOR, EXPECTED, RECEIVED].map((pattern) => pattern.exec(message)?.[1] ?? '');
    const reading = facts[2] || !FOUND.test(message) ? read(JSON.stringify(facts)) : undefined;
    return reading
      ? { ...result, findings: [{ ...reading, stack, action: '', url: '', followed: false }] }
      : result;
  });
}

function readingOf([locator = '', expected, received]: string[], changes: AppChanges): Reading | undefined {
  let steps: Step[];
  try {
    steps = parseChain(locator);
  } catch (error) {
    if (error instanceof StablyError) return undefined;
    throw error;
  }
  if (!received) {
    const against = changes.removed.filter((element) => mentions(steps, element)).map(removalEvidence);
    return judged({ kind: 'dead', steps, evidence: [], against }, renamedLocators(steps, changes.renames)[0]);
  }
  if (!expected) return undefined;
  const [before, shown] = [expected, received].map((text) =>
    collapse(text.slice(1, -1).replace(/\\(.)/g, '$1')),
  ) as [string, string];
  const reworded = rewordings(before, changes.renames).find(
    ({ text }) => typeof text === 'string' && shown.includes(text),
  );
  return judged(
    { kind: 'mismatch', steps, expected: [before], received: shown, evidence: [], against: [] },
    reworded && { renames: reworded.renames, wording: true },
  );
}

function judged(reading: Reading, cause?: { renames: AppChanges['renames']; wording: boolean }): Reading {
  if (!cause) return reading;
  const against = cause.renames.flatMap((rename) => {
    const evidence = evidenceOf(rename);
    return rename.refusal ? { ...evidence, summary: `${evidence.summary}, but ${rename.refusal}` } : [];
  });
  if (against.length > 0) return { ...reading, against };
  const remedy = { kind: 'substitute' as const, substitutions: [], wording: cause.wording };
  return { ...reading, remedy, evidence: cause.renames.map(evidenceOf), against: [] };
}
