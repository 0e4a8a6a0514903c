import { stripVTControlCharacters } from 'node:util';
import type { Suite, TestCase, TestError, TestResult } from '@playwright/test/reporter';
import type { Failure, Result } from '@stably/contracts';
import type { Outcome } from './protocol';
import { relativeTo, userFrames } from './stack';

const MESSAGE_KEPT = 6000;

export function failureOf(root: string, error: TestError): Failure {
  const message = stripVTControlCharacters(error.message ?? error.value ?? 'Unknown error');
  const frames = userFrames(root, error.stack);
  const place = error.location && { ...error.location, file: relativeTo(root, error.location.file) };
  return {
    // Whole lines only: half of a secret would escape redaction.
    message:
      message.length > MESSAGE_KEPT
        ? message.slice(0, Math.max(message.lastIndexOf('\n', MESSAGE_KEPT), message.indexOf('\n')))
        : message,
    stack: frames.length > 0 || !place ? frames : [place],
  };
}

export function statusOf(test: TestCase): Result['status'] {
  const outcome = test.outcome();
  if (outcome === 'skipped') return test.expectedStatus === 'skipped' ? 'skipped' : 'blocked';
  return ({ expected: 'passed', unexpected: 'failed', flaky: 'flaky' } as const)[outcome];
}

export function titleOf(test: TestCase): string {
  return test.titlePath().slice(3).join(' › ');
}

type Inner = Suite & { _parallelMode?: string; _hooks?: { type: string }[] };

function suitesAround(suite: Suite | undefined): Inner[] {
  return suite ? [suite, ...suitesAround(suite.parent)] : [];
}

/** Tests that run in order after a `beforeAll` often share its page, whether or not they say `serial`. */
function isSerial(test: TestCase): boolean {
  const suites = suitesAround(test.parent);
  const modes = suites.map((suite) => suite._parallelMode).filter((mode) => mode !== 'none');
  const shares = suites.some((suite) => suite._hooks?.some(({ type }) => type === 'beforeAll'));
  return modes.includes('serial') || (shares && modes[0] !== 'parallel');
}

/** The first attempt that failed, or else the last. */
export function tellingResultOf(test: TestCase): TestResult | undefined {
  return test.results.find((result) => result.errors.length > 0) ?? test.results.at(-1);
}

export function outcomeOf(root: string, test: TestCase): Outcome {
  const status = statusOf(test);
  const telling = tellingResultOf(test);
  // `test.location` is in a helper's file where one declares the test; Playwright selects tests by their spec.
  let spec = test.parent;
  while (spec.type !== 'file' && spec.parent) spec = spec.parent;
  const place = spec.location && spec.location.file !== test.location.file ? spec.location : test.location;
  return {
    test: {
      id: test.id,
      title: titleOf(test),
      project: test.parent.project()?.name ?? '',
      ...place,
      file: relativeTo(root, place.file),
    },
    status,
    serial: isSerial(test),
    errors: status === 'passed' ? [] : (telling?.errors.map((error) => failureOf(root, error)) ?? []),
    retry: telling?.retry ?? 0,
  };
}
