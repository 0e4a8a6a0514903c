import { plural, type Edit, type Result } from '@stably/contracts';
import { hasStepsRunning, leavesStepsRunning } from '@stably/healers';
import { hasRemedyForFailure, isUnexplained, needsRepair, noiseOf } from '@stably/triage';
import { importsOf } from '@stably/workspace';
import { backgroundOf } from './background';
import { isRace, withDiagnosis, withoutWrongGuesses } from './guesses';
import type { Proposals } from './proposals';
import { recall, wantingFingerprints } from './recall';
import { adoptHeal } from './recorded-heals';
import { resume } from './resume';
import type { Choice, Session } from './session';

const MOST_ROUNDS = 8;

export interface Exploration {
  /** The first run: what the tests do as they stand. */
  first: Map<string, Result>;
  /** Each test with the findings of all rounds, and the outcome of its last. */
  latest: Map<string, Result>;
}

export function byId(results: Result[]): Map<string, Result> {
  return new Map(results.map((result) => [result.test.id, result]));
}

/**
 * Probes the tests and gathers proposals. One pass finds every break that the probe can step over; a test that
 * stopped at one that it cannot is probed again with the edits so far.
 */
export async function explore(session: Session, choice: Choice, proposals: Proposals): Promise<Exploration> {
  let noise: Set<string> | undefined;
  const probe = async (choice: Choice): Promise<Result[]> => {
    const { recorded } = session.context;
    const results = await (recorded && choice === 'selected'
      ? resume(session, recorded)
      : session.run('probe', choice, proposals.edits));
    if (!noise) await recheckUnawaited(session, results, proposals.edits);
    const known = (noise ??= noiseOf(results));
    return Promise.all(results.map((result) => withDiagnosis(session, result, proposals, known)));
  };

  let results = await probe(choice);
  const first = byId(results);
  const latest = new Map(first);
  let recalled = false;
  for (let round = 1; ; round++) {
    let lost = recalled ? [] : await wantingFingerprints(session, results);
    if (lost.length > 0) {
      recalled = true;
      const tests = withCompanions(lost, latest).map(({ test }) => test);
      if (!(await session.paused(() => recall(session, tests)))) lost = [];
    }
    // What the old app taught comes before any guess at a race.
    for (const result of lost) result.findings = result.findings.filter((finding) => !isRace(finding));
    for (const result of results) if (!lost.includes(result)) await adoptHeal(session, result);
    const stopped = results
      .filter((result) => needsRepair(result) || result.status === 'flaky')
      .filter((result) => proposals.add(result) && result.status !== 'passed' && hasRemedyForFailure(result))
      .concat(lost);
    if (stopped.length === 0 || round === MOST_ROUNDS) break;

    const tests = withCompanions(
      [...stopped, ...[...latest.values()].filter(({ status }) => status === 'blocked')],
      latest,
    );
    session.context.emit({
      type: 'activity',
      message: `Probing ${plural(tests.length, 'test')} again with the edits so far`,
    });
    const again = new Set(tests.map(({ test }) => test.id));
    results = (await probe({ tests: tests.map(({ test }) => test) })).filter(({ test }) =>
      again.has(test.id),
    );
    for (const result of results) {
      const earlier =
        latest
          .get(result.test.id)
          ?.findings.filter((finding) => proposals.of(finding)?.tests.has(result.test.id)) ?? [];
      const findings = [...earlier.map((finding) => ({ ...finding, followed: true })), ...result.findings];
      latest.set(result.test.id, { ...result, findings });
    }
  }

  const probedOnce = [...first.values()].filter((result) => latest.get(result.test.id) === result);
  for (const [id, result] of latest)
    latest.set(id, withoutWrongGuesses(result, first.get(id) ?? result, proposals));
  const failedOnce = probedOnce.flatMap(
    ({ test, status }) => (status === 'failed' && latest.get(test.id)) || [],
  );
  await retryUnexplained(session, failedOnce, { first, latest }, proposals.edits);
  return { first, latest };
}

/** Adds the tests that serial tests rely on. */
export function withCompanions(chosen: Result[], all: Map<string, Result>): Result[] {
  const keyOf = ({ test }: Result): string => `${test.project} ${test.file}`;
  const serial = new Set(chosen.filter((result) => result.serial).map(keyOf));
  return [
    ...byId([
      ...chosen,
      ...[...all.values()].filter((result) => result.serial && serial.has(keyOf(result))),
    ]).values(),
  ];
}

/** The probe changes when an unawaited step ends, which decides its test. Only a clean run can say that it passes. */
async function recheckUnawaited(session: Session, results: Result[], edits: Edit[]): Promise<void> {
  const used = importsOf(
    session.context.sources,
    results.map(({ test }) => test.file),
  );
  if (!hasStepsRunning([...used], session.healing.tracer)) return;
  const doubtful = results.filter(
    (result) =>
      result.status === 'passed' &&
      !needsRepair(result) &&
      leavesStepsRunning(result.test, session.healing.tracer),
  );
  if (doubtful.length === 0) return;
  const tests = withCompanions(doubtful, byId(results)).map(({ test }) => test);
  const clean = byId(await session.run('clean', { tests }, edits));
  for (const result of doubtful) {
    const { status, errors } = clean.get(result.test.id) ?? result;
    Object.assign(result, { status, errors });
  }
}

/** A failure that nothing explains gets a second run. If it passes then, it is unstable and no bug. */
async function retryUnexplained(
  session: Session,
  failedOnce: Result[],
  { latest }: Exploration,
  edits: Edit[],
): Promise<void> {
  const noise = noiseOf([...latest.values()]);
  const doubtful: Result[] = [];
  for (const result of failedOnce)
    if (isUnexplained(result, await backgroundOf(session, result), noise)) doubtful.push(result);
  if (doubtful.length === 0) return;
  session.context.emit({
    type: 'activity',
    message: `Running ${plural(doubtful.length, 'test')} again to see if the failure stays`,
  });
  const tests = withCompanions(doubtful, latest).map(({ test }) => test);
  const again = byId(await session.run('clean', { tests }, edits));
  for (const result of doubtful) {
    const { status } = again.get(result.test.id) ?? result;
    if (status === 'passed' || status === 'flaky') latest.set(result.test.id, { ...result, status: 'flaky' });
  }
}
