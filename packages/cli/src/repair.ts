import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Command, Report } from '@stably/contracts';
import { runCommand } from '@stably/pipeline';
import { writeJobSummary } from '@stably/publish';
import { printProgress } from '@stably/report';
import { loadSettings, storedPath } from '@stably/workspace';
import { basesOf } from './bases';
import type { Ending, Invocation } from './invocation';
import { select, type Choice, type Selection } from './selection';

export type RepairFlags = Choice & { runId?: string } & Record<string, unknown>;

export function endingFor(reports: Report[]): Ending {
  return { exitCode: reports.every(({ success }) => success) ? 0 : 1, document: { reports } };
}

export function runFor(
  { root, config, output }: Invocation,
  command: Command,
  selection: Selection,
  options: object,
): Promise<Report[]> {
  return runCommand({
    ...{ command, root, ...selection },
    options: { ...options, config },
    bases: basesOf(root, process.env),
    emit: printProgress(output),
  });
}

/** A path is the user's, and the pipeline would take it from the root. */
function located({ root, cwd }: Invocation, runId: string): string {
  const isPath =
    /[\\/]/.test(runId) ||
    (existsSync(resolve(cwd, runId)) && !existsSync(storedPath(root, `runs/${runId}`)));
  return runId && isPath ? resolve(cwd, runId) : runId;
}

/** `triage`, `fix` and `validate`. */
export async function repair(invocation: Invocation, command: Command, flags: RepairFlags): Promise<Ending> {
  const { project, affected, runId, ...rest } = flags;
  const options = { ...rest, runId: runId === undefined ? undefined : located(invocation, runId) };
  // A mistyped flag is one error, before the graph is built, and not one for each project.
  loadSettings(invocation.root, command, options);

  const selection = await select(invocation, { project, affected });
  if (selection.projects?.length === 0) {
    invocation.say('No e2e project is affected.');
    return endingFor([]);
  }
  const reports = await runFor(invocation, command, selection, options);
  await writeJobSummary(invocation.root, reports, process.env);
  return endingFor(reports);
}
