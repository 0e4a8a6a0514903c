import type { Sources } from '@stably/contracts';
import { z } from 'zod';
import type { Redactor } from './redaction';
import { readStored, writeStored } from './store';

const LARGEST_REMEMBERED = 500_000;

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

export function baselineOf(
  commit: string,
  files: string[],
  sources: Pick<Sources, 'read'>,
  redactor: Redactor,
): Baseline {
  const uncommitted = files
    .map((file) => [file, sources.read(file) ?? ''] as const)
    .filter(([, text]) => text.length < LARGEST_REMEMBERED)
    .map(([file, text]) => [file, redactor.text(text)]);
  return { version: 1, commit, uncommitted: Object.fromEntries(uncommitted) };
}
