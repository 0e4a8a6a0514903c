import { statSync } from 'node:fs';
import { hostname } from 'node:os';
import { groupBy, orDamage, type Category, type JobStart, type Report } from '@stably/contracts';
import { jobIds, readJob, readJobStart, storedPath } from '@stably/workspace';
import { lastHeardOf } from './stream';

/** A job elsewhere posts about once a second. */
const SILENCE_MS = 60_000;

export type JobSummary = Partial<
  Pick<Report, 'project' | 'command' | 'run' | 'durationMs' | 'tests' | 'success'>
> & {
  id: string;
  startedAt: string;
  state: 'running' | 'done' | 'stopped' | 'damaged';
  /** The host of a job that streams here. */
  remote?: string;
  issues: Partial<Record<Category, number>>;
  fixed: number;
  damage?: string;
};

function isAlive(pid: number): boolean {
  try {
    return pid > 0 && process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

function isUnderWay(root: string, id: string, { remote, host, pid }: JobStart): boolean {
  return remote ? Date.now() - lastHeardOf(root, id) < SILENCE_MS : host === hostname() && isAlive(pid);
}

function summarise(root: string, id: string): JobSummary | undefined {
  const { value: plan, damage } = orDamage(() => readJob(root, id));
  const { value: start, damage: startDamage } = orDamage(() => readJobStart(root, id));
  const { report } = plan ?? {};
  const known = report ?? start;
  const blank = { id, issues: {}, fixed: 0, remote: start?.remote ? start.host : undefined };
  if (!known) {
    const time = statSync(storedPath(root, `jobs/${id}`), { throwIfNoEntry: false })?.mtime;
    const why = damage ?? startDamage;
    return why && time
      ? { ...blank, startedAt: time.toISOString(), state: 'damaged', damage: why }
      : undefined;
  }
  const { project, command, startedAt } = known;
  const named = { ...blank, project, command, startedAt, run: report?.run ?? start?.run };
  if (damage) return { ...named, state: 'damaged', damage };
  if (!report) return { ...named, state: start && isUnderWay(root, id, start) ? 'running' : 'stopped' };
  const { durationMs, tests, success, issues } = report;
  const byCategory = [...groupBy(issues, ({ category }) => category)];
  return {
    ...{ ...named, state: 'done', durationMs, tests, success },
    issues: Object.fromEntries(byCategory.map(([category, own]) => [category, own.length])),
    fixed: issues.filter(({ status }) => status === 'fixed').length,
  };
}

/** The jobs of the store. A finished one is read again only when its plan changes. */
export class Jobs {
  #finished = new Map<string, JobSummary>();

  constructor(private readonly root: string) {}

  one(id: string): JobSummary | undefined {
    return jobIds(this.root).includes(id) ? summarise(this.root, id) : undefined;
  }

  /** Oldest first. */
  all(): JobSummary[] {
    const finished = new Map<string, JobSummary>();
    const summaries = jobIds(this.root).flatMap((id) => {
      const { value: plan } = orDamage(() =>
        statSync(storedPath(this.root, `jobs/${id}/plan.json`), { throwIfNoEntry: false }),
      );
      const state = `${id} ${plan?.size} ${plan?.ctimeMs}`;
      const summary = this.#finished.get(state) ?? summarise(this.root, id);
      if (plan && summary) finished.set(state, summary);
      return summary ?? [];
    });
    this.#finished = finished;
    return summaries;
  }
}
