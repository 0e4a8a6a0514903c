import { z } from 'zod';
import { readStored, writeStored } from './store';

/** The app as it was at a project's last green run. */
const baselineSchema = z.object({
  version: z.literal(1),
  commit: z.string(),
  /** The text of the app's files that differed from the commit. */
  uncommitted: z.record(z.string(), z.string()),
});
export type Baseline = z.infer<typeof baselineSchema>;

export function readBaseline(root: string, project: string): Baseline | undefined {
  return readStored(root, `baselines/${project}.json`, baselineSchema);
}

export function writeBaseline(root: string, project: string, baseline: Baseline): void {
  writeStored(root, `baselines/${project}.json`, baseline);
}
