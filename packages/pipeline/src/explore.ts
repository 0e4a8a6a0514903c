import { plural, type Result } from '@stably/contracts';
import { diagnose } from '@stably/healers';
import { hasRemedyForFailure, needsRepair } from '@stably/triage';
import type { Proposals } from './proposals';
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
  const probe = async (choice: Choice): Promise<Result[]> =>
    Promise.all(
      (await session.run('probe', choice, proposals.edits)).map((result) => withDiagnosis(session, result)),
    );

  let results = await probe(choice);
  const first = byId(results);
  const latest = new Map(first);
  for (let round = 1; ; round++) {
    const stopped = results
      .filter(needsRepair)
      .filter((result) => proposals.add(result) && result.status === 'failed' && hasRemedyForFailure(result));
    if (stopped.length === 0 || round === MOST_ROUNDS) return { first, latest };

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

async function withDiagnosis(session: Session, result: Result): Promise<Result> {
  if (!needsRepair(result)) return result;
  return { ...result, findings: [...result.findings, ...(await diagnose(result, session.healing))] };
}
