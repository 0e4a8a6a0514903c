import { cacheId, faultOf, StablyError, type GraphNode, type Plan, type Report } from '@stably/contracts';
import {
  createRedactor,
  createSources,
  loadSettings,
  treeOf,
  Repository,
  requireCommit,
  renewCacheKey,
  watchForCache,
} from '@stably/workspace';
import { Album } from './album';
import { diagnose } from './diagnose';
import { fix } from './fix';
import { projectOf } from './graph';
import { illustrate } from './illustrate';
import type { Context, Job } from './job';
import { Journal } from './journal';
import { Consultant } from './model/consultant';
import type { Outcome } from './outcome';
import { applyPlans, writeReport } from './plans';
import { recordedFor, type Recorded } from './recorded';
import { validate } from './validate';

const COMMANDS = { triage: diagnose, fix, validate };

export interface Delivery {
  /** Leave the repairs pending, for `applyPlans` to write later. */
  defer: boolean;
  /** A fault that the caller found, to report like any other. */
  fault?: StablyError;
}

/** Runs a command to its end. Whatever happens, a report is written and sent as the last event. */
export async function execute(job: Job, delivery: Delivery): Promise<Plan> {
  const plan = await planOf(job, delivery);
  if (delivery.defer) writeReport(job.root, plan.report);
  else [plan.report = plan.report] = await applyPlans(job.root, [plan]);
  job.emit({ type: 'phase', phase: 'complete', message: plan.report.success ? 'Succeeded' : 'Failed' });
  job.emit({ type: 'report', report: plan.report });
  return plan;
}

/** All of a command but its writes. A fault becomes an issue of the report. */
export async function planOf(job: Job, { defer, fault }: Delivery = { defer: false }): Promise<Plan> {
  const node = job.graph.find(({ name }) => name === job.project) as GraphNode;
  const folders = [node, ...projectOf(job.graph, node, []).dependencies].map(({ root }) => root);
  const redactor = createRedactor(job.root, folders);
  const journal = new Journal(job, redactor);
  const {
    id,
    emit,
    start: { startedAt },
  } = journal;

  let outcome: Outcome;
  let basis: Plan['basis'];
  let recorded: Recorded | undefined;
  let dryRun = false;
  try {
    if (fault) throw fault;
    const settings = loadSettings(job.root, job.command, job.options);
    dryRun = !!settings.dryRun;
    const repository = await Repository.open(job.root);
    if (settings.since) await requireCommit(repository, settings.since);
    const context: Context = {
      ...job,
      id,
      guidance: () => journal.guidance(),
      emit,
      settings,
      repository,
      tree: treeOf(job.root, repository),
      redactor,
      album: new Album(job.project, redactor),
      sources: createSources(job.root),
    };
    // It is awaited later, so that the servers need not wait for it.
    context.tree.catch(() => {});
    recorded = await recordedFor(context);
    if (recorded) journal.startsFrom(recorded.id);
    emit({ type: 'phase', phase: 'initializing', message: `Starting ${job.command} for ${job.project}` });
    const consultant = job.command === 'validate' ? undefined : new Consultant(context, node.root);
    outcome = await COMMANDS[job.command]({ ...context, consultant, recorded }, withConfig(context, node));
    const { issues = outcome.issues, notes = [] } = consultant?.annotate(outcome.issues) ?? {};
    outcome = { ...outcome, issues: await illustrate(context, issues), notes: [...outcome.notes, ...notes] };
    const tree = await context.tree;
    // A file that was saved during the run may have had a part in its result.
    const since = outcome.repairs?.length ? (await treeOf(job.root, repository)).uncommitted : {};
    basis = {
      tree: { ...tree, uncommitted: { ...tree.uncommitted, ...since } },
      unrelated: outcome.unrelated ?? [],
    };
  } catch (error) {
    outcome = outcomeOf(error);
  }

  const { success, tests, issues, repairs = [], watch, evidence } = outcome;
  if (defer && watch) watchForCache(job.root, cacheId(node.root), watch);
  // Nx stores every success. One that may not be used again is put out of reach.
  else if (job.command === 'fix' ? defer && success : tests.failing > 0)
    renewCacheKey(job.root, cacheId(node.root));

  const report: Report = redactor.record({
    version: 1,
    ...{ job: id, run: recorded?.id, project: job.project, command: job.command, success, tests, issues },
    notes: [...(recorded?.notes ?? []), ...outcome.notes],
    repairs: repairs.length === 0 ? 'none' : dryRun ? 'dry-run' : 'pending',
    startedAt,
    durationMs: Date.now() - Date.parse(startedAt),
  });
  const scope = outcome.scope ?? { testFiles: [], appAllowlist: [] };
  const plan: Plan = {
    version: 1,
    report,
    repairs: dryRun ? [] : repairs,
    scope,
    basis,
    evidence: dryRun ? undefined : evidence,
  };
  await journal.close(plan);
  return plan;
}

function withConfig({ settings, sources }: Context, node: GraphNode): GraphNode {
  const config = settings.config ?? node.config;
  if (config && sources.read(config) !== undefined) return { ...node, config };
  throw new StablyError(
    `${node.name} has no Playwright config.`,
    config ? `${config} cannot be read.` : `There is no playwright.config.* in ${node.root}.`,
    'Set the `config` option to its path from the workspace root.',
  );
}

function outcomeOf(error: unknown): Outcome {
  const { title, detail, remedy } = faultOf(error);
  return {
    success: false,
    tests: { passed: 0, repaired: 0, failing: 0, skipped: 0 },
    notes: [],
    issues: [
      {
        id: 'start-up',
        category: 'miscellaneous',
        status: 'unfixed',
        tests: [],
        rootCause: title,
        evidence: detail ? [{ kind: 'error', summary: detail }] : [],
        diff: '',
        outcome: remedy,
      },
    ],
  };
}
