import { z } from 'zod';

/** The state of a workspace's files, comparable between machines. */
export const treeSchema = z.object({
  commit: z.string(),
  /** Git's blob id for each file that differed from the commit; empty for a deleted one. */
  uncommitted: z.record(z.string(), z.string()),
});
export type Tree = z.infer<typeof treeSchema>;
