import { plural, unique, type Edit, type Result, type Test } from '@stably/contracts';
import { needsRepair } from '@stably/triage';
import { byId, withCompanions, type Exploration } from './explore';
import { isRace, withDiagnosis } from './guesses';
import type { Proposal, Proposals } from './proposals';
import type { Session } from './session';
import { proveRaces } from './under-delay';

const MOST_RUNS = 8;

/**
 * Re-runs, with no probe, the tests that the proposals should repair and every test that uses the edited code.
 * Proposals that prove nothing or break something are set back, until one run vouches for all that remain.
 * Answers with that run, whose findings hold the proof of each repaired race.
 */
export async function verify(
  session: Session,
  proposals: Proposals,
  exploration: Exploration,
): Promise<Map<string, Result>> {
  const { first, latest } = exploration;
  const before = new Map(first);
  const hopeful = new Set([...latest.values()].filter(isGreen).map(({ test }) => test.id));
  const stillRed = 'The tests that need this edit fail for another reason too, so it cannot be verified.';
  for (let runs = 0; ; runs++) {
    for (const proposal of proposals.live) {
      if (![...proposal.tests].some((id) => hopeful.has(id)))
        Object.assign(proposal, { rejection: stillRed, waiting: true });
      else if (runs === MOST_RUNS) proposal.rejection = 'No set of these edits passed a clean re-run.';
    }
    const { live, edits } = proposals;
    session.context.emit({ type: 'files', files: unique(edits.map(({ file }) => file)) });
    if (live.length === 0) return new Map();

    const touches = (proposal: Proposal, test: Test): boolean =>
      proposal.tests.has(test.id) || (proposal.ways[0] ?? []).some((edit) => mayAffect(session, edit, test));
    const chosen = [...latest.values()].filter(
      ({ test, status }) =>
        (hopeful.has(test.id) || status === 'blocked') && live.some((proposal) => touches(proposal, test)),
    );
    const tests = withCompanions(chosen, latest).map(({ test }) => test);
    const files = unseenUsers(session, edits, latest);
    session.context.emit({
      type: 'phase',
      phase: 'validation',
      message: `Re-running ${plural(tests.length, 'test')}${files.length > 0 ? ` and ${plural(files.length, 'file')}` : ''} with ${plural(edits.length, 'edit')}`,
    });
    const needs = live.map((proposal) => ({
      key: proposal.finding.evidence[0]?.summary ?? '',
      tests: [...proposal.tests].filter((id) => hopeful.has(id)),
    }));
    const after = byId(await session.run('clean', { tests, files }, edits, needs));
    const { loaded } = session;

    if (runs < MOST_RUNS - 2 && (await guessRaces(session, proposals, exploration, after))) continue;

    const strangers = [...after.values()].filter((result) => !isGreen(result) && !before.has(result.test.id));
    if (strangers.length > 0) {
      const plain = await session.run('clean', {
        tests: withCompanions(strangers, after).map(({ test }) => test),
      });
      for (const result of plain) if (!before.has(result.test.id)) before.set(result.test.id, result);
    }
    const broken = [...before.values()].filter((was) => {
      const now = after.get(was.test.id);
      return isGreen(was) && !needsRepair(was) && (now ? !isGreen(now) : tests.includes(was.test));
    });

    const setBacks = new Map<Proposal, string>();
    for (const { test } of broken) {
      const suspects = live.filter((proposal) => touches(proposal, test));
      const message =
        after
          .get(test.id)
          ?.errors.map((error) => error.message)
          .join() ?? '';
      const named = suspects.filter((proposal) =>
        proposal.ways[0]?.some((edit) => message.includes(edit.text)),
      );
      for (const proposal of named.length > 0 ? named : suspects)
        setBacks.set(proposal, `The edit breaks "${test.title}", which passes without it.`);
    }
    for (const proposal of setBacks.size > 0 ? [] : live) {
      const unseen = proposal.ways[0]?.find((edit) => !loaded.includes(edit.file));
      const results = [...proposal.tests].flatMap((id) => after.get(id) ?? []);
      if (unseen)
        setBacks.set(
          proposal,
          `Playwright did not load the edited ${unseen.file}, so the re-run proves nothing.`,
        );
      else if (!results.some(({ status }) => status === 'passed')) {
        setBacks.set(
          proposal,
          `The clean re-run failed: ${results[0]?.errors[0]?.message.split('\n')[0] ?? 'the test did not run'}`,
        );
      }
    }
    const unproven = setBacks.size > 0 ? setBacks : await proveRaces(session, proposals, exploration, after);
    if (unproven.size === 0) return after;
    for (const [proposal, reason] of unproven) proposals.setBack(proposal, reason);
  }
}

/** A clean run is quicker than a probed one, so a repaired test may only now lose a race that it always had. */
async function guessRaces(
  session: Session,
  proposals: Proposals,
  { first, latest }: Exploration,
  after: Map<string, Result>,
): Promise<boolean> {
  let guessed = false;
  for (const result of after.values()) {
    const probed = latest.get(result.test.id);
    if (result.status !== 'failed' || !probed || !needsRepair(probed)) continue;
    const findings = (await withDiagnosis(session, result, proposals, new Set())).findings.filter(isRace);
    if (!proposals.add({ ...result, findings })) continue;
    probed.findings.push(...findings);
    const was = first.get(result.test.id);
    if (was) first.set(result.test.id, { ...was, errors: [...was.errors, ...result.errors] });
    guessed = true;
  }
  return guessed;
}

export function isGreen({ status }: Result): boolean {
  return status === 'passed' || status === 'flaky';
}

/** What a set-up test leaves behind, such as who is signed in, reaches every test that waits for it. */
export function mayAffect(session: Session, edit: Edit, test: Test): boolean {
  return [test, ...session.setUpOf(test)].some((own) => isRunBy(session, edit, own));
}

/** An edit inside the body of a test is run by no other. */
function isRunBy(session: Session, edit: Edit, test: Test): boolean {
  if (!session.uses(test.file, [edit.file])) return false;
  const own = session.healing.tracer.testAround(edit);
  return own === undefined || (edit.file === test.file && own.first <= test.line && test.line <= own.last);
}

/** The specs that use shared edits and that the user's selection or the recorded run may have left out. */
function unseenUsers(session: Session, edits: Edit[], seen: Map<string, Result>): string[] {
  const { spec, grep } = session.context.settings;
  if (!spec && !grep && session.leftOut.size === 0) return [];
  const shared = unique(
    edits.filter((edit) => !session.healing.tracer.testAround(edit)).map((edit) => edit.file),
  );
  const whole = new Set(
    grep || /:\d+$/.test(spec ?? '') ? [] : [...seen.values()].map(({ test }) => test.file),
  );
  return session.testFiles.specs.filter(
    (file) => (!whole.has(file) || session.leftOut.has(file)) && session.uses(file, shared),
  );
}
