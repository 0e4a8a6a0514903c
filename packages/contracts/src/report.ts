import { z } from 'zod';
import { CATEGORIES, type Category } from './categories';
import { editSchema } from './remedy';
import { spendSchema } from './workbench';
import { evidenceSchema, testSchema } from './run';
import { treeSchema } from './tree';

const categorySchema = z.enum(Object.keys(CATEGORIES) as [Category, ...Category[]]);

const sizeSchema = z.object({ width: z.number(), height: z.number() });

/** In CSS pixels from the picture's corner. It may lie outside the picture. */
const markSchema = sizeSchema.extend({
  x: z.number(),
  y: z.number(),
  /** `element` is the step's own, `successor` took its place, and `missing` is where it was on a green run. */
  kind: z.enum(['element', 'successor', 'missing']),
});
export type Mark = z.infer<typeof markSchema>;

/** `file` is a JPEG, from the workspace root. It is absent where the page showed a secret. */
const pictureSchema = sizeSchema.extend({ file: z.string().optional(), mark: markSchema.optional() });
export type Picture = z.infer<typeof pictureSchema>;

const reportedIssueSchema = z.object({
  id: z.string(),
  category: categorySchema,
  status: z.enum(['fixed', 'unfixed', 'flagged', 'skipped']),
  tests: z.array(testSchema),
  rootCause: z.string(),
  evidence: z.array(evidenceSchema),
  /** The verified repair as a unified diff; empty unless the issue is fixed. */
  diff: z.string(),
  /** An edit that was considered and not made. */
  suggestion: z.string().optional(),
  outcome: z.string(),
  /** What a model used on it, and what it had to say. */
  model: spendSchema.extend({ said: z.string() }).optional(),
  modelCouldTake: z.boolean().optional(),
  /** The address of the pull request that holds its repair. */
  pullRequest: z.string().optional(),
  /** The page where a test was stuck, and where a test ended in the clean re-run. */
  pictures: z.object({ failing: pictureSchema.optional(), repaired: pictureSchema.optional() }).optional(),
  /** The scrubbed trace of one test's clean re-run, from the workspace root, and that test's title. */
  trace: z.object({ file: z.string(), title: z.string() }).optional(),
});
export type ReportedIssue = z.infer<typeof reportedIssueSchema>;

export const reportSchema = z.object({
  version: z.literal(1),
  /** Names its folder in `.stably/jobs/`. */
  job: z.string().optional(),
  /** The recorded run that it started from. */
  run: z.string().optional(),
  project: z.string(),
  command: z.enum(['triage', 'fix', 'validate']),
  success: z.boolean(),
  /** Whether the repairs are in the working tree. */
  repairs: z.enum(['none', 'dry-run', 'pending', 'applied']),
  startedAt: z.string(),
  durationMs: z.number(),
  /** `passed` counts tests that pass as they are, `repaired` those that pass with the repairs. */
  tests: z.object({ passed: z.number(), repaired: z.number(), failing: z.number(), skipped: z.number() }),
  issues: z.array(reportedIssueSchema),
  notes: z.array(z.string()),
});
export type Report = z.infer<typeof reportSchema>;

/** The stored files that a report names, from the workspace root. Any of them may be gone. */
export function filesOf({ issues }: Report): string[] {
  const files = issues.flatMap(({ pictures, trace, evidence }) =>
    [
      pictures?.failing,
      pictures?.repaired,
      trace,
      ...evidence.filter(({ kind }) => kind === 'image'),
    ].flatMap((item) => item?.file ?? []),
  );
  return [...new Set(files)];
}

/** One issue's verified edits. `hashes` holds the SHA-256 of each file's text that they were made against. */
const repairSchema = z.object({
  issue: z.string(),
  category: categorySchema,
  edits: z.array(editSchema),
  hashes: z.record(z.string(), z.string()),
  /** The text that each edit replaces. Without it, a file that is already repaired looks like a conflict. */
  replaced: z.array(z.string()).optional(),
});
export type Repair = z.infer<typeof repairSchema>;

/** What a project's repairs may touch. */
const scopeSchema = z.object({
  testFiles: z.array(z.string()),
  /** Globs or folders of app code; empty unless `appCode` is `fix`. */
  appAllowlist: z.array(z.string()),
});
export type WriteScope = z.infer<typeof scopeSchema>;

/** The cached output of `fix`: everything that is needed to apply its repairs again. */
export const planSchema = z.object({
  version: z.literal(1),
  report: reportSchema,
  repairs: z.array(repairSchema),
  scope: scopeSchema,
  /** The files that the tests ran against, before any repair, and the project folders that cannot matter to them. */
  basis: z.object({ tree: treeSchema, unrelated: z.array(z.string()) }).optional(),
  /** A digest of each issue's evidence, for the history. */
  evidence: z.record(z.string(), z.string()).optional(),
});
export type Plan = z.infer<typeof planSchema>;
