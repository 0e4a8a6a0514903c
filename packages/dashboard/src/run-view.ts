import { stripVTControlCharacters } from 'node:util';
import {
  orDamage,
  unique,
  type Attachment,
  type Heal,
  type MergedRun,
  type RecordedResult,
  type Test,
} from '@stably/contracts';
import { mergeParts, readRun } from '@stably/runs';
import { stateOf, type Diagnosis } from './diagnosis';
import { Refusal } from './faults';
import { linksOf, type Links } from './files';
import type { JobSummary } from './jobs';
import type { Task } from './queue';
import { runRowOf, type Row } from './rows';
import type { Services } from './services';

export interface FileView extends Pick<Attachment, 'kind'> {
  url: string;
  /** For a trace. */
  viewer?: string;
}

export interface FailureView extends Pick<RecordedResult, 'test' | 'status' | 'durationMs'> {
  project: string;
  errors: string[];
  signals: string[];
  files: FileView[];
}

export interface HealView extends Pick<Heal, 'kind' | 'summary' | 'site' | 'decidedBy'> {
  test: Test;
  project: string;
  files: FileView[];
}

export interface RunView {
  row: Row;
  /** Of each job, newest first. */
  jobs: (JobSummary & { diagnosis: Diagnosis['state'] })[];
  tasks: Task[];
  /** Faults outside any test. */
  errors: string[];
  failures: FailureView[];
  heals: HealView[];
}

export type ProjectRun = MergedRun & { project: string };

/** Empty where the run is missing or damaged. Its row says which. */
export function readByProject(root: string, id: string): ProjectRun[] {
  const { value: run } = orDamage(() => readRun(root, id));
  if (!run) return [];
  return unique(run.parts.map(({ project }) => project)).flatMap((project) => {
    const merged = mergeParts(run, project);
    return merged ? { ...merged, project } : [];
  });
}

function filesOf(links: Links, run: string, attachments: Attachment[] = []): FileView[] {
  return attachments.map(({ kind, file }) => {
    const stored = `runs/${run}/${file}`;
    return { kind, url: links.file(stored), viewer: kind === 'trace' ? links.trace(stored) : undefined };
  });
}

export function healsOf(links: Links, { id, project, results }: ProjectRun): HealView[] {
  return results.flatMap(({ test, heals = [] }) =>
    heals.map(({ kind, summary, site, decidedBy, attachments }) => ({
      ...{ kind, summary, site, decidedBy, test, project },
      files: filesOf(links, id, attachments),
    })),
  );
}

function messagesOf(errors: MergedRun['errors']): string[] {
  return errors.map(({ message }) => stripVTControlCharacters(message));
}

function failuresOf(links: Links, { id, project, results }: ProjectRun): FailureView[] {
  return results
    .filter(({ status }) => status !== 'passed' && status !== 'skipped')
    .map(({ test, status, durationMs, errors, signals, attachments }) => ({
      ...{ test, status, durationMs, project },
      errors: messagesOf(errors),
      signals: signals.map(({ kind, text }) => `${kind}: ${text}`),
      files: filesOf(links, id, attachments),
    }));
}

export function noSuchRun(id: string): Refusal {
  return new Refusal(404, `There is no run ${JSON.stringify(id)}.`, 'Old runs are removed from the store.');
}

export function runView(services: Services, id: string): RunView {
  const row = runRowOf(services, id);
  if (!row) throw noSuchRun(id);
  const links = linksOf(services.keys);
  const runs = readByProject(services.root, id);
  const failures = runs.flatMap((run) => failuresOf(links, run));
  return {
    row,
    jobs: row.jobs.toReversed().map((job) => ({ ...job, diagnosis: stateOf(job) })),
    tasks: services.queue.tasks.filter(({ run }) => run === id),
    errors: runs.flatMap(({ errors }) => messagesOf(errors)),
    failures: failures.sort((a, b) => Number(b.status === 'failed') - Number(a.status === 'failed')),
    heals: runs.flatMap((run) => healsOf(links, run)),
  };
}
