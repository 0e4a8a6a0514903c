import { locatorHealsOf, type Finding, type Result } from '@stably/contracts';
import { sightingKey } from '@stably/matcher';
import { triage } from '@stably/triage';
import { backgroundOf } from './background';
import { matcherOf } from './resume';
import type { Session } from './session';

/**
 * Gives the dead locator at which a test stopped the remedy that auto-heal took for it on these very files, where
 * the usual evidence has none and holds nothing against the app.
 */
export async function adoptHeal(session: Session, result: Result): Promise<void> {
  const { recorded } = session.context;
  const stuck = result.findings.findLast(({ kind, followed }) => kind !== 'absent' && !followed);
  if (!recorded?.current || result.status !== 'failed' || stuck?.kind !== 'dead' || stuck.remedy) return;
  const taken = locatorHealsOf(matcherOf(recorded.results)(result.test) ?? {})
    .flatMap(({ finding }) => finding ?? [])
    .find(({ steps }) => sightingKey(steps) === sightingKey(stuck.steps));
  if (!taken) return;

  const backgrounds = new Map([[result.test.id, await backgroundOf(session, result)]]);
  const issues = triage({ results: [result], backgrounds, describe: () => '' });
  const note = (summary: string): Finding['evidence'][number] => ({ kind: 'page', summary });
  if (stuck.against.length > 0 || stuck.pending || issues.some(({ category }) => category === 'actual_bug')) {
    stuck.evidence.push(
      note(`Auto-heal hid this failure in run ${recorded.id}: ${taken.evidence[0]?.summary}`),
    );
    return;
  }
  stuck.remedy = taken.remedy;
  stuck.evidence = [...taken.evidence, note(`Auto-heal went on with it in run ${recorded.id}`)];
}
