import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { StablyError, type RecordedRun } from '@stably/contracts';
import type { Redactor } from '@stably/workspace';
import { importRun } from './import';
import { buildRunId, toRunId } from './run-id';
import { lastRunId, readRun } from './store';
import { listRuns } from './store-list';

const IDS_LISTED = 5;

export interface RunQuery {
  /** A run's id, or the path of a blob report, a JSON report or a folder with those or with recorded runs. */
  wanted?: string;
  configs: { project: string; config: string }[];
  redactor: Redactor;
  env?: NodeJS.ProcessEnv;
}

export interface FoundRun {
  run: RecordedRun;
  foundBy: 'argument' | 'build' | 'last';
}

async function wantedRun(root: string, wanted: string, query: RunQuery): Promise<RecordedRun> {
  const isPath = existsSync(resolve(root, wanted));
  const run =
    readRun(root, wanted) ??
    readRun(
      root,
      isPath ? await importRun({ root, owners: query.configs }, wanted, query.redactor) : toRunId(wanted),
    );
  if (run) return run;
  const recent = listRuns(root)
    .slice(0, IDS_LISTED)
    .map(({ id }) => id);
  throw new StablyError(
    `There is no run ${JSON.stringify(wanted)}, and no file or folder of that name.`,
    recent.length > 0 ? `Recent runs: ${recent.join(', ')}.` : 'No run is recorded in this workspace.',
    'Give the id of a recorded run, or the path of a Playwright blob or JSON report or of a folder that holds them.',
  );
}

/** By argument, then by CI build, then the last one recorded here. */
export async function findRun(root: string, query: RunQuery): Promise<FoundRun | undefined> {
  if (query.wanted) return { run: await wantedRun(root, query.wanted, query), foundBy: 'argument' };
  const found = (id: string | undefined, foundBy: FoundRun['foundBy']): FoundRun | undefined => {
    const run = id === undefined ? undefined : readRun(root, id);
    return run && { run, foundBy };
  };
  return found(buildRunId(query.env ?? process.env), 'build') ?? found(lastRunId(root), 'last');
}
