import type { TestCase } from '@playwright/test/reporter';
import { StablyError, type Part } from '@stably/contracts';
import { z } from 'zod';
import { isPlainPath } from './store-layout';

export const locationSchema = z.object({ file: z.string(), line: z.number(), column: z.number() });
export const annotationsSchema = z.array(z.object({ type: z.string() })).default([]);
export const shardSchema = z
  .object({ current: z.int().positive(), total: z.int().positive().max(10_000) })
  .nullish();

export const errorSchema = z.object({
  message: z.string().optional(),
  value: z.string().optional(),
  stack: z.string().optional(),
  location: locationSchema.optional(),
});
export type ReportedError = z.infer<typeof errorSchema>;

export const attachmentSchema = z.object({
  name: z.string(),
  contentType: z.string(),
  path: z.string().optional(),
  base64: z.string().optional(),
});
export type ReportedAttachment = z.infer<typeof attachmentSchema>;

export const commitSchema = z.string().regex(/^[0-9a-f]{7,64}$/);

export const configSchema = z.object({
  rootDir: z.string(),
  configFile: z.string().optional(),
  /** Users may put anything here, under Playwright's own keys too. */
  metadata: z
    .object({
      ci: z.object({ commitHash: commitSchema, branch: z.string().optional() }).optional().catch(undefined),
      gitCommit: z.object({ hash: commitSchema, branch: z.string().optional() }).optional().catch(undefined),
    })
    .catch({}),
});

/** One try of a test. */
export interface Try {
  durationMs: number;
  errors: ReportedError[];
  attachments: ReportedAttachment[];
  output: string;
}

export interface ReportedTest {
  id: string;
  project: string;
  /** Of its groups, then its own. */
  titles: string[];
  /** From `rootDir`, as is the location's file. */
  spec: string;
  location: z.infer<typeof locationSchema>;
  annotations: z.infer<typeof annotationsSchema>;
  expectedStatus: string;
  outcome: ReturnType<TestCase['outcome']>;
  tries: Try[];
}

/** What a blob or JSON report says, still with the paths of the machine that wrote it. */
export interface Report
  extends z.infer<typeof configSchema>, Pick<Part, 'startedAt' | 'durationMs' | 'shard' | 'leg' | 'job'> {
  tests: ReportedTest[];
  errors: ReportedError[];
}

export function badReport(name: string, fault: string, cause: string): StablyError {
  return new StablyError(
    `${name} ${fault}.`,
    cause,
    "Give a whole report from Playwright's `blob` or `json` reporter, or a folder of those or of recorded runs.",
  );
}

export function newerReport(name: string, version: number): StablyError {
  return new StablyError(
    `${name} has format version ${version}.`,
    'This release of stably cannot read it.',
    'Upgrade stably.',
  );
}

export function parseJson(name: string, text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    // The parser's own message quotes the text, which may hold a secret.
    throw badReport(name, 'is not whole JSON', 'It was cut short, or other output was mixed into it.');
  }
}

export function parseAs<T>(name: string, schema: z.ZodType<T>, value: unknown): T {
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  throw badReport(name, 'is damaged', `At ${issue?.path.join('.') || 'its top'}: ${issue?.message}.`);
}

export function strayPath(name: string, path: string): StablyError {
  return badReport(
    name,
    `names the file ${JSON.stringify(path)}`,
    'That path leads outside the report, or to a file on the denylist.',
  );
}

export function requirePlainPath(name: string, path: string): void {
  if (!isPlainPath(path)) throw strayPath(name, path);
}
