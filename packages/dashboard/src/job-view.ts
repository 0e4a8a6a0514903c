import { orDamage, PHASES, type Entry, type Phase, type Plan, type ProgressEvent } from '@stably/contracts';
import { statesOf, type Decision, type RepairState } from '@stably/pipeline';
import { html, renderReportView, type Html } from '@stably/report';
import { addGuidance, listStored, readEntries, readGuidance, readJob, readJobStart } from '@stably/workspace';
import { Refusal } from './faults';
import { evidencePath, linksOf } from './files';
import type { JobSummary } from './jobs';
import type { Services } from './services';

const LINES_SHOWN = 300;
const MOST_GUIDANCE = 100;

export interface Line {
  at: number;
  kind: 'phase' | 'activity' | 'guidance' | 'failed';
  text: string;
}

export interface JobView {
  job: JobSummary;
  /** Its run is recorded in this store. */
  hasRun: boolean;
  steerable: boolean;
  phases: readonly Phase[];
  phase: Phase;
  /** Of the tests that are running. */
  progress?: { done: number; total: number };
  files: string[];
  /** The newest ones, oldest first. */
  lines: Line[];
  /** Escaped HTML. */
  report?: string;
  damage: string[];
}

const CONTROLS: Record<RepairState, { label: string; tone: string; decisions: Decision[] }> = {
  applied: { label: 'Applied', tone: 'good', decisions: ['revert', 'reject'] },
  'not-applied': { label: 'Not applied', tone: 'plain', decisions: ['apply', 'reject'] },
  rejected: { label: 'Rejected', tone: 'bad', decisions: ['apply'] },
  conflict: { label: 'File has changed', tone: 'warn', decisions: ['reject'] },
};
const VERBS: Record<Decision, string> = { apply: 'Apply', revert: 'Revert', reject: 'Reject' };

function controlsOf(state: RepairState | undefined): Html {
  if (!state) return html``;
  const { label, tone, decisions } = CONTROLS[state];
  return html`<span class="badge ${tone}">${label}</span>
    ${decisions.map((decision) => html`<button class="button" data-decision="${decision}">${VERBS[decision]}</button>`)}`;
}

function reportOf({ root, keys }: Services, plan: Plan, states: Record<string, RepairState>): string {
  const links = linksOf(keys);
  const stored = (file: string): string => file.replace(/^\.stably\//, '');
  // The report tells where the repairs were when it was written, perhaps on another machine. The controls tell where they are.
  const repairs = plan.report.repairs === 'dry-run' ? 'dry-run' : 'none';
  return renderReportView(
    { ...plan.report, repairs },
    {
      fileUrl: (file) => evidencePath(root, stored(file)) && links.file(stored(file)),
      traceUrl: (file) => links.trace(stored(file)),
      actions: ({ id }) => controlsOf(states[id]),
    },
  ).toString();
}

function lineOf({ at, event }: Entry): Line[] {
  if (event.type === 'phase' || event.type === 'activity')
    return [{ at, kind: event.type, text: event.message }];
  return event.type === 'test' && event.status === 'failed'
    ? [{ at, kind: 'failed', text: event.title }]
    : [];
}

function lastOf<T extends Entry['event']['type']>(
  entries: Entry[],
  type: T,
): Extract<ProgressEvent, { type: T }> | undefined {
  return entries.findLast(({ event }) => event.type === type)?.event as Extract<ProgressEvent, { type: T }>;
}

export function summaryOf({ jobs }: Services, id: string): JobSummary {
  const job = jobs.one(id);
  if (job) return job;
  throw new Refusal(404, `There is no job ${JSON.stringify(id)}.`, 'Old jobs are removed from the store.');
}

export function jobView(services: Services, id: string): JobView {
  const { root } = services;
  const job = summaryOf(services, id);
  const damage = new Set<string>();
  const read = <T>(reader: () => T): T | undefined => {
    const outcome = orDamage(reader);
    if (outcome.damage) damage.add(outcome.damage);
    return outcome.value;
  };
  const entries = read(() => readEntries(root, id)) ?? [];
  const guidance = read(() => readGuidance(root, id)) ?? [];
  const plan = read(() => readJob(root, id));
  const phaseAt = entries.findLastIndex(({ event }) => event.type === 'phase');
  const test = lastOf(entries.slice(phaseAt + 1), 'test');
  const lines = [
    ...entries.flatMap(lineOf),
    ...guidance.map(({ at, text }): Line => ({ at, text, kind: 'guidance' })),
  ];
  return {
    job,
    hasRun: listStored(root, 'runs').includes(job.run ?? ''),
    steerable: read(() => readJobStart(root, id))?.steerable ?? false,
    phases: PHASES,
    phase: lastOf(entries, 'phase')?.phase ?? 'initializing',
    progress: test && test.done < test.total ? { done: test.done, total: test.total } : undefined,
    files: [...new Set(entries.flatMap(({ event }) => (event.type === 'files' ? event.files : [])))],
    lines: lines.sort((a, b) => a.at - b.at).slice(-LINES_SHOWN),
    report: plan && reportOf(services, plan, read(() => statesOf(root, plan)) ?? {}),
    damage: [...damage],
  };
}

export function guide(services: Services, id: string, text: string): void {
  const { root } = services;
  if (summaryOf(services, id).state !== 'running')
    throw new Refusal(409, 'The job has ended.', 'Nothing is left to read the guidance.');
  if (!readJobStart(root, id)?.steerable)
    throw new Refusal(
      409,
      'This job has no model.',
      'Only a model takes guidance.',
      'Set ANTHROPIC_API_KEY for the next one.',
    );
  if (readGuidance(root, id).length >= MOST_GUIDANCE)
    throw new Refusal(429, `A job takes at most ${MOST_GUIDANCE} messages.`);
  addGuidance(root, id, text);
}
