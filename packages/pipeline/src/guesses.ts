import { categoryOf, type Finding, type Result } from '@stably/contracts';
import { diagnose } from '@stably/healers';
import { hasRemedyForFailure, needsRepair } from '@stably/triage';
import type { Proposals } from './proposals';
import type { Session } from './session';

/** Each guess costs a real bug another run, and a long test may overtake many requests to no harm. */
const MOST_RESPONSE_WAITS = 2;

export function isRace({ remedy }: Finding): boolean {
  return !!remedy && categoryOf(remedy) === 'unstable';
}

/**
 * Adds what the healers find. A race is only a guess, so it is made when nothing else explains the failure, and
 * one at a time. `noise` holds the signals that passing tests raise too.
 */
export async function withDiagnosis(
  session: Session,
  result: Result,
  proposals: Proposals,
  noise: Set<string>,
): Promise<Result> {
  if (!needsRepair(result) && result.status !== 'flaky') return result;
  const found = await diagnose(result, { ...session.healing, edits: proposals.edits });
  const seen = result.findings.filter((finding) => isRace(finding) || !finding.caused);
  // A test that can pass as it stands is edited only to remove a race.
  const findings = needsRepair(result)
    ? [...seen, ...found.filter((finding) => !isRace(finding))]
    : seen.map((finding) => (isRace(finding) ? finding : { ...finding, remedy: undefined }));

  const untried = findings.filter((finding) => !proposals.of(finding)?.tests.has(result.test.id));
  const atFault =
    findings.some(({ against }) => against.length > 0) ||
    result.signals.some(
      ({ kind, text }) => ['server-error', 'page-error', 'unreachable'].includes(kind) && !noise.has(text),
    );
  const waits = proposals.live.filter(({ finding, tests }) => finding.caused && tests.has(result.test.id));
  const affordable = found.filter(({ caused }) => !caused || waits.length < MOST_RESPONSE_WAITS);
  const guess =
    !atFault &&
    !hasRemedyForFailure({ ...result, findings: untried }) &&
    affordable.find((finding) => isRace(finding) && !proposals.of(finding)?.tests.has(result.test.id));
  return { ...result, findings: guess ? [...findings, guess] : findings };
}

/** Takes back the races of a test that waiting did not turn green, so that only its real cause is left. */
export function withoutWrongGuesses(latest: Result, first: Result, proposals: Proposals): Result {
  const guesses = latest.findings.filter(isRace);
  if (latest.status === 'passed' || guesses.length === 0) return latest;
  for (const proposal of guesses.flatMap((guess) => proposals.of(guess) ?? [])) {
    proposal.tests.delete(latest.test.id);
    if (proposal.tests.size === 0) proposal.rejection ??= 'The test fails with the wait too.';
  }
  // The failure after waiting shows the settled page, and so says more, unless it is the wait itself that failed.
  const neverCame = latest.errors.some(({ message }) => message.includes('waitForResponse'));
  const telling = neverCame || first.status === 'flaky' ? first : latest;
  const findings = [
    ...(telling === first ? latest.findings.filter(({ remedy }) => remedy) : []),
    ...telling.findings,
  ];
  return { ...telling, findings: findings.filter((finding) => !isRace(finding)) };
}
