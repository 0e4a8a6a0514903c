import { appendFileSync, existsSync, readFileSync } from 'node:fs';
import { entrySchema, jobStartSchema, type Entry, type JobStart } from '@stably/contracts';
import { z } from 'zod';
import { readStored, storedPath, writeStored } from './store';

const guidanceSchema = z.object({ version: z.literal(1), at: z.number(), text: z.string() });
export type Guidance = z.infer<typeof guidanceSchema>;

export function writeJobStart(root: string, job: string, start: JobStart): void {
  writeStored(root, `jobs/${job}/start.json`, start);
}

export function readJobStart(root: string, job: string): JobStart | undefined {
  return readStored(root, `jobs/${job}/start.json`, jobStartSchema);
}

export function addEntries(root: string, job: string, entries: Entry[]): void {
  append(storedPath(root, `jobs/${job}/events.jsonl`), entries);
}

export function readEntries(root: string, job: string): Entry[] {
  return linesOf(storedPath(root, `jobs/${job}/events.jsonl`), entrySchema);
}

/** A person's words for the model that works on a job. */
export function addGuidance(root: string, job: string, text: string): void {
  append(storedPath(root, `jobs/${job}/guidance.jsonl`), [{ version: 1, at: Date.now(), text }]);
}

export function readGuidance(root: string, job: string): Guidance[] {
  return linesOf(storedPath(root, `jobs/${job}/guidance.jsonl`), guidanceSchema);
}

function append(path: string, records: object[]): void {
  appendFileSync(path, records.map((record) => `${JSON.stringify(record)}\n`).join(''));
}

/** The last line may be half written. */
function linesOf<T>(path: string, schema: z.ZodType<T>): T[] {
  const lines = existsSync(path) ? readFileSync(path, 'utf8').split('\n').slice(0, -1) : [];
  return lines.map((line) => schema.parse(JSON.parse(line)));
}
