import { join, posix } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import type { TestCase } from '@playwright/test/reporter';
import { unique, type Attachment, type Part, type RecordedResult } from '@stably/contracts';
import { failureOf, outcomeOf } from '@stably/playwright';
import { relocator, type Origin } from './import-paths';
import type { Report, ReportedAttachment, ReportedError, ReportedTest } from './import-report';

/** Past these, a report's failures are kept without their attachments. */
const FAILURES_ATTACHED = 200;

/** A part whose attachments' `file` is a key of `files`. Each is at a path of its report, or came by value. */
export interface Draft {
  part: Part;
  files: Map<string, { path?: string; content?: Buffer }>;
}

/** Videos cannot be scrubbed, and what else a test attaches may be anything. */
function kindOf({ name, contentType }: ReportedAttachment): Attachment['kind'] | undefined {
  if (contentType === 'application/zip') return name === 'trace' ? 'trace' : undefined;
  if (/^image\/(png|jpeg)/.test(contentType)) return 'screenshot';
  if (name.endsWith('error-context') || contentType.startsWith('text/html')) return 'dom';
  return contentType.startsWith('text/plain') ? 'log' : undefined;
}

/** A trace is often taken only on a retry. */
function attach({ tries }: ReportedTest, telling: number, files: Draft['files']): Attachment[] {
  const add = (
    kind: Attachment['kind'],
    name: string,
    source: { path?: string; content?: Buffer },
  ): Attachment => {
    const file = `${files.size}/${name}`;
    files.set(file, source);
    return { kind, file };
  };
  const { attachments = [], output = '' } = tries[telling] ?? {};
  const isTrace = (attachment: ReportedAttachment): boolean => kindOf(attachment) === 'trace';
  const traces = [attachments, ...tries.map((one) => one.attachments)]
    .find((all) => all.some(isTrace))
    ?.filter(isTrace);
  return [
    ...unique([...attachments, ...(traces ?? [])]).flatMap((attachment) => {
      const { name, path, base64 = '' } = attachment;
      const kind = kindOf(attachment);
      if (!kind) return [];
      const extension = { screenshot: '.png', trace: '.zip', dom: '.txt', log: '.txt' }[kind];
      const source = path ? { path } : { content: Buffer.from(base64, 'base64') };
      return add(kind, posix.parse(name).name + (posix.extname(path ?? '') || extension), source);
    }),
    ...(output ? [add('log', 'output.log', { content: Buffer.from(stripVTControlCharacters(output)) })] : []),
  ];
}

/** The report as if it had been made in `root`, read by the code that reads a live run. */
export function draftOf(root: string, report: Report, origin: Origin): Draft {
  const relocate = relocator(origin);
  const here = (path: string): string => join(root, origin.fileOf(path));
  const errorHere = ({ message, value, stack, location }: ReportedError): ReportedError => ({
    message: message && relocate(stripVTControlCharacters(message), (file) => file),
    value,
    stack: stack && relocate(stack, (file) => join(root, file)),
    location: location && { ...location, file: here(location.file) },
  });

  const files: Draft['files'] = new Map();
  let failures = 0;
  const resultOf = (test: ReportedTest): RecordedResult => {
    const isSerial = test.annotations.some(({ type }) => type === 'serial');
    const testCase = {
      id: test.id,
      location: { ...test.location, file: here(test.location.file) },
      expectedStatus: test.expectedStatus,
      outcome: () => test.outcome,
      titlePath: () => ['', test.project, test.spec, ...test.titles],
      results: test.tries.map(({ errors }, retry) => ({ errors: errors.map(errorHere), retry })),
      parent: {
        type: 'file',
        location: { file: here(test.spec), line: 0, column: 0 },
        project: () => ({ name: test.project }),
        _parallelMode: isSerial ? 'serial' : 'none',
      },
    };
    const { retry, ...outcome } = outcomeOf(root, testCase as unknown as TestCase);
    const isAttached = outcome.errors.length > 0 && ++failures <= FAILURES_ATTACHED;
    return {
      ...outcome,
      findings: [],
      signals: [],
      durationMs: test.tries.reduce((sum, { durationMs }) => sum + Math.max(durationMs, 0), 0),
      attachments: isAttached ? attach(test, retry, files) : [],
    };
  };

  const { startedAt, durationMs, shard, leg, job } = report;
  const { ci, gitCommit } = report.metadata;
  const part: Part = {
    version: 1,
    id: '',
    config: origin.config,
    project: origin.project,
    startedAt,
    durationMs,
    // A report cannot vouch for uncommitted files, and only CI starts with none.
    tree: ci && { commit: gitCommit?.hash ?? ci.commitHash, uncommitted: {} },
    branch: [ci?.branch, gitCommit?.branch].find((branch) => branch && branch !== 'HEAD'),
    shard,
    leg,
    job,
    results: report.tests.map(resultOf),
    errors: unique(report.errors.map((error) => failureOf(root, errorHere(error)))),
  };
  return { part, files };
}
