import { z } from 'zod';
import { readStored, writeStored } from './store';

const ISSUES_KEPT = 500;

/** What came of one issue in earlier runs of `fix`. */
const pastSchema = z.object({
  /** A digest of its evidence. The rest holds only while that stays the same. */
  evidence: z.string(),
  /** The jobs that fixed it. */
  fixedBy: z.array(z.string()),
  /** The latest jobs, in a row, that left it unfixed. */
  unfixedBy: z.array(z.string()),
  /** A person turned its repair down. */
  rejected: z.boolean().optional(),
  pullRequest: z.string().optional(),
});
export type Past = z.infer<typeof pastSchema>;

const historySchema = z.object({ version: z.literal(1), issues: z.record(z.string(), pastSchema) });

/** By issue id. */
export function readHistory(root: string, project: string): Map<string, Past> {
  return new Map(Object.entries(readStored(root, `history/${project}.json`, historySchema)?.issues ?? {}));
}

/** Issues that come first are the first to go. */
export function writeHistory(root: string, project: string, issues: Map<string, Past>): void {
  writeStored(root, `history/${project}.json`, {
    version: 1,
    issues: Object.fromEntries([...issues].slice(-ISSUES_KEPT)),
  });
}

/** Adds to what is known of issues that the history has. */
export function amendHistory(root: string, project: string, ids: string[], change: Partial<Past>): void {
  const issues = readHistory(root, project);
  for (const id of ids) Object.assign(issues.get(id) ?? {}, change);
  writeHistory(root, project, issues);
}
