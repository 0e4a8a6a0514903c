import { z } from 'zod';
import { siteSchema, stepSchema, substitutionSchema } from './locator';

/** Replaces `[start, end)` of a file's text, counted in UTF-16 units with any BOM and CRs in place. */
export const editSchema = z.object({
  file: z.string(),
  start: z.number(),
  end: z.number(),
  text: z.string(),
});
export type Edit = z.infer<typeof editSchema>;

const stack = z.array(siteSchema);
const steps = z.array(stepSchema);

/** What the evidence says that a test should do instead. */
export const remedySchema = z.discriminatedUnion('kind', [
  /** Change literals. `wording` says that users read what changed, or that the test expects it. */
  z.object({
    kind: z.literal('substitute'),
    substitutions: z.array(substitutionSchema),
    wording: z.boolean(),
  }),
  /** Write `to` in place of the run of steps `from`. `selector` says the same as one string. */
  z.object({ kind: z.literal('relocate'), from: steps, to: steps, selector: z.string().optional() }),
  /** Click a new control before or after the call at `stack`, or whenever it shows after the visit at `stack`. */
  z.object({ kind: z.literal('click'), when: z.enum(['before', 'after', 'shown']), stack, control: steps }),
  /** Accept the browser's own dialog that the call at `stack` opens. */
  z.object({ kind: z.literal('accept'), stack }),
  /** Leave out the call at `stack`. */
  z.object({ kind: z.literal('drop'), stack }),
  /** Wait until the locator of the call at `stack` has one match. */
  z.object({ kind: z.literal('settle'), stack }),
  /** Make the edits that a model wrote for an issue. */
  z.object({
    kind: z.literal('written'),
    issue: z.string(),
    category: z.enum(['test_outdated', 'ui_change', 'unstable']),
    rootCause: z.string(),
    edits: z.array(editSchema),
  }),
  /** Wait as these edits say. */
  z.object({ kind: z.literal('synchronise'), edits: z.array(editSchema) }),
]);
export type Remedy = z.infer<typeof remedySchema>;
