import { appendFileSync, statSync } from 'node:fs';
import { StablyError, type Report } from '@stably/contracts';
import { renderJobSummary } from '@stably/report';
import { createRedactor } from '@stably/workspace';
import type { Env } from './published';

/** GitHub drops the whole summary of a step that writes more. */
const SUMMARY_BYTES = 1024 * 1024;

export function appendSummary(env: Env, render: (bytes: number) => string): void {
  const path = env['GITHUB_STEP_SUMMARY'];
  if (!path) return;
  try {
    const used = statSync(path, { throwIfNoEntry: false })?.size ?? 0;
    const page = render(SUMMARY_BYTES - used - 1);
    if (page) appendFileSync(path, used > 0 ? `\n${page}` : page);
  } catch (error) {
    throw new StablyError(
      `GITHUB_STEP_SUMMARY is ${path}, which cannot be written.`,
      (error as Error).message,
      'Point it at a file, or unset it.',
    );
  }
}

/** Adds reports to the job's summary on GitHub Actions, and does nothing elsewhere. */
export function writeJobSummary(root: string, reports: Report[], env: Env): void {
  if (reports.length > 0)
    appendSummary(env, (bytes) => renderJobSummary(createRedactor(root, [], env).record(reports), bytes));
}
