import { StablyError, type Plan, type Repair } from '@stably/contracts';
import {
  applyRepairs,
  createSources,
  forgetCacheKeys,
  jobIds,
  keyOfEdit,
  readHistory,
  readJob,
  repairOf,
  standingsIn,
  writeHistory,
  type Standing,
} from '@stably/workspace';

/** The jobs of one command lie next to each other, and may have edited one file together. */
const JOBS_AROUND = 10;

export type Decision = 'apply' | 'revert' | 'reject';
export type RepairState = 'applied' | 'not-applied' | 'conflict' | 'rejected';

/** Where each of a job's repairs stands in the working tree, by issue. */
export function statesOf(root: string, plan: Plan): Record<string, RepairState> {
  const history = readHistory(root, plan.report.project);
  const stateOf = (repair: Repair): RepairState => {
    const standings = standingsOf(root, plan, repair);
    if (standings?.every(({ made }) => made)) return 'applied';
    if (history.get(repair.issue)?.rejected) return 'rejected';
    return standings ? 'not-applied' : 'conflict';
  };
  return Object.fromEntries(plan.repairs.map((repair) => [repair.issue, stateOf(repair)]));
}

/** A person's word on one repair. A rejection also takes it out of the working tree, and makes `fix` skip its issue. */
export async function decide(root: string, job: string, issue: string, decision: Decision): Promise<void> {
  const plan = jobIds(root).includes(job) ? readJob(root, job) : undefined;
  const repair = plan?.repairs.find((own) => own.issue === issue);
  if (!plan || !repair) {
    throw new StablyError(
      `Job ${job} has no repair of issue ${issue}.`,
      'Only a repair that `fix` verified, and not in a dry run, can be applied, reverted or rejected.',
      'Run `fix` again.',
    );
  }
  if (decision === 'reject') setRejected(root, plan, issue, true);

  const standings = standingsOf(root, plan, repair);
  if (!standings) {
    throw new StablyError(
      `${Object.keys(repair.hashes).join(' or ')} changed after the repair was verified.`,
      `${decision === 'reject' ? 'The rejection is recorded, and no' : 'No'} file was written.`,
      decision === 'apply' ? 'Run `fix` again.' : 'If the edit is there, undo it yourself.',
    );
  }
  const edits = standings.filter(({ made }) => made !== (decision === 'apply')).map(({ toggle }) => toggle);
  const change = repairOf(createSources(root), issue, repair.category, edits);
  const refusal = (await applyRepairs(root, [{ repairs: [change], scope: plan.scope }])).get(change);
  if (refusal) throw new StablyError('No file was written.', refusal, '');
  if (decision === 'apply') setRejected(root, plan, issue, false);
}

function setRejected(root: string, { report, evidence }: Plan, issue: string, rejected: boolean): void {
  const history = readHistory(root, report.project);
  if (!!history.get(issue)?.rejected === rejected) return;
  const past = history.get(issue) ?? { fixedBy: [], unfixedBy: [] };
  writeHistory(
    root,
    report.project,
    history.set(issue, { ...past, evidence: evidence?.[issue] ?? '', rejected }),
  );
  // A cached `fix` would make the repair again.
  forgetCacheKeys(root);
}

function standingsOf(root: string, plan: Plan, repair: Repair): Standing[] | undefined {
  const sources = createSources(root);
  const standings: Standing[] = [];
  for (const [file, hash] of Object.entries(repair.hashes)) {
    const editsOf = (plans: Plan[]): Parameters<typeof standingsIn>[1] =>
      plans
        .flatMap(({ repairs }) => repairs)
        .filter(({ hashes }) => hashes[file] === hash)
        .flatMap(({ edits, replaced }) => edits.map((edit, at) => ({ ...edit, replaced: replaced?.[at] })))
        .filter((edit) => edit.file === file);
    const text = sources.read(file) ?? '';
    const all =
      standingsIn(text, editsOf([plan]), hash) ??
      standingsIn(text, editsOf([plan, ...plansAround(root, plan)]), hash);
    if (!all) return undefined;
    standings.push(...repair.edits.flatMap((edit) => (edit.file === file && all.get(keyOfEdit(edit))) || []));
  }
  return standings;
}

function plansAround(root: string, { report }: Plan): Plan[] {
  const ids = jobIds(root);
  const at = ids.indexOf(report.job ?? '');
  return ids.slice(Math.max(at - JOBS_AROUND, 0), at + JOBS_AROUND).flatMap((id) => readJob(root, id) ?? []);
}
