import type { Calls, FailureNote, Outcome } from './protocol';

export type Witnessed = Parameters<Calls['witnessed']>[0];

/** A test may catch a step's error and go on, so only its outcome tells which step it failed at. */
export function noteOf({ test, retry, errors }: Outcome, all: Witnessed[]): FailureNote | undefined {
  if (errors.length === 0) return undefined;
  const latest = all.filter((note) => note.test === test.id && note.retry === retry).reverse();
  const site = errors.find(({ stack }) => stack.length > 0)?.stack[0];
  const note =
    latest.find(({ step }) => step && step.file === site?.file && step.line === site.line) ??
    latest.find(({ step }) => !step);
  return (
    note && {
      test: test.id,
      retry,
      tree: note.tree,
      shown: note.shown,
      screenshot: note.screenshot,
      log: note.log,
    }
  );
}
