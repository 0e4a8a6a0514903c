import { StablyError, type Plan, type Report } from '@stably/contracts';
import { mergeParts, type FoundRun } from '@stably/runs';
import { createRedactor, loadSettings, Repository, treeOf } from '@stably/workspace';
import { planOf } from './execute';
import type { Job } from './job';
import { applyPlans } from './plans';
import { findRunFor, isCurrent, isRed } from './recorded';

export interface Request extends Omit<Job, 'project' | 'found'> {
  /** Default: those of the recorded run, or else every project with a Playwright config. */
  projects?: string[];
}

/** Runs one command for several projects, each against the files as they stand, and then applies all repairs as one. */
export async function runCommand({ projects, ...request }: Request): Promise<Report[]> {
  const { root, graph, emit } = request;
  const found = await runToStartFrom(request);
  const suites = graph.filter(({ config }) => config).map(({ name }) => name);
  const recorded = suites.filter((name) => found?.run.parts.some(({ project }) => project === name));
  if (found?.foundBy === 'argument' && !recorded.some((name) => projects?.includes(name) ?? true)) {
    throw new StablyError(
      `Run ${found.run.id} has no tests of ${(projects ?? suites).join(', ')}.`,
      `It has tests of ${[...new Set(found.run.parts.map(({ project }) => project))].join(', ')}.`,
      'Name another run or project. `stably runs` lists them.',
    );
  }
  // A job that died may have been the only one to run a project.
  const lacking = found && recorded.some((name) => mergeParts(found.run, name)?.missingShards.length);
  const chosen = projects ?? (recorded.length > 0 && !lacking ? recorded : suites);
  if (chosen.length === 0 && !projects)
    throw new StablyError(
      'There is no Playwright config.',
      `None was found in ${root}.`,
      'Name one with --config.',
    );

  const plans: Plan[] = [];
  for (const project of chosen) plans.push(await planOf({ ...request, project, found: found ?? null }));
  const reports = await applyPlans(root, plans);
  emit({
    type: 'phase',
    phase: 'complete',
    message: reports.every(({ success }) => success) ? 'Succeeded' : 'Failed',
  });
  for (const report of reports) emit({ type: 'report', report });
  return reports;
}

async function runToStartFrom(request: Omit<Request, 'projects'>): Promise<FoundRun | undefined> {
  const { root, command, options, graph } = request;
  if (command === 'validate') return undefined;
  const redactor = createRedactor(
    root,
    graph.map((node) => node.root),
  );
  const found = await findRunFor(request, loadSettings(root, command, options).runId, redactor);
  if (found?.foundBy !== 'last') return found;
  // Whoever asks for a fix knows of a failure, and the last run may be older than that.
  const { parts } = found.run;
  if (!parts.some(isRed)) return undefined;
  const repository = await Repository.open(root);
  const trees = parts.map(({ tree }) => tree);
  return (await isCurrent(repository, await treeOf(root, repository), trees)) ? found : undefined;
}
