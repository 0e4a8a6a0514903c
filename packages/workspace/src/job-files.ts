import { lstatSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { jobIds } from './jobs';
import { listStored, removeStored, writeStored } from './store';

/** Pictures and traces are large, so they go long before their jobs do. */
const JOBS_WITH_FILES = 100;
const JOB_FILE = /^\.stably\/jobs\/[\w-]+\/[\w-]+\.(jpg|png|zip)$/;

/** Stores a picture or a trace, and answers with its path from the workspace root. */
export function writeJobFile(root: string, job: string, name: string, bytes: Uint8Array): string {
  writeStored(root, `jobs/${job}/${name}`, Buffer.from(bytes));
  return `.stably/jobs/${job}/${name}`;
}

/** Undefined where it is gone. A report may come from another machine, so it can name no other file. */
export function readJobFile(root: string, file: string): Buffer | undefined {
  const path = join(root, file);
  const isThere = JOB_FILE.test(file) && lstatSync(path, { throwIfNoEntry: false })?.isFile();
  return isThere ? readFileSync(path) : undefined;
}

export function pruneJobFiles(root: string): void {
  for (const job of jobIds(root).slice(0, -JOBS_WITH_FILES)) {
    const files = listStored(root, `jobs/${job}`).map((name) => `jobs/${job}/${name}`);
    for (const file of files) if (JOB_FILE.test(`.stably/${file}`)) removeStored(root, file);
  }
}
