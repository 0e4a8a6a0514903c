import { z } from 'zod';
import { LOCATOR_KINDS } from './fingerprint';

const policy = z.enum(['fix', 'flag']);

const dollars = z.number().nonnegative();
const priceSchema = z.strictObject({
  input: dollars,
  output: dollars,
  cacheRead: dollars,
  cacheWrite: dollars,
});
export type Price = z.infer<typeof priceSchema>;

const fixSettings = {
  testCode: policy.describe('`fix` repairs stale tests. `flag` gives the edit as advice and writes nothing.'),
  appCode: policy.describe('`flag` reports bugs. `fix` may also patch app code inside `healAllowlist`.'),
  healAllowlist: z
    .array(z.string().min(1))
    .describe(
      'Folders or globs of app code that `appCode: fix` may patch. Default: the source roots of what the e2e project depends on.',
    ),
  locatorOrder: z
    .array(z.enum(LOCATOR_KINDS))
    .min(1)
    .describe(
      "The kinds of locator to write, best first. Default: test id, role and label in the order of the suite's own habit, then the rest.",
    ),
  maxBudgetUsd: z
    .number()
    .nonnegative()
    .describe('The most that one command may spend on a model, in US dollars.'),
  maxTurnsPerIssue: z.int().positive().describe('The most model turns for one issue.'),
  maxParallelWorkers: z.int().positive().describe('How many issues a model works on at once.'),
  skipAfterConsecutiveUnfixed: z
    .int()
    .positive()
    .describe('Skip an issue once this many runs in a row have left it unfixed. Default: never.'),
  rules: z.string().describe('Instructions for the model.'),
  model: z.string().min(1).describe('The Claude model to use.'),
  price: priceSchema.describe(
    'US dollars per million `input`, `output`, `cacheRead` and `cacheWrite` tokens, for a model with no known price.',
  ),
};

export const FIX_DEFAULTS = {
  testCode: 'fix',
  appCode: 'flag',
  maxBudgetUsd: 50,
  maxTurnsPerIssue: 50,
  maxParallelWorkers: 2,
  model: 'claude-sonnet-5-5',
} as const;

const fixSettingsSchema = z.strictObject(fixSettings).partial();

const scheduleSchema = z.strictObject({
  cron: z.string().describe('When to run, as a five-field cron expression in UTC.'),
  stablyTestArgs: z.string().optional().describe('Arguments for Playwright.'),
  autofix: z.boolean().optional().describe('Overrides the top-level `autofix`.'),
});

/** `stably.yaml`. */
export const configSchema = z
  .strictObject({
    version: z.literal(1).describe('The format of this file.'),
    autofix: z.boolean().describe('Whether a red `stably test` goes on to `fix`. Off unless set.'),
    schedules: z
      .record(z.string(), scheduleSchema)
      .describe(
        'Scheduled runs by name, each with `cron`, `stablyTestArgs` and `autofix`. `nx g stably:ci` writes a workflow for each.',
      ),
    environments: z
      .record(z.string(), z.record(z.string(), z.string()))
      .describe(
        'Sets of environment variables by name, for `--env`. A secret is given as `${NAME}`, never as its value.',
      ),
    agent: z.strictObject({ fix: fixSettingsSchema }).partial(),
  })
  .partial();
export type Config = z.infer<typeof configSchema>;

export const autoHealSchema = z
  .strictObject({
    locators: z
      .boolean()
      .describe(
        'Go on past a dead locator that has `describe()`, where its element is found. Off unless set.',
      ),
    screenshots: z
      .boolean()
      .describe(
        'Let `toHaveScreenshot()` pass where the images differ only by render noise. Off unless set.',
      ),
  })
  .partial();
export type AutoHeal = z.infer<typeof autoHealSchema>;

/** `stably.config.ts`. */
export const runConfigSchema = z.strictObject({ autoHeal: autoHealSchema }).partial();

const selectionSchema = z
  .strictObject({
    spec: z
      .string()
      .min(1)
      .describe('Run only the spec files whose path contains this text. `:line` may follow.'),
    grep: z.string().min(1).describe('Run only the tests whose title matches this regular expression.'),
    playwrightProject: z.string().min(1).describe('Run only this Playwright project.'),
    since: z
      .string()
      .min(1)
      .describe(
        'The commit to compare the app with. Default: the last green run, the Nx base, and the commit that removed a literal.',
      ),
    config: z
      .string()
      .min(1)
      .describe("The Playwright config, from the workspace root. Default: the project's own."),
  })
  .partial();

const runIdSchema = z
  .string()
  .min(1)
  .optional()
  .describe(
    'A recorded run to start from: its id, or the path of a Playwright blob or JSON report, or of a folder of them.',
  );

/** The options of each executor. */
export const optionSchemas = {
  triage: selectionSchema.extend({ runId: runIdSchema }),
  validate: selectionSchema,
  fix: selectionSchema.extend({
    runId: runIdSchema,
    retrySkipped: z.boolean().optional().describe('Also try the issues that their history would skip.'),
    dryRun: z.boolean().optional().describe('Verify the repairs and show the diff, but write nothing.'),
    ...fixSettingsSchema.shape,
  }),
};

export type Command = keyof typeof optionSchemas;
export type Options = z.infer<typeof optionSchemas.fix>;
export type Settings = Options & Required<Pick<Options, keyof typeof FIX_DEFAULTS>>;
