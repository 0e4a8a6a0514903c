import { existsSync, statSync, utimesSync } from 'node:fs';
import { partSchema, StablyError } from '@stably/contracts';
import { listStored, readStored, removeStored, storedPath, writeStored } from '@stably/workspace';
import { foldersIn, PART_FILE, partFile, partIds, runFolder, RUNS } from './store-layout';

const DAY_MS = 86_400_000;
const RECORDS = { runs: 1000, days: 90 };
const ATTACHMENTS = { runs: 10, days: 14 };

/** Marks a run with nothing left to take, so that it is not opened again. */
function markOf(id: string): string {
  return `${runFolder(id)}/.stripped`;
}

export function isStripped(root: string, id: string): boolean {
  return existsSync(storedPath(root, markOf(id)));
}

function modified(root: string, file: string): number {
  return statSync(storedPath(root, file), { throwIfNoEntry: false })?.mtimeMs ?? 0;
}

/** False while the part is still being recorded. */
function stripPart(root: string, runId: string, partId: string): boolean {
  const folder = `${runFolder(runId)}/${partId}`;
  const part = readStored(root, partFile(runId, partId), partSchema);
  if (!part) {
    const isAbandoned = Date.now() - modified(root, folder) > DAY_MS;
    if (isAbandoned) removeStored(root, folder);
    return isAbandoned;
  }
  const results = part.results.map((result) => ({ ...result, attachments: [] }));
  writeStored(root, partFile(runId, partId), JSON.stringify({ ...part, results, sightings: undefined }));
  for (const name of listStored(root, folder))
    if (name !== PART_FILE) removeStored(root, `${folder}/${name}`);
  return true;
}

function stripRun(root: string, id: string, time: number): void {
  if (isStripped(root, id)) return;
  const stripped = partIds(root, id).map((partId) => stripPart(root, id, partId));
  if (stripped.every(Boolean)) writeStored(root, markOf(id), '');
  utimesSync(storedPath(root, runFolder(id)), time / 1000, time / 1000);
}

/** Removes old runs, and the attachments of all but the newest. `current` stays whole. */
export function pruneRuns(root: string, current: string): void {
  removeStored(root, markOf(current));
  const others = foldersIn(root, RUNS)
    .filter((id) => id !== current)
    .map((id) => ({ id, time: modified(root, runFolder(id)) }))
    .sort((a, b) => b.time - a.time);
  for (const [at, { id, time }] of others.entries()) {
    const isPast = ({ runs, days }: typeof RECORDS): boolean =>
      at + 1 >= runs || Date.now() - time > days * DAY_MS;
    try {
      if (isPast(RECORDS)) removeStored(root, runFolder(id));
      else if (isPast(ATTACHMENTS)) stripRun(root, id, time);
    } catch (error) {
      // An old run that is damaged, locked or just pruned by another process must not fail a new one.
      if (!(error instanceof StablyError) && !(error as NodeJS.ErrnoException).syscall) throw error;
    }
  }
}
