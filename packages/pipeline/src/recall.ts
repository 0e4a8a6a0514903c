import { plural, StablyError, type Result, type Test } from '@stably/contracts';
import { sightingKey } from '@stably/matcher';
import { isRestructured } from './answer';
import type { Session } from './session';
import { withTrial } from './trial';

const STATES_TRIED = 2;

/** The tests that stopped at a locator which nothing explains and no green run has seen, after a change of markup. */
export async function wantingFingerprints(session: Session, results: Result[]): Promise<Result[]> {
  const wanting = results.filter(({ status, findings }) => {
    const open = findings.filter(({ followed, remedy }) => !followed && !remedy);
    const last =
      open.findLast(({ kind }) => kind !== 'absent') ??
      open.findLast(({ action }) => /^(count|all)/.test(action));
    const lost = last && ['dead', 'ambiguous', 'absent'].includes(last.kind) && last.steps.length > 0;
    return (
      status === 'failed' &&
      lost &&
      last.against.length === 0 &&
      session.memory.of(sightingKey(last.steps)).length === 0
    );
  });
  return wanting.length > 0 && session.servers.owned && isRestructured(await session.history.lately())
    ? wanting
    : [];
}

/**
 * Runs tests against the app as it was before its latest changes, in a scratch copy, to learn what their locators
 * meant. The session's servers must be down. Answers whether anything was learnt.
 */
export async function recall(session: Session, tests: Test[]): Promise<boolean> {
  const { emit } = session.context;
  const tried = new Set<string>();
  for (const commit of await session.history.earlierStates()) {
    const files = await session.history.appAt(commit);
    const state = JSON.stringify([...files]);
    if (files.size === 0 || tried.has(state) || tried.add(state).size > STATES_TRIED) continue;
    emit({
      type: 'activity',
      message: `Running ${plural(tests.length, 'test')} against the app of ${commit.slice(0, 7)}, to see what they used`,
    });
    try {
      const learnt = await withTrial(session, files, async (trial) => {
        await trial.run('probe', { tests });
        return [...trial.memory.locators];
      });
      session.memory.add(learnt);
      if (learnt.length > 0) return true;
    } catch (error) {
      if (!(error instanceof StablyError)) throw error;
      emit({ type: 'activity', message: `That app could not be run. ${error.title}` });
    }
  }
  return false;
}
