import { unique } from '@stably/contracts';
import type { JobSummary } from './jobs';

const FOREMOST_FIRST = [
  'In Progress',
  'Review fix',
  'No fix available',
  'Diagnosed',
  'No issues',
  'Stopped',
] as const;

/** A row's "Diagnosis & Fix", with the job that it comes from. */
export interface Diagnosis extends Pick<JobSummary, 'issues'> {
  state: (typeof FOREMOST_FIRST)[number];
  job?: string;
}

export function stateOf({ state, command, issues, fixed, success }: JobSummary): Diagnosis['state'] {
  if (state !== 'done') return state === 'running' ? 'In Progress' : 'Stopped';
  if (fixed > 0) return 'Review fix';
  if (success && Object.keys(issues).length === 0) return 'No issues';
  return command === 'fix' ? 'No fix available' : 'Diagnosed';
}

/** Of the jobs of one run, oldest first. Each project counts once, so a fix after a triage doubles no issue. */
export function diagnosisOf(jobs: JobSummary[]): Diagnosis | undefined {
  const rank = (job: JobSummary): number => FOREMOST_FIRST.indexOf(stateOf(job));
  const ranked = jobs.toReversed().sort((a, b) => rank(a) - rank(b));
  const [foremost] = ranked;
  if (!foremost) return undefined;
  const issues: Record<string, number> = {};
  for (const job of unique(ranked, ({ project }) => project)) {
    for (const [category, count] of Object.entries(job.issues))
      issues[category] = (issues[category] ?? 0) + count;
  }
  return { state: stateOf(foremost), job: foremost.id, issues };
}
