import { z } from 'zod';
import { siteSchema, stepSchema, textSchema } from './locator';
import { remedySchema } from './remedy';

export const evidenceSchema = z.object({
  kind: z.enum(['diff', 'removal', 'model', 'fingerprint', 'page', 'signal', 'timing', 'error', 'image']),
  summary: z.string(),
  file: z.string().optional(),
  line: z.number().optional(),
  commit: z.string().optional(),
  /** The change of the app that it names, as one hunk of a unified diff. Only in a report. */
  hunk: z.string().optional(),
});
export type Evidence = z.infer<typeof evidenceSchema>;

/** A fetch or XHR, a new page or a download that an action set off. */
const consequenceSchema = z.object({
  event: z.enum(['request', 'popup', 'download']),
  method: z.string().optional(),
  url: z.string().optional(),
  /** The first action, `goto` or fruitless read that ran while the request was open. */
  overtakenBy: z.object({ action: z.string(), stack: z.array(siteSchema) }).optional(),
  /** What the page had none of until the response came. */
  shown: stepSchema.optional(),
});
export type Consequence = z.infer<typeof consequenceSchema>;

/** Something that the probe saw go wrong at one step of a test. */
export const findingSchema = z.object({
  /**
   * `dead`: nothing matches a locator that has to match. `mismatch`: an assertion got another value.
   * `ambiguous`: several match where one must. `blocked`: the element is there, and cannot be acted on.
   * `race`: the step came too early. `absent`: nothing matches, and the step does not mind.
   */
  kind: z.enum(['dead', 'mismatch', 'ambiguous', 'blocked', 'race', 'absent']),
  action: z.string(),
  stack: z.array(siteSchema),
  steps: z.array(stepSchema),
  expected: z.array(textSchema).optional(),
  received: z.string().optional(),
  url: z.string(),
  /** Set where the page was still busy when the time ran out: the requests that were open, if any. */
  pending: z.array(z.object({ method: z.string(), url: z.string() })).optional(),
  /** All that the test's last action set off. For an earlier one, only the requests that were overtaken. */
  caused: z.array(consequenceSchema).optional(),
  remedy: remedySchema.optional(),
  /** The probe took the remedy, and the test went on. */
  followed: z.boolean(),
  evidence: z.array(evidenceSchema),
  /** Evidence that the app is at fault. */
  against: z.array(evidenceSchema),
});
export type Finding = z.infer<typeof findingSchema>;

/** A sign of trouble on the page, whatever the test was doing. */
export const signalSchema = z.object({
  kind: z.enum(['page-error', 'server-error', 'not-found', 'unreachable', 'broken-text', 'error-message']),
  text: z.string(),
  url: z.string().optional(),
  stack: z.string().optional(),
});
export type Signal = z.infer<typeof signalSchema>;

export const testSchema = siteSchema.extend({
  id: z.string(),
  title: z.string(),
  /** The Playwright project. */
  project: z.string(),
});
export type Test = z.infer<typeof testSchema>;

const failureSchema = z.object({ message: z.string(), stack: z.array(siteSchema) });
export type Failure = z.infer<typeof failureSchema>;

export const resultSchema = z.object({
  test: testSchema,
  /** `blocked` tests were meant to run and did not, because another one failed first. */
  status: z.enum(['passed', 'failed', 'flaky', 'skipped', 'blocked']),
  /** It runs after, and may rely on, the other tests of its file. */
  serial: z.boolean(),
  errors: z.array(failureSchema),
  findings: z.array(findingSchema),
  signals: z.array(signalSchema),
  /** The PNG files of the screenshots that differed. */
  images: z
    .array(z.object({ name: z.string(), kind: z.enum(['expected', 'actual', 'diff']), base64: z.string() }))
    .optional(),
});
export type Result = z.infer<typeof resultSchema>;

export const runSchema = z.object({
  version: z.literal(1),
  results: z.array(resultSchema),
  /** Faults outside any test. */
  errors: z.array(failureSchema),
});
export type Run = z.infer<typeof runSchema>;
