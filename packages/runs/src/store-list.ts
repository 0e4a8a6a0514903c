import { statSync } from 'node:fs';
import { orDamage, resultSchema, unique, type RecordedRun } from '@stably/contracts';
import { digest, readStored, storedPath, writeStored } from '@stably/workspace';
import { z } from 'zod';
import { mergeParts } from './merge';
import { readRun } from './store';
import { foldersIn, partFile, partIds, RUNS } from './store-layout';

const INDEX = 'run-index.json';

const summarySchema = z.object({
  id: z.string(),
  startedAt: z.string(),
  /** From the first part's start to the last one's end. */
  durationMs: z.number(),
  projects: z.array(z.string()),
  branch: z.string().optional(),
  commit: z.string().optional(),
  counts: z.record(resultSchema.shape.status, z.number()),
  /** The tests that auto-heal helped. */
  healed: z.number().optional(),
  /** Faults outside any test. */
  errors: z.number(),
  parts: z.number(),
  /** Such as `2/3`, after the project's name where the run has several. */
  missingShards: z.array(z.string()),
  /** Why the run cannot be read. */
  damaged: z.string().optional(),
});
export type RunSummary = z.infer<typeof summarySchema>;

/** Summaries by the state of their runs' files, so that each run is read once. */
const indexSchema = z.object({ version: z.literal(1), runs: z.record(z.string(), summarySchema) });

function summarise(run: RecordedRun, writtenAt: number): RunSummary {
  const { id, parts } = run;
  const projects = unique(parts.map(({ project }) => project)).sort();
  const merged = projects.map((project) => mergeParts(run, project));
  const counts = { passed: 0, failed: 0, flaky: 0, skipped: 0, blocked: 0 };
  for (const { status } of merged.flatMap((one) => one?.results ?? [])) counts[status]++;
  const start = Date.parse(parts[0]?.startedAt ?? '') || writtenAt;
  const ends = parts.map((part) => Date.parse(part.startedAt) + part.durationMs || start);
  return {
    id,
    startedAt: new Date(start).toISOString(),
    durationMs: Math.max(start, ...ends) - start,
    projects,
    branch: parts.findLast((part) => part.branch)?.branch,
    commit: parts.findLast((part) => part.tree)?.tree?.commit,
    counts,
    healed:
      merged.flatMap((one) => one?.results ?? []).filter(({ heals }) => heals?.length).length || undefined,
    errors: merged.flatMap((one) => one?.errors ?? []).length,
    parts: parts.length,
    missingShards: merged.flatMap(
      (one, at) =>
        one?.missingShards.map((shard) => (projects.length > 1 ? `${projects[at]} ${shard}` : shard)) ?? [],
    ),
  };
}

function summaryOf(root: string, id: string, writtenAt: number): RunSummary | undefined {
  const { value: run, damage } = orDamage(() => readRun(root, id));
  if (damage) return { ...summarise({ id, parts: [] }, writtenAt), damaged: damage };
  return run && summarise(run, writtenAt);
}

/** Newest first. */
export function listRuns(root: string): RunSummary[] {
  const known = orDamage(() => readStored(root, INDEX, indexSchema)).value?.runs ?? {};
  const runs: typeof known = {};
  for (const id of foldersIn(root, RUNS)) {
    const files = partIds(root, id).flatMap(
      (partId) => statSync(storedPath(root, partFile(id, partId)), { throwIfNoEntry: false }) ?? [],
    );
    const state = `${id} ${digest(files.map(({ size, ctimeMs }) => `${size} ${ctimeMs}`).join())}`;
    const summary = known[state] ?? summaryOf(root, id, files[0]?.mtimeMs ?? 0);
    if (summary) runs[state] = summary;
  }
  if (Object.keys(runs).some((state) => !known[state])) {
    writeStored(root, INDEX, JSON.stringify({ version: 1, runs }));
  }
  return Object.values(runs).sort((a, b) => Date.parse(b.startedAt) - Date.parse(a.startedAt));
}
