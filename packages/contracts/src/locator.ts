import { z } from 'zod';

/** A place in a file. Paths in records are relative to the workspace root, with `/`. Lines and columns start at 1. */
export const siteSchema = z.object({ file: z.string(), line: z.number(), column: z.number() });
export type Site = z.infer<typeof siteSchema>;

const patternSchema = z.object({ regex: z.string(), flags: z.string() });
export type Pattern = z.infer<typeof patternSchema>;

export const textSchema = z.union([z.string(), patternSchema]);
export type Text = z.infer<typeof textSchema>;

export type Value = Text | number | boolean | { steps: Step[] };

/**
 * One call of a locator chain, with the values it had at run time. `getByRole('button', { name: 'Pay' })` has
 * `arg` and `options`; `filter({ hasText })` has only `options`. `page.click('#a')` is one `locator` step.
 */
export interface Step {
  method: string;
  arg?: Value;
  options?: Record<string, Value>;
  /** The user's frames, innermost first. The first points at the method's name. */
  stack: Site[];
}

const valueSchema: z.ZodType<Value> = z.lazy(() =>
  z.union([textSchema, z.number(), z.boolean(), z.object({ steps: z.array(stepSchema) })]),
);

export const stepSchema: z.ZodType<Step> = z.object({
  method: z.string(),
  arg: valueSchema.optional(),
  options: z.record(z.string(), valueSchema).optional(),
  stack: z.array(siteSchema),
});

/** An argument of the call at `stack[0]` was `before` at run time and should be `after`. */
export const substitutionSchema = z.object({
  stack: z.array(siteSchema),
  /** The argument's index, then keys into it: `[1, 'name']` for getByRole's name, `[0, 2]` for an array item. */
  path: z.array(z.union([z.number(), z.string()])),
  before: textSchema,
  after: textSchema,
});
export type Substitution = z.infer<typeof substitutionSchema>;
