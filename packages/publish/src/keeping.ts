import type { ReportedIssue } from '@stably/contracts';
import { refusalToWrite } from '@stably/workspace';
import { keyOf, REJECTED, rejectionsIn, type Candidate } from './candidates';
import type { Checkout } from './checkout';
import type { OwnCommit } from './commits';
import { Draft } from './draft';
import { isForHead, type Job } from './jobs';
import { select, type Selection } from './selection';
import { snapshotOf } from './snapshot';

/** What the newest job that ran the project's tests on HEAD alone found of an issue. Undefined where none ran. */
function findingOn(jobs: Job[], { project, issue }: Candidate): ReportedIssue['status'] | 'gone' | undefined {
  for (const { report, delta } of jobs.toReversed()) {
    if (report.project !== project || delta?.size !== 0) continue;
    const found = report.issues.find(({ id }) => id === issue.id);
    if (found && (report.command === 'fix' || found.status === 'skipped')) return found.status;
    // A diagnosis tries no repair, so it has nothing against this one.
    if (found) return undefined;
    if (report.tests.passed + report.tests.repaired > 0) return 'gone';
  }
  return undefined;
}

export function isSkipped(jobs: Job[], head: string, { project, issue }: Candidate): boolean {
  const newest = jobs.findLast(
    (job) => job.report.project === project && job.report.command === 'fix' && isForHead(job, head),
  );
  return !!newest?.report.issues.some(({ id, status }) => id === issue.id && status === 'skipped');
}

/**
 * Adds the repairs that are on the branch already to the new ones. They stay unless this run knows better: it may
 * have skipped their issues, or not have run their projects at all.
 */
export async function withKept(
  checkout: Checkout,
  jobs: Job[],
  fresh: Candidate[],
  alone: Selection,
  tip: OwnCommit,
  onlySkipped: boolean,
): Promise<Selection> {
  const { root, head } = checkout;
  const { snapshot } = alone.draft;
  const moved = tip.parent !== snapshot.commit;
  const older = new Draft(moved ? await snapshotOf(checkout, tip.parent) : snapshot);
  for (const { repair } of tip.repairs) older.add(repair);

  const isRejected = rejectionsIn(root, [...tip.repairs, ...fresh]);
  const refusalOf = (one: Candidate): string | undefined => {
    if (isRejected(one)) return REJECTED;
    const found = isSkipped(jobs, head, one) ? 'skipped' : findingOn(jobs, one);
    // On the same commit, an issue is gone only because the job ran fewer tests.
    if (found === 'gone' && moved) return 'Its tests no longer need it.';
    if (found === 'unfixed' || found === 'flagged') return `Its issue is now ${found}.`;
    const files = one.repair.edits.map(({ file }) => file);
    const scope = one.repair.category === 'actual_bug' ? 'appAllowlist' : 'testFiles';
    const allowed = { testFiles: [], appAllowlist: [], [scope]: files };
    return files.map((file) => refusalToWrite(root, file, one.repair.category, allowed)).find(Boolean);
  };
  const isOutdone = (one: Candidate): boolean =>
    alone.chosen.some((other) => keyOf(other) === keyOf(one) && (moved || other.job >= one.job));
  const kept = tip.repairs
    .filter((one) => !isOutdone(one) && (!onlySkipped || isSkipped(jobs, head, one)))
    .map((one) => ({ ...one, kept: true, refusal: refusalOf(one) }));
  const isBehind = (one: Candidate): boolean =>
    !moved && kept.some((other) => keyOf(other) === keyOf(one) && other.job > one.job);
  return select(snapshot, [...fresh.filter((one) => !isBehind(one)), ...kept], older);
}
