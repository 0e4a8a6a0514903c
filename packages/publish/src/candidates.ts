import { groupBy, memoize, type Repair, type ReportedIssue } from '@stably/contracts';
import type { HeldBack, ShownRepair } from '@stably/report';
import { digest, isResultOf, readHistory, refusalToWrite } from '@stably/workspace';
import type { Checkout } from './checkout';
import { isForHead, type Job } from './jobs';
import { withLf } from './shifting';
import type { Snapshot } from './snapshot';

export const REJECTED = 'A person rejected it.';

/** A verified repair that may be published. */
export interface Candidate extends ShownRepair {
  job: string;
  repair: Repair;
  /** The signatures of the repairs that it was verified with and cannot do without. */
  needs: string[];
  /** How its basis differs from HEAD. Other repairs have to account for all of that. */
  delta?: Job['delta'];
  /** It comes from the branch, not from a job. */
  kept?: boolean;
  refusal?: string;
}

export function keyOf({ project, issue }: ShownRepair): string {
  return JSON.stringify([project, issue.id]);
}

/** Names a repair by what it does, wherever in its files that is. */
export function signatureOf({ issue, edits }: Repair): string {
  return digest(JSON.stringify([issue, edits.map(({ file, text }) => [file, withLf(text)])]));
}

export function heldBack({ project, issue }: ShownRepair, reason: string): HeldBack {
  return { project, issue: issue.id, rootCause: issue.rootCause, reason };
}

/** Tells the candidates that a person turned down, and those of other projects that make the very same edits. */
export function rejectionsIn(root: string, candidates: Candidate[]): (candidate: Candidate) => boolean {
  const historyOf = memoize((project: string) => readHistory(root, project));
  const editsOf = ({ repair }: Candidate): string => JSON.stringify(repair.edits);
  const rejected = candidates.filter(({ project, issue }) => historyOf(project).get(issue.id)?.rejected);
  return (candidate) => rejected.some((one) => editsOf(one) === editsOf(candidate));
}

/** A test passes only with all of its repairs, and a patched app is what every other repair ran against. */
function needsOf({ report, repairs, scope }: Job, own: ReportedIssue): string[] {
  const tests = new Set(own.tests.map(({ id }) => id));
  return report.issues
    .filter(({ status, suggestion }) => status === 'fixed' || (status === 'unfixed' && suggestion))
    .filter(
      (other) =>
        other !== own &&
        (other.tests.some(({ id }) => tests.has(id)) ||
          (other.category === 'actual_bug' && scope.appAllowlist.length > 0)),
    )
    .map(({ id }) => {
      // One that could not be written is gone from the plan, and nothing can stand in for it.
      const repair = repairs.find(({ issue }) => issue === id);
      return repair ? signatureOf(repair) : id;
    });
}

function isCommitted(repair: Repair, all: Repair[], own: Repair[], snapshot: Snapshot): boolean {
  return [...groupBy(repair.edits, ({ file }) => file).keys()].every((file) => {
    const text = snapshot.read(file) ?? '';
    const hash = repair.hashes[file] ?? '';
    return [[repair], own, all].some((made) => {
      const edits = made
        .filter(({ hashes }) => hashes[file] === hash)
        .flatMap((one) => one.edits.map((edit, at) => ({ ...edit, replaced: one.replaced?.[at] })))
        .filter((edit) => edit.file === file);
      return [text, text.replace(/\r?\n/g, '\r\n')].some((form) => isResultOf(form, edits, hash));
    });
  });
}

/** Whether the files have every line that the repair adds, whatever else has happened to them since. */
function showsIn(snapshot: Snapshot, { edits }: Repair, diff: string): boolean {
  const lines = new Set(edits.flatMap(({ file }) => withLf(snapshot.read(file) ?? '').split('\n')));
  const added = withLf(diff).match(/(?<=^\+)(?!\+\+ b\/).*/gm);
  return !!added?.every((line) => lines.has(line));
}

function refusalOf(root: string, job: Job, { edits, category }: Repair): string | undefined {
  if (!job.delta)
    return 'It was verified at a commit that is long past, or that this clone lacks. Run fix again.';
  if (
    edits.length === 0 ||
    !edits.every(({ start, end }) => Number.isInteger(start) && Number.isInteger(end))
  )
    return 'Its record is damaged. Run fix again.';
  return edits.map(({ file }) => refusalToWrite(root, file, category, job.scope)).find(Boolean);
}

/** The repairs that no later job has replaced and that HEAD does not have yet, oldest first. */
export function candidatesOf(checkout: Checkout, jobs: Job[], snapshot: Snapshot): Candidate[] {
  const { root, head, redactor } = checkout;
  const fixes = jobs.filter(({ report }) => report.command === 'fix' && report.repairs !== 'dry-run');
  const laterThan = (job: Job): Job[] =>
    fixes.filter(({ id, report }) => id > job.id && report.project === job.report.project);
  const basisOf = ({ delta }: Job): string | undefined => delta && JSON.stringify([...delta]);
  // Of another commit's work, only a project's last is worth an explanation.
  const isOnTopOf = (later: Job, job: Job): boolean => later.basis?.tree.commit === job.basis?.tree.commit;
  const current = fixes.filter(
    (job) => isForHead(job, head) || laterThan(job).every((later) => isOnTopOf(later, job)),
  );
  const all = current.flatMap(({ repairs }) => repairs);

  const candidates = current.flatMap((job) => {
    const settled = laterThan(job)
      .filter((later) => basisOf(later) === basisOf(job))
      .flatMap(({ report }) => report.issues.flatMap(({ id, status }) => (status === 'skipped' ? [] : id)));
    return job.repairs.flatMap((repair): Candidate[] => {
      const issue = job.report.issues.find(({ id, status }) => id === repair.issue && status === 'fixed');
      if (!issue || settled.includes(issue.id)) return [];
      const refusal = refusalOf(root, job, repair);
      if (repair.edits.length > 0 && isCommitted(repair, all, job.repairs, snapshot)) return [];
      if (!isForHead(job, head) && showsIn(snapshot, repair, issue.diff)) return [];
      return [
        {
          ...{ project: job.report.project, job: job.id, repair, delta: job.delta, refusal },
          issue: redactor.record({ ...issue, category: repair.category }),
          verifiedAt: head,
          needs: needsOf(job, issue),
        },
      ];
    });
  });

  const isRejected = rejectionsIn(root, candidates);
  return candidates.map((one) => (isRejected(one) ? { ...one, refusal: REJECTED } : one));
}
