import { unique, type Brief, type Edit, type Issue } from '@stably/contracts';
import { diffOf } from '@stably/workspace';
import type { Session } from '../session';

const FILES_SHOWN = 5;
const TESTS_LISTED = 10;
const HUNKS_SHOWN = 60;

interface Extras {
  /** The healers' edits, which are part of every run. */
  pending: Edit[];
  /** Why their proposals for this issue were turned down. */
  rejections: string[];
}

/** What a model starts from, so that most issues need few turns. The agent redacts and bounds each section. */
export async function briefOf(
  session: Session,
  issue: Issue,
  { pending, rejections }: Extras,
): Promise<Brief> {
  const { context, history, testFiles } = session;
  const { sources, redactor, repository, consultant } = context;
  const failure = issue.tests.map(({ id }) => consultant?.failures.get(id)).find(Boolean);
  const frames = [
    ...issue.findings.flatMap(({ stack, steps }) => [...stack, ...steps.flatMap((step) => step.stack)]),
    ...issue.failures.flatMap(({ stack }) => stack),
    ...issue.tests,
  ];
  const files = unique(frames.map(({ file }) => file))
    .filter((file) => testFiles.all.includes(file))
    .slice(0, FILES_SHOWN);

  const named = new Set(issue.evidence.map(({ file }) => file));
  const hunks = (await history.lately()).hunks.toSorted(
    (a, b) => Number(named.has(b.file)) - Number(named.has(a.file)),
  );
  const marked = (mark: string, text: string): string[] =>
    text
      ? text
          .trimEnd()
          .split('\n')
          .map((line) => mark + line)
      : [];
  const [earliest] = await history.earlierStates();

  const sections = {
    Issue: [
      `Category so far: ${issue.category}`,
      `Cause: ${issue.rootCause}`,
      ...issue.tests
        .slice(0, TESTS_LISTED)
        .map(({ file, line, title }) => `Failing test: ${file}:${line} ${title}`),
    ].join('\n'),
    Error: issue.failures
      .slice(0, 2)
      .map(({ message, stack }) =>
        [message, ...stack.map(({ file, line }) => `  at ${file}:${line}`)].join('\n'),
      )
      .join('\n\n'),
    'What the healers found and tried': [
      ...issue.evidence.map(({ summary, file, line }) => `${summary}${file ? ` (${file}:${line})` : ''}`),
      ...rejections,
      ...(pending.length > 0
        ? [
            'These edits are made in every run, on top of the files as you read them:',
            diffOf(sources, pending),
          ]
        : []),
    ].join('\n'),
    ...Object.fromEntries(files.map((file) => [`Test code: ${file}`, sources.read(file) ?? ''])),
    'Page at the failure': failure?.tree ?? '',
    'Steps, requests and errors before the failure': failure?.log.join('\n') ?? '',
    "The app's diff": hunks
      .slice(0, HUNKS_SHOWN)
      .flatMap(({ file, line, before, after }) => [
        `@@ ${file}:${line}`,
        ...marked('-', before),
        ...marked('+', after),
      ])
      .join('\n'),
    'Commit messages': earliest ? await repository.messagesSince(earliest) : '',
  };
  // A picture cannot be redacted.
  const isSafe = failure && redactor.text(failure.shown) === failure.shown;
  return {
    sections: Object.fromEntries(Object.entries(sections).filter(([, text]) => text)),
    screenshot: isSafe ? failure.screenshot : undefined,
  };
}
