import { readdirSync } from 'node:fs';
import { isDenied, storedPath } from '@stably/workspace';

export const RUNS = 'runs';
export const PART_FILE = 'part.json';

export function runFolder(runId: string): string {
  return `${RUNS}/${runId}`;
}

export function partFile(runId: string, partId: string): string {
  return `${runFolder(runId)}/${partId}/${PART_FILE}`;
}

/** Another process may prune the folder at any moment. */
export function foldersIn(root: string, folder: string): string[] {
  try {
    return readdirSync(storedPath(root, folder), { withFileTypes: true })
      .filter((entry) => entry.isDirectory())
      .map(({ name }) => name)
      .sort();
  } catch (error) {
    if (['ENOENT', 'ENOTDIR'].includes((error as NodeJS.ErrnoException).code ?? '')) return [];
    throw error;
  }
}

export function partIds(root: string, runId: string): string[] {
  return foldersIn(root, runFolder(runId));
}

/** Whether the path stays below where it starts on every platform, and names nothing on the denylist. */
export function isPlainPath(file: string): boolean {
  return !/^([/\\]|[a-z]:|$)|(^|[/\\])\.\.([/\\]|$)|\0/i.test(file) && !isDenied(file);
}
