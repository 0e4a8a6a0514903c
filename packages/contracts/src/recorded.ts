import { z } from 'zod';
import { sightingSchema } from './fingerprint';
import { siteSchema } from './locator';
import { findingSchema, resultSchema, runSchema } from './run';
import { treeSchema } from './tree';

const attachmentSchema = z.object({
  kind: z.enum(['screenshot', 'trace', 'dom', 'log']),
  /** From the run's folder. */
  file: z.string(),
});
export type Attachment = z.infer<typeof attachmentSchema>;

/** A step that would have failed, and that auto-heal got past while the test ran. */
export const healSchema = z.object({
  kind: z.enum(['locator', 'screenshot']),
  /** One line. */
  summary: z.string(),
  /** The step, in the test's code. */
  site: siteSchema.optional(),
  /** `words` are the locator's own or its description's. */
  decidedBy: z.enum(['fingerprint', 'words', 'model', 'pixels']),
  /** For a locator. */
  finding: findingSchema.optional(),
  /** For a screenshot: the images that were compared. */
  attachments: z.array(attachmentSchema).optional(),
});
export type Heal = z.infer<typeof healSchema>;

const recordedResultSchema = resultSchema.omit({ images: true }).extend({
  durationMs: z.number(),
  attachments: z.array(attachmentSchema),
  heals: z.array(healSchema).optional(),
});
export type RecordedResult = z.infer<typeof recordedResultSchema>;

/** Holds a RunEnvironment as JSON, where `--env` or `--env-file` is given. */
export const ENVIRONMENT_VARIABLE = 'STABLY_ENVIRONMENT';

/** `--env`, and each `--env-file` from the workspace root. It holds no value. */
const runEnvironmentSchema = z.object({ name: z.string().optional(), files: z.array(z.string()) });
export type RunEnvironment = z.infer<typeof runEnvironmentSchema>;

/** What one Playwright process saw: a whole suite, a shard, a matrix job or an atomized target. It is redacted. */
export const partSchema = z.object({
  version: z.literal(1),
  id: z.string(),
  /** The Playwright config, from the workspace root. Every other path is from there too. */
  config: z.string(),
  /** The e2e project. */
  project: z.string(),
  startedAt: z.string(),
  durationMs: z.number(),
  /** Absent where a report does not say what it ran against. */
  tree: treeSchema.optional(),
  branch: z.string().optional(),
  environment: runEnvironmentSchema.optional(),
  /** Where its `baseURL`s led, other than to the machine that it ran on. */
  hosts: z.array(z.string()).optional(),
  shard: z.object({ current: z.number(), total: z.number() }).optional(),
  /** What was selected before sharding, such as `chromium`. Each leg has its own set of shards. */
  leg: z.string().optional(),
  /** The CI job with its platform, and a number that grows each time that the job runs again. */
  job: z.object({ name: z.string(), attempt: z.number().optional() }).optional(),
  results: z.array(recordedResultSchema),
  errors: runSchema.shape.errors,
  /** What locators matched in tests that passed, by `sightingKey`. */
  sightings: z.record(z.string(), z.array(sightingSchema)).optional(),
});
export type Part = z.infer<typeof partSchema>;

/** The parts below `.stably/runs/<id>/`, oldest first. */
export interface RecordedRun {
  id: string;
  parts: Part[];
}

/** One project's parts of a run, as one. */
export interface MergedRun extends Pick<Part, 'results' | 'errors'> {
  id: string;
  /** The distinct states that the parts ran against. */
  trees: Part['tree'][];
  /** Those of the parts with failures, or else of all. */
  hosts: string[][];
  /** Such as `2/3`. */
  missingShards: string[];
  sightings: NonNullable<Part['sightings']>;
}
