import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import type { JobStart, Part, Plan, RecordedResult, ReportedIssue } from '@stably/contracts';
import { onTestFinished } from 'vitest';
import { startDashboard, type Dashboard, type DashboardOptions } from './server';

export const API_KEY = 'the-key-of-the-spec';

export interface Answer {
  status?: number;
  headers: NodeJS.Dict<string | string[]>;
  text: string;
}

interface Served extends Dashboard {
  root: string;
  /** Sends only the given headers. A body makes it a POST. */
  ask(path: string, headers?: Record<string, string>, body?: string): Promise<Answer>;
  /** With the API key. */
  json(path: string, body?: object): Promise<object>;
}

/** For specs: a folder with these files, removed when the test ends. An object is written as JSON. */
export function tempFolder(files: Record<string, string | object>): string {
  const root = mkdtempSync(join(tmpdir(), 'stably é '));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  for (const [file, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, file)), { recursive: true });
    const isRaw = typeof content === 'string' || Buffer.isBuffer(content);
    writeFileSync(join(root, file), isRaw ? content : JSON.stringify(content));
  }
  return root;
}

/** For specs: a dashboard over these files, whose CLI is their `cli.mjs`. */
export async function tempDashboard(
  files: Record<string, string | object> = {},
  options: Partial<DashboardOptions> = {},
): Promise<Served> {
  const root = tempFolder({ 'assets/main.js': '// the page', ...files });
  const project = { root: 'e2e', sourceRoot: 'e2e', isApp: false, dependencies: [], starts: [] };
  const dashboard = await startDashboard({
    ...{ root, port: '0', host: '127.0.0.1', allowedHosts: [], env: { STABLY_API_KEY: API_KEY } },
    ...{ assets: join(root, 'assets'), cli: [join(root, 'cli.mjs')], onFault: console.error },
    projects: async () => ['e2e', '@org/shop-e2e'].map((name) => ({ ...project, name })),
    ...options,
  });
  onTestFinished(dashboard.close);
  const ask: Served['ask'] = (path, headers, body) =>
    new Promise((resolve, reject) => {
      request(dashboard.url, { path, headers, method: body === undefined ? 'GET' : 'POST' }, async (answer) =>
        resolve({ status: answer.statusCode, headers: answer.headers, text: await text(answer) }),
      )
        .on('error', reject)
        .end(body);
    });
  const json: Served['json'] = async (path, body) => {
    const answer = await ask(path, { authorization: `Bearer ${API_KEY}` }, body && JSON.stringify(body));
    return { code: answer.status, ...JSON.parse(answer.text) };
  };
  return { ...dashboard, root, ask, json };
}

export function sampleResult(title: string, status: RecordedResult['status']): RecordedResult {
  const test = { id: title, title, project: '', file: 'e2e/a.spec.ts', line: 1, column: 1 };
  return {
    test,
    status,
    serial: false,
    errors: [],
    findings: [],
    signals: [],
    durationMs: 1,
    attachments: [],
  };
}

export function samplePart(day: number, results: RecordedResult[], fields: Partial<Part> = {}): Part {
  const startedAt = new Date(Date.UTC(2026, 0, day)).toISOString();
  const suite = { config: 'e2e/playwright.config.ts', project: 'e2e' };
  return { version: 1, id: 'p', ...suite, startedAt, durationMs: 1, results, errors: [], ...fields };
}

export function sampleStart(fields: Partial<JobStart> = {}): JobStart {
  const job = { project: 'e2e', command: 'fix', startedAt: '2026-02-01T00:00:00.000Z' } as const;
  return { version: 1, ...job, host: 'runner', pid: 1, steerable: true, ...fields };
}

export function samplePlan(statuses: ReportedIssue['status'][], fields: Partial<Plan['report']> = {}): Plan {
  const { project, command, startedAt } = sampleStart();
  const blank = { category: 'test_outdated', rootCause: 'A cause', diff: '', outcome: '' } as const;
  return {
    version: 1,
    report: {
      ...{ version: 1, project, command, startedAt, durationMs: 1, repairs: 'none', notes: [] },
      success: statuses.every((status) => status === 'fixed'),
      tests: { passed: 1, repaired: 0, failing: 0, skipped: 0 },
      issues: statuses.map((status, at) => ({ ...blank, id: `i${at}`, status, tests: [], evidence: [] })),
      ...fields,
    },
    repairs: [],
    scope: { testFiles: [], appAllowlist: [] },
  };
}
