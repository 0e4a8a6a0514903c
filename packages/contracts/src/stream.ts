import { z } from 'zod';
import { entrySchema, jobStartSchema } from './events';
import { planSchema } from './report';

/** What a job elsewhere posts to a dashboard's `/v1/jobs/{job}`, about once a second. A batch may arrive twice. */
export const batchSchema = z.object({
  version: z.literal(1),
  start: jobStartSchema,
  /** How many entries came before these. */
  offset: z.int().nonnegative(),
  entries: z.array(entrySchema),
  /** In the last batch: the outcome, and the files of the job's folder that its report names, in base64. */
  plan: planSchema.optional(),
  files: z.record(z.string(), z.base64()).optional(),
});
export type Batch = z.infer<typeof batchSchema>;

/** All the guidance for the job so far. */
export const batchReplySchema = z.object({ guidance: z.array(z.string()) });
