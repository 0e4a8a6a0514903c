import { groupBy, memoize, reportSchema, StablyError, type Plan, type Report } from '@stably/contracts';
import { reportFiles } from '@stably/report';
import {
  amendHistory,
  differences,
  jobIds,
  readJob,
  readJobFile,
  readStored,
  writeJob,
  writeStored,
} from '@stably/workspace';
import type { Checkout } from './checkout';

/** Comparing costs time, and work that is older than this many commits is of no use. */
const COMMITS_COMPARED = 20;
const OBJECT_ID = /^[0-9a-f]{40,64}$/;

export interface Job extends Plan {
  id: string;
  /** The files in which its basis differs from HEAD, with their blob ids there. Undefined where that is unknown. */
  delta?: Map<string, string>;
}

/** A record may come from a less trusted machine, and its names end up in paths and in git's arguments. */
function checked(id: string, plan: Plan): Job {
  const { report, basis } = plan;
  if (report.project.split(/[/\\]/).includes('..') || (basis && !OBJECT_ID.test(basis.tree.commit))) {
    throw new StablyError(
      `.stably/jobs/${id}/plan.json is not a record that stably wrote.`,
      'Its project is not a name, or its commit is not an id.',
      'Delete the folder, and run fix again.',
    );
  }
  return { ...plan, id };
}

/** The finished jobs, oldest first. */
export async function loadJobs({ root, repository, head }: Checkout): Promise<Job[]> {
  const jobs = jobIds(root).flatMap((id) => {
    const plan = readJob(root, id);
    return plan ? checked(id, plan) : [];
  });
  const commits = new Set(jobs.toReversed().map(({ basis }) => basis?.tree.commit));
  const recent = [head, ...[...commits].slice(0, COMMITS_COMPARED)];
  const deltaOf = memoize(async (json: string) => {
    const { tree, unrelated } = JSON.parse(json) as NonNullable<Plan['basis']>;
    const files = (await differences(repository, tree, { commit: head, uncommitted: {} }, unrelated))?.sort();
    const blobs = repository.blobsAt(tree.commit, files ?? []);
    return files && new Map(files.map((file, at) => [file, tree.uncommitted[file] ?? blobs[at] ?? '']));
  });
  for (const job of jobs) {
    if (job.basis && recent.includes(job.basis.tree.commit))
      job.delta = await deltaOf(JSON.stringify(job.basis));
  }
  return jobs;
}

export function isForHead({ basis, delta }: Job, head: string): boolean {
  return basis?.tree.commit === head || delta?.size === 0;
}

/** Each project's newest report on this commit. A job that could not start has no basis, so it goes by its time. */
export async function newestReports({ git, head }: Checkout, jobs: Job[]): Promise<Report[]> {
  const committedAt = parseInt(await git.line(['rev-list', '--timestamp', '-n1', head])) * 1000;
  const current = jobs.filter((job) =>
    job.basis ? isForHead(job, head) : Date.parse(job.report.startedAt) >= committedAt,
  );
  const byProject = groupBy(current.toReversed(), ({ report }) => report.project);
  return [...byProject.values()].map(([{ report }]) => report).reverse();
}

/** Notes where the repairs of these issues are, in the history, and in the jobs and reports that fixed or skipped them. */
export function recordPullRequest(
  { root, head }: Checkout,
  jobs: Job[],
  published: { project: string; issue: string }[],
  pullRequest: string,
): void {
  for (const [project, own] of groupBy(published, (item) => item.project)) {
    const ids = own.map(({ issue }) => issue);
    amendHistory(root, project, ids, { pullRequest });
    for (const job of jobs.filter((one) => one.report.project === project && isForHead(one, head))) {
      const plan = readJob(root, job.id);
      const issues = plan?.report.issues.filter(
        ({ id, status }) => ids.includes(id) && (status === 'fixed' || status === 'skipped'),
      );
      if (!plan || !issues?.length) continue;
      for (const issue of issues) issue.pullRequest = pullRequest;
      const report = { ...plan.report, job: job.id };
      writeJob(root, { ...plan, report });
      if (readStored(root, `projects/${project}/report.json`, reportSchema)?.job !== job.id) continue;
      for (const [path, content] of reportFiles(report, (file) => readJobFile(root, file)))
        writeStored(root, path, content);
    }
  }
}
