import { z } from 'zod';
import { reportSchema } from './report';
import { resultSchema } from './run';

export const PHASES = ['initializing', 'triage', 'fixing', 'validation', 'complete'] as const;
export type Phase = (typeof PHASES)[number];

const stepEvents = [
  z.object({ type: z.literal('phase'), phase: z.enum(PHASES), message: z.string() }),
  z.object({ type: z.literal('activity'), message: z.string() }),
  z.object({
    type: z.literal('test'),
    title: z.string(),
    status: resultSchema.shape.status,
    done: z.number(),
    total: z.number(),
  }),
  /** The files that the edits under trial touch. */
  z.object({ type: z.literal('files'), files: z.array(z.string()) }),
] as const;

const stepEventSchema = z.discriminatedUnion('type', stepEvents);
export type ProgressEvent =
  z.infer<typeof stepEventSchema> | { type: 'report'; report: z.infer<typeof reportSchema> };
export type Emit = (event: ProgressEvent) => void;

/** Who is doing a job. `pid` means something only on `host`. */
export const jobStartSchema = z.object({
  version: z.literal(1),
  ...reportSchema.pick({ project: true, command: true, startedAt: true, run: true }).shape,
  host: z.string(),
  pid: z.number(),
  /** It has a model, and so can take guidance. */
  steerable: z.boolean(),
  /** It runs elsewhere, and streams here. */
  remote: z.boolean().optional(),
});
export type JobStart = z.infer<typeof jobStartSchema>;

/** One line of a job's journal. `at` is in milliseconds since the epoch. */
export const entrySchema = z.object({ version: z.literal(1), at: z.number(), event: stepEventSchema });
export type Entry = z.infer<typeof entrySchema>;
