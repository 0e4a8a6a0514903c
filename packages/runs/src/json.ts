import { createHash } from 'node:crypto';
import { posix } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { groupBy } from '@stably/contracts';
import { z } from 'zod';
import {
  annotationsSchema,
  attachmentSchema,
  configSchema,
  errorSchema,
  locationSchema,
  parseAs,
  parseJson,
  shardSchema,
  type Report,
  type ReportedError,
  type ReportedTest,
  type Try,
} from './import-report';

const START = /^\{\s*"config":\s*\{/m;
/** Where the code frame or the stack follows the message of a formatted error. */
const AFTER_MESSAGE = /\n\n(?: {3}at .+:\d+\n\n)?[ >] +\d+ \||\n {4}at /;

const outputSchema = z.array(z.object({ text: z.string().optional(), buffer: z.string().default('') }));
const trySchema = z.object({
  duration: z.number(),
  error: errorSchema.optional(),
  errors: z.array(errorSchema),
  stdout: outputSchema.default([]),
  stderr: outputSchema.default([]),
  attachments: z.array(attachmentSchema.extend({ body: z.string().optional() })).default([]),
});
const specSchema = locationSchema.extend({
  id: z.string(),
  title: z.string(),
  tests: z.array(
    z.object({
      projectId: z.string().optional(),
      projectName: z.string(),
      annotations: annotationsSchema,
      expectedStatus: z.string(),
      status: z.enum(['expected', 'unexpected', 'flaky', 'skipped']),
      results: z.array(trySchema),
    }),
  ),
});
const suiteSchema = z.object({
  title: z.string(),
  file: z.string(),
  specs: z.array(specSchema),
  get suites() {
    return z.array(suiteSchema).optional();
  },
});
const reportSchema = z.object({
  config: configSchema.extend({
    shard: shardSchema,
    projects: z.array(z.object({ name: z.string(), testDir: z.string(), outputDir: z.string() })),
  }),
  suites: z.array(suiteSchema),
  errors: z.array(errorSchema),
  stats: z.object({ startTime: z.iso.datetime(), duration: z.number() }),
});

/** Windows PowerShell's `>` writes UTF-16. */
export function decodeText(bytes: Buffer): string {
  const marked = { fffe: 'utf-16le', feff: 'utf-16be' }[bytes.toString('hex', 0, 2)];
  return new TextDecoder(marked ?? 'utf-8').decode(bytes);
}

/** The report in a file, whole or cut, without what npm or Nx printed around it. Undefined where there is none. */
export function jsonReportIn(text: string): string | undefined {
  const start = text.search(START);
  if (start < 0) return '{"config":{'.startsWith(text.slice(0, 100).replace(/\s/g, '')) ? text : undefined;
  const end = text.indexOf('\n}', start);
  const json = text.slice(start, end < 0 ? undefined : end + 2);
  const isAnotherTools = !json.includes('"rootDir"') && json.trimEnd().endsWith('}');
  return isAnotherTools ? undefined : json;
}

/** Only a try's first error is kept as it was thrown. The others are formatted for a terminal. */
function unformatted({ message = '', location }: ReportedError): ReportedError {
  const [text = ''] = stripVTControlCharacters(message).split('\n[cause]: ');
  const end = text.search(AFTER_MESSAGE);
  return end < 0
    ? { message: text, location }
    : { message: text.slice(0, end), stack: text.slice(end), location };
}

function tryOf({ duration, error, errors, stdout, stderr, attachments }: z.infer<typeof trySchema>): Try {
  return {
    durationMs: duration,
    errors: errors.map((formatted, at) => (at === 0 && error ? error : unformatted(formatted))),
    attachments: attachments.map(({ body, ...attachment }) => ({ ...attachment, base64: body })),
    output: [...stdout, ...stderr].map(({ text, buffer }) => text ?? Buffer.from(buffer, 'base64')).join(''),
  };
}

function hash(text: string): string {
  return createHash('sha1').update(text).digest('hex').slice(0, 20);
}

function testsOf({ config, suites }: z.infer<typeof reportSchema>): ReportedTest[] {
  const below = (
    suite: z.infer<typeof suiteSchema>,
    file: typeof suite,
    groups: string[],
  ): ReportedTest[] => [
    ...suite.specs.flatMap(({ id, title, tests, ...location }) =>
      [...groupBy(tests, (test) => test.projectId ?? test.projectName)].flatMap(([projectId, repeats]) =>
        repeats.map((test, repeat) => {
          const titles = [...groups, title];
          // A spec has the id of its first test only, so those of other projects are made as Playwright makes them.
          const idOf = (): string => {
            const { testDir = config.rootDir } =
              config.projects.find(({ name }) => name === test.projectName) ?? {};
            const path = posix.relative(`/${testDir}`, `/${config.rootDir}/${file.file}`);
            const name = `[project=${projectId}]${[file.file, ...titles].join('\x1e')}`;
            return `${hash(path)}-${hash(repeat > 0 ? `${name} (repeat:${repeat})` : name)}`;
          };
          return {
            id: test === tests[0] ? id : idOf(),
            project: test.projectName,
            titles,
            spec: file.file,
            location,
            annotations: test.annotations,
            expectedStatus: test.expectedStatus,
            outcome: test.status,
            tries: test.results.map(tryOf),
          };
        }),
      ),
    ),
    ...(suite.suites ?? []).flatMap((group) =>
      below(group, file, group.title ? [...groups, group.title] : groups),
    ),
  ];
  return suites.flatMap((file) => below(file, file, []));
}

export function readJson(name: string, text: string): Report & { outputDirs: string[] } {
  const report = parseAs(name, reportSchema, parseJson(name, text));
  const { projects, shard, ...config } = report.config;
  return {
    ...config,
    startedAt: report.stats.startTime,
    durationMs: report.stats.duration,
    shard: shard ?? undefined,
    outputDirs: projects.map(({ outputDir }) => outputDir),
    tests: testsOf(report),
    errors: report.errors,
  };
}
