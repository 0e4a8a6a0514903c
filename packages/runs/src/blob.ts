import { basename } from 'node:path';
import { groupBy } from '@stably/contracts';
import { z } from 'zod';
import {
  annotationsSchema,
  attachmentSchema,
  badReport,
  configSchema,
  errorSchema,
  locationSchema,
  newerReport,
  parseAs,
  parseJson,
  requirePlainPath,
  shardSchema,
  type Report,
  type ReportedTest,
  type Try,
} from './import-report';

const VERSION = 2;
/** Most of a report, and of no use here. */
const STEP = '{"method":"onStep';

const testSchema = z.object({
  testId: z.string(),
  title: z.string(),
  location: locationSchema,
  annotations: annotationsSchema,
});
const suiteSchema = z.object({
  title: z.string(),
  location: locationSchema,
  get entries() {
    return z.array(z.union([testSchema, suiteSchema]));
  },
});
const attachmentsSchema = z.array(attachmentSchema).default([]);

const EVENTS = {
  onBlobReportMetadata: z.object({
    version: z.number(),
    userAgent: z.string().default(''),
    shard: shardSchema,
  }),
  onConfigure: z.object({ config: configSchema }),
  onProject: z.object({ project: z.object({ name: z.string(), suites: z.array(suiteSchema) }) }),
  // Playwright 1.52 sends attachments with the test's end, and later ones on their own.
  onAttach: z.object({ resultId: z.string(), attachments: attachmentsSchema }),
  onStdIO: z.object({ resultId: z.string().optional(), data: z.string(), isBase64: z.boolean() }),
  onTestEnd: z.object({
    test: z.object({ testId: z.string(), expectedStatus: z.string() }),
    result: z.object({
      id: z.string(),
      status: z.string(),
      duration: z.number(),
      errors: z.array(errorSchema),
      attachments: attachmentsSchema,
    }),
  }),
  onError: z.object({ error: errorSchema }),
  onEnd: z.object({ result: z.object({ startTime: z.number().min(0).max(8e15), duration: z.number() }) }),
};
type Events = <M extends keyof typeof EVENTS>(method: M) => z.infer<(typeof EVENTS)[M]>[];
type Ending = z.infer<typeof EVENTS.onTestEnd>;

function eventsOf(name: string, jsonl: string): Events {
  const eventSchema = z.object({ method: z.string(), params: z.unknown().optional() });
  const lines = jsonl.split('\n').filter((line) => line.trim() && !line.startsWith(STEP));
  const events = groupBy(
    lines.map((line) => parseAs(name, eventSchema, parseJson(name, line))),
    ({ method }) => method,
  );
  return (method) =>
    (events.get(method) ?? []).map(({ params }) => parseAs<unknown>(name, EVENTS[method], params)) as never;
}

/** Playwright's rule, whose result a blob report does not hold. */
function outcomeOf(statuses: string[], expected: string): ReportedTest['outcome'] {
  const ran = statuses.filter((status) => status !== 'interrupted' && status !== 'skipped');
  if (ran.length === 0) return 'skipped';
  if (ran.every((status) => status === expected)) return 'expected';
  return statuses.includes(expected) ? 'flaky' : 'unexpected';
}

function testsOf(name: string, events: Events): ReportedTest[] {
  const endings = groupBy(events('onTestEnd'), ({ test }) => test.testId);
  const attached = groupBy(events('onAttach'), ({ resultId }) => resultId);
  const printed = groupBy(events('onStdIO'), ({ resultId }) => resultId);

  const tryOf = ({ result: { id, duration, errors, ...result } }: Ending): Try => {
    const attachments = [result, ...(attached.get(id) ?? [])].flatMap((event) => event.attachments);
    for (const { path } of attachments) if (path) requirePlainPath(name, path);
    const chunks = printed
      .get(id)
      ?.map(({ data, isBase64 }) => (isBase64 ? Buffer.from(data, 'base64') : data));
    return { durationMs: duration, errors, attachments, output: chunks?.join('') ?? '' };
  };

  const below = (
    suite: z.infer<typeof suiteSchema>,
    within: Pick<ReportedTest, 'project' | 'spec' | 'titles'>,
  ): ReportedTest[] =>
    suite.entries.flatMap((entry) => {
      const titles = [...within.titles, entry.title];
      if ('entries' in entry) return below(entry, entry.title ? { ...within, titles } : within);
      const { testId: id, location, annotations } = entry;
      const ends = endings.get(id) ?? [];
      const isSkipped = annotations.some(({ type }) => type === 'skip' || type === 'fixme');
      const expectedStatus = ends.at(-1)?.test.expectedStatus ?? (isSkipped ? 'skipped' : 'passed');
      const outcome = outcomeOf(
        ends.map(({ result }) => result.status),
        expectedStatus,
      );
      return {
        ...within,
        id,
        titles,
        location,
        annotations,
        expectedStatus,
        outcome,
        tries: ends.map(tryOf),
      };
    });

  return events('onProject').flatMap(({ project }) =>
    project.suites.flatMap((suite) =>
      below(suite, { project: project.name, spec: suite.location.file, titles: [] }),
    ),
  );
}

/** Playwright names the file after the projects and a hash of the filters that it was given. People rename it. */
function legOf(name: string, tests: ReportedTest[]): string | undefined {
  const leg = /^report-(.+)-\d+\.zip$/.exec(basename(name))?.[1] ?? '';
  const namesProject = tests.some(({ project }) => project && leg.includes(project.replace(/[^\w-]+/g, '-')));
  return namesProject || /^[0-9a-f]{7}$/.test(leg) ? leg : undefined;
}

/** Reads the `report.jsonl` of a blob report. */
export function readBlob(name: string, jsonl: string): Report {
  const events = eventsOf(name, jsonl);
  const [about] = events('onBlobReportMetadata');
  if (!about) throw badReport(name, 'is not a Playwright blob report', 'It does not start as one.');
  if (about.version > VERSION) throw newerReport(name, about.version);
  const [[configured], [end]] = [events('onConfigure'), events('onEnd')];
  if (!configured || !end)
    throw badReport(name, 'is not whole', 'The start or the end of its run is missing.');
  const tests = testsOf(name, events);
  return {
    ...configured.config,
    startedAt: new Date(end.result.startTime).toISOString(),
    durationMs: end.result.duration,
    shard: about.shard ?? undefined,
    leg: legOf(name, tests),
    job: { name: /; (\w+)/.exec(about.userAgent)?.[1] ?? '' },
    tests,
    errors: events('onError').map(({ error }) => error),
  };
}
