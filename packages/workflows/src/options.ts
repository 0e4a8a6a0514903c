import { z } from 'zod';

export const DEFAULT_SHARDS = 3;

/** The options of `nx g stably:ci`. They have no zod defaults: Nx would fill those in over the remembered values. */
export const ciOptionsSchema = z
  .strictObject({
    shards: z
      .int()
      .min(1)
      // The most jobs that a GitHub matrix may have.
      .max(256)
      .describe(`How many machines run the tests. Default: ${DEFAULT_SHARDS}.`),
    env: z
      .string()
      .describe(
        'The entry of `environments` in `stably.yaml` to test in. Its references are mapped from secrets. Empty for none.',
      ),
    branch: z
      .string()
      .min(1)
      .describe("The branch whose pushes are tested. Default: the repository's default branch."),
    force: z.boolean().describe('Also replace workflows that a person wrote or edited.'),
  })
  .partial();
export type CiOptions = z.infer<typeof ciOptionsSchema>;
