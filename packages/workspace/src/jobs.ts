import { randomBytes } from 'node:crypto';
import { planSchema, type Plan } from '@stably/contracts';
import { listStored, readStored, removeStored, writeStored } from './store';

const JOBS_KEPT = 1000;

/** Ids sort by age. */
export function newJobId(): string {
  return `${new Date().toISOString().replace(/\D/g, '')}-${randomBytes(3).toString('hex')}`;
}

/** Keeps the outcome of a command beyond the project's next one, for `pr` and the history. */
export function writeJob(root: string, plan: Plan): void {
  if (!plan.report.job) return;
  writeStored(root, `jobs/${plan.report.job}/plan.json`, plan);
  for (const id of jobIds(root).slice(0, -JOBS_KEPT)) removeStored(root, `jobs/${id}`);
}

/** Oldest first. */
export function jobIds(root: string): string[] {
  return listStored(root, 'jobs');
}

/** Undefined while the job is under way, and where it was killed. */
export function readJob(root: string, id: string): Plan | undefined {
  return readStored(root, `jobs/${id}/plan.json`, planSchema);
}
