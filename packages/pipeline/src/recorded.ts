import { locatorHealsOf, type MergedRun, type RecordedResult, type Tree } from '@stably/contracts';
import { findRun, inEnvironment, mergeParts, type FoundRun } from '@stably/runs';
import { differences, type Redactor } from '@stably/workspace';
import type { Context, Job } from './job';

const MOST_FAILURES_PROBED = 100;

/** The recorded run that a job starts from. */
export interface Recorded extends MergedRun {
  /** It ran against the files as they are now and in this environment, so its passes still stand. */
  current: boolean;
  /** The job is about this run's tests, and not about the whole suite. */
  confined: boolean;
  /** The record is all that the job will read, so no server is needed. */
  sufficient: boolean;
  notes: string[];
}

export function findRunFor(
  { root, graph }: Pick<Job, 'root' | 'graph'>,
  wanted: string | undefined,
  redactor: Redactor,
): Promise<FoundRun | undefined> {
  const configs = graph.flatMap(({ name, config }) => (config ? { project: name, config } : []));
  return findRun(root, { wanted, configs, redactor });
}

/** A test that passed only by a locator heal counts as red. */
export function isRed({ results, errors }: Pick<MergedRun, 'results' | 'errors'>): boolean {
  return errors.length > 0 || results.some(isOpen);
}

export function isOpen(result: RecordedResult): boolean {
  return (result.status !== 'passed' && result.status !== 'skipped') || locatorHealsOf(result).length > 0;
}

export async function isCurrent(
  repository: Context['repository'],
  tree: Tree,
  trees: MergedRun['trees'],
): Promise<boolean> {
  const differing = await Promise.all(trees.map((own) => own && differences(repository, own, tree, [])));
  return differing.every((files) => files?.length === 0);
}

export async function recordedFor(context: Context): Promise<Recorded | undefined> {
  const { command, project, settings, redactor, repository } = context;
  if (command === 'validate') return undefined;
  const found =
    context.found === undefined ? await findRunFor(context, settings.runId, redactor) : context.found;
  const share = found && inEnvironment(found.run, project);
  const merged = share && mergeParts(share.run, project);
  if (!found || !share || !merged) return undefined;

  const current = share.alike && (await isCurrent(repository, await context.tree, merged.trees));
  // A target answers for its whole suite, so a run that nobody named only saves it the tests that just passed.
  const asked = !!context.found || found.foundBy === 'argument';
  if (!asked && !(current && isRed(merged))) return undefined;
  if (share.fault) throw share.fault;
  const missing = merged.missingShards;
  const confined = asked && missing.length === 0 && merged.errors.length === 0 && merged.results.length > 0;
  const failed = merged.results.filter(({ status }) => status === 'failed').length;
  if (command === 'triage' && asked && failed > MOST_FAILURES_PROBED && !settings.spec && !settings.grep) {
    const notes = [
      `Run ${merged.id} has ${failed} failures. Past ${MOST_FAILURES_PROBED}, triage reads their errors and the app's diff and runs no test. \`fix\` checks each on the live page.`,
      ...missing.map((shard) => `It lacks shard ${shard}.`),
      ...(current ? [] : ['It may have tested other files than these.']),
      ...share.notes,
    ];
    return { ...merged, current, confined, sufficient: true, notes };
  }
  const notes = [
    missing.length > 0 &&
      `Run ${merged.id} lacks ${missing.length > 1 ? 'shards' : 'shard'} ${missing.join(', ')}, so the tests that it has no result for were run here.`,
    !current && `Run ${merged.id} ${doubtAbout(merged, share.alike)}, so its tests were run again.`,
    ...share.notes,
  ].filter((note) => note !== false);
  return { ...merged, current, confined, sufficient: confined && current && !isRed(merged), notes };
}

function doubtAbout({ trees }: MergedRun, alike: boolean): string {
  if (trees.includes(undefined)) return 'does not say which commit it tested';
  return alike ? 'tested other files than these' : 'had another --env or --env-file';
}
