import { groupBy, unique } from '@stably/contracts';
import { listRuns, type RunSummary } from '@stably/runs';
import { diagnosisOf, type Diagnosis } from './diagnosis';
import type { JobSummary } from './jobs';
import type { Task } from './queue';
import type { Services } from './services';

const PAGE_SIZE = 50;

/** A recorded run with its jobs, a run that the dashboard has yet to record, or a job with no run here. */
export interface Row extends Pick<RunSummary, 'id' | 'startedAt' | 'projects' | 'branch' | 'commit'> {
  kind: 'run' | 'job';
  result: 'queued' | 'running' | 'passed' | 'fixed' | 'failed' | 'incomplete' | 'damaged';
  tests: Record<string, number>;
  durationMs?: number;
  diagnosis?: Diagnosis;
  jobs: JobSummary[];
  /** What keeps the row from being whole. */
  notes: string[];
}

export interface Table {
  rows: Row[];
  /** With and without the filter. */
  matching: number;
  total: number;
  page: number;
  pages: number;
  projects: string[];
}

function resultOf({ damaged, counts, errors, missingShards }: RunSummary): Row['result'] {
  if (damaged) return 'damaged';
  if (counts.failed + counts.blocked + errors > 0) return 'failed';
  return missingShards.length > 0 || counts.passed + counts.flaky === 0 ? 'incomplete' : 'passed';
}

function runRow(run: RunSummary, jobs: JobSummary[], tasks: Task[]): Row {
  const { id, startedAt, projects, branch, commit, durationMs, counts, damaged, missingShards } = run;
  const diagnosis = diagnosisOf(jobs);
  const result = resultOf(run);
  const isFixing = tasks.some(
    ({ state, command, autofix }) =>
      state !== 'ended' && (command === 'fix' || (autofix && result === 'failed')),
  );
  return {
    ...{ kind: 'run', id, startedAt, projects, branch, commit, durationMs, jobs, result, tests: counts },
    diagnosis: isFixing && !diagnosis ? { state: 'In Progress', issues: {} } : diagnosis,
    notes: damaged ? [damaged] : missingShards.map((shard) => `Shard ${shard} is missing.`),
  };
}

function taskRow({ run, queuedAt, projects, state }: Task): Row {
  return {
    ...{ kind: 'run', id: run, startedAt: queuedAt, projects, tests: {}, jobs: [] },
    result: state === 'ended' ? 'failed' : state,
    notes: state === 'ended' ? ['The command ended without recording a run.'] : [],
  };
}

function jobRow(job: JobSummary): Row {
  const { id, startedAt, project, durationMs, state, tests, fixed, success, damage } = job;
  const { failing = 0, ...others } = tests ?? {};
  const ended = !success || failing > 0 ? 'failed' : fixed > 0 ? 'fixed' : 'passed';
  return {
    ...{ kind: 'job', id, startedAt, durationMs, projects: project ? [project] : [], jobs: [job] },
    result: state === 'done' ? ended : state === 'stopped' ? 'incomplete' : state,
    tests: { ...others, failed: failing },
    diagnosis: damage ? undefined : diagnosisOf([job]),
    notes: damage ? [damage] : [],
  };
}

/** Newest first. */
export function allRows({ root, jobs, queue }: Services): Row[] {
  const runs = listRuns(root);
  const recorded = new Set<string | undefined>(runs.map(({ id }) => id));
  const summaries = jobs.all();
  const jobsOf = groupBy(summaries, ({ run }) => run);
  const tasksOf = groupBy(queue.tasks, ({ run }) => run);
  const timeOf = ({ startedAt }: Row): number => Date.parse(startedAt) || 0;
  return [
    ...runs.map((run) => runRow(run, jobsOf.get(run.id) ?? [], tasksOf.get(run.id) ?? [])),
    ...queue.tasks.filter(({ command, run }) => command === 'test' && !recorded.has(run)).map(taskRow),
    ...summaries.filter(({ run }) => !recorded.has(run)).map(jobRow),
  ].sort((a, b) => timeOf(b) - timeOf(a));
}

export function runRowOf(services: Services, id: string): Row | undefined {
  return allRows(services).find((row) => row.kind === 'run' && row.id === id);
}

function wordsOf({ id, projects, branch, commit, result, diagnosis, jobs }: Row): string {
  const ofJobs = jobs.flatMap((job) => [job.id, job.command, job.run, job.remote]);
  const categories = Object.keys(diagnosis?.issues ?? {});
  return [id, ...projects, branch, commit, result, diagnosis?.state, ...categories, ...ofJobs].join(' ');
}

export function tableOf(rows: Row[], query: Record<string, string | undefined>): Table {
  const { q = '', project, result, diagnosis } = query;
  const words = q.normalize().toLowerCase().split(/\s+/).filter(Boolean);
  const matching = rows.filter(
    (row) =>
      (!project || row.projects.includes(project)) &&
      (!result || row.result === result) &&
      (!diagnosis || row.diagnosis?.state === diagnosis) &&
      words.every((word) => wordsOf(row).normalize().toLowerCase().includes(word)),
  );
  const pages = Math.max(Math.ceil(matching.length / PAGE_SIZE), 1);
  const page = Math.min(Math.max(parseInt(query['page'] ?? '') || 1, 1), pages);
  return {
    ...{ matching: matching.length, total: rows.length, page, pages },
    rows: matching.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE),
    projects: unique(rows.flatMap(({ projects }) => projects)).sort(),
  };
}
