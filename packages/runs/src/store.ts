import { partSchema, StablyError, type Part, type RecordedRun } from '@stably/contracts';
import { readStored, storedPath, writeStored } from '@stably/workspace';
import { z } from 'zod';
import { isPlainPath, partFile, partIds, runFolder } from './store-layout';
import { pruneRuns } from './store-pruning';
import { currentEnvironment, currentJob, toRunId } from './run-id';

const LAST_RUN = 'last-run.json';

/** Where a part's attachments go. Their `file` is `<partId>/<name>`. */
export function partFolder(root: string, runId: string, partId: string): string {
  return storedPath(root, `${runFolder(runId)}/${partId}`);
}

/** Completes a part that this process ran, once its attachments are in place. */
export function writePart(root: string, runId: string, part: Part): void {
  writeStored(
    root,
    partFile(runId, part.id),
    JSON.stringify({ ...currentJob(), environment: currentEnvironment(), ...part }),
  );
  writeStored(root, LAST_RUN, { version: 1, id: runId });
  pruneRuns(root, runId);
}

export function lastRunId(root: string): string | undefined {
  return readStored(root, LAST_RUN, z.object({ version: z.literal(1), id: z.string() }))?.id;
}

export function readRun(root: string, id: string): RecordedRun | undefined {
  if (toRunId(id) !== id) return undefined;
  const parts = partIds(root, id).flatMap(
    (partId) => readStored(root, partFile(id, partId), partSchema) ?? [],
  );
  for (const part of parts) requirePlainPaths(part, `Run ${id}`);
  parts.sort((a, b) => Date.parse(a.startedAt) - Date.parse(b.startedAt));
  return parts.length > 0 ? { id, parts } : undefined;
}

/** Parts are copied in from other machines, and what they name is read here. */
export function requirePlainPaths(part: Part, subject: string): void {
  const files = part.results.flatMap(({ attachments }) => attachments.map(({ file }) => file));
  const stray = files.find((file) => !isPlainPath(file));
  if (stray === undefined) return;
  throw new StablyError(
    `${subject} has the attachment ${JSON.stringify(stray)}.`,
    'That path leads outside its folder, or to a file on the denylist.',
    'Record the run again, or leave this one out.',
  );
}
