import { plural, type Edit, type Evidence, type Result, type Test } from '@stably/contracts';
import { diagnose, propose } from '@stably/healers';
import { collide } from '@stably/syntax';
import { byId, withCompanions, type Exploration } from './explore';
import { isRace } from './guesses';
import { editsOf, type Proposal, type Proposals } from './proposals';
import type { Session } from './session';

const REPEATS = 3;

/**
 * Shows, with the app slowed down, that each test with a race repair always passes and that it failed without.
 * Adds that proof to the test's `verified` result, or answers with the proposals that lack it.
 */
export async function proveRaces(
  session: Session,
  proposals: Proposals,
  { first, latest }: Exploration,
  verified: Map<string, Result>,
): Promise<Map<Proposal, string>> {
  const races = proposals.live.filter(({ finding }) => isRace(finding));
  const racesOf = ({ test }: Result): Proposal[] => races.filter(({ tests }) => tests.has(test.id));
  const repaired = [...verified.values()].filter(
    (result) => result.status === 'passed' && racesOf(result).length > 0,
  );
  const setBacks = new Map<Proposal, string>();
  if (repaired.length === 0) return setBacks;
  const run = async (chosen: Result[], edits: Edit[]): Promise<Map<string, Result>> =>
    byId(
      await session.run('delayed', { tests: withCompanions(chosen, latest).map(({ test }) => test) }, edits),
    );

  session.context.emit({
    type: 'activity',
    message: `Repeating ${plural(repaired.length, 'test')} ${REPEATS} times under injected delay`,
  });
  for (let repeat = 0; repeat < REPEATS; repeat++) {
    const slowed = await run(repaired, proposals.edits);
    for (const result of repaired) {
      const now = slowed.get(result.test.id);
      const blamed = racesOf(result).at(-1);
      if (now?.status === 'passed' || !blamed || setBacks.has(blamed)) continue;
      const more = now ? await furtherWait(session, now, proposals.edits) : undefined;
      if (more) blamed.ways.splice(1, 0, [...editsOf([blamed]), ...more]);
      const reason = now?.errors[0]?.message.split('\n')[0] ?? 'it did not run';
      setBacks.set(blamed, `"${result.test.title}" still fails under injected delay: ${reason}`);
    }
    if (setBacks.size > 0) return setBacks;
  }

  // A race that the probe stepped over had already failed its step.
  const failedHere = ({ id }: Test): boolean => {
    const { errors = [], findings = [] } = first.get(id) ?? {};
    return errors.length > 0 || findings.some((finding) => finding.followed && isRace(finding));
  };
  let unseen = repaired.filter(({ test }) => !failedHere(test));
  const others = proposals.edits.filter((edit) => !editsOf(races).includes(edit));
  for (let repeat = 0; repeat < REPEATS && unseen.length > 0; repeat++) {
    const old = await run(unseen, others);
    unseen = unseen.filter(({ test }) => old.get(test.id)?.status !== 'failed');
  }
  for (const race of races) {
    const own = repaired.filter((result) => !unseen.includes(result) && racesOf(result).includes(race));
    if (own.length === 0) setBacks.set(race, 'The test passes under injected delay without the edit too.');
    for (const { test, findings } of own) {
      const failed = failedHere(test) ? 'in this run' : 'under injected delay';
      const summary = `The old test failed ${failed}. The new one passed ${REPEATS} of ${REPEATS} repeats under injected delay`;
      const proof: Evidence = { kind: 'timing', summary };
      findings.push({ ...race.finding, evidence: [proof] });
    }
  }
  return setBacks;
}

/** The delay may bring out a race further on, which the test has so far always won. */
async function furtherWait(session: Session, result: Result, edits: Edit[]): Promise<Edit[] | undefined> {
  const context = { ...session.healing, edits };
  const isNew = (edit: Edit): boolean =>
    edits.every((other) => !collide(edit, other) && (other.file !== edit.file || other.start !== edit.start));
  return (await diagnose(result, context))
    .filter(isRace)
    .flatMap((finding) => propose(finding, context))
    .find((way) => way.every(isNew));
}
