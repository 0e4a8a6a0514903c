import type { Part, RecordedResult } from '@stably/contracts';

/** For specs: a result whose test's id is its title. */
export function sampleResult(
  title: string,
  status: RecordedResult['status'],
  project = 'chromium',
): RecordedResult {
  return {
    test: { id: `${project} ${title}`, title, project, file: 'e2e/a.spec.ts', line: 1, column: 1 },
    status,
    serial: false,
    errors: [],
    findings: [],
    signals: [],
    durationMs: 1,
    attachments: [],
  };
}

export function samplePart(fields: Partial<Part> = {}): Part {
  return {
    version: 1,
    id: 'p',
    config: 'e2e/playwright.config.ts',
    project: 'e2e',
    startedAt: '2026-01-01T00:00:00.000Z',
    durationMs: 1000,
    results: [],
    errors: [],
    ...fields,
  };
}
