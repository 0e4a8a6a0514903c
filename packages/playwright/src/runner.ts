import { basename, join } from 'node:path';
import {
  escapeRegExp,
  StablyError,
  unique,
  type Failure,
  type Finding,
  type Result,
  type Run,
  type Signal,
} from '@stably/contracts';
import { noteOf, type Witnessed } from './failure-notes';
import { launch } from './launch';
import type { Attempt, Calls, Camera, FailureNote, Handlers } from './protocol';
import { warmUp } from './standby';
import type { Suite } from './suite';

const MODE_ARGUMENTS = { probe: [], clean: [], delayed: ['--retries=0'], list: ['--list'] };

export interface Selection {
  /** Whole files, or the tests declared at a line. */
  places?: { file: string; line?: number }[];
  spec?: string;
  grep?: string;
  projects?: string[];
}

export interface RunRequest extends Pick<Handlers, 'ask' | 'progress' | 'sighting'> {
  /**
   * `probe` follows the evidence past dead locators. `clean` changes nothing but the overlaid files.
   * `delayed` is `clean` with the app slowed down and no retries. `list` runs nothing.
   */
  mode: 'probe' | 'clean' | 'delayed' | 'list';
  selection: Selection;
  overlay: ReadonlyMap<string, string>;
  /** Called once for each test that failed with a page open, when a `probe` run has ended. */
  failure?(note: FailureNote): void;
  camera?: Camera;
}

export async function runTests(suite: Suite, request: RunRequest): Promise<{ run: Run; loaded: string[] }> {
  const seen = new Map<string, { findings: Map<string, Finding>; signals: Signal[] }>();
  const seenIn = ({ test, retry }: Attempt): NonNullable<ReturnType<typeof seen.get>> => {
    const notes = seen.get(`${test}:${retry}`) ?? { findings: new Map(), signals: [] };
    seen.set(`${test}:${retry}`, notes);
    return notes;
  };
  const witnessed: Witnessed[] = [];
  let end: Parameters<Calls['end']>[0] | undefined;
  const { prove, ...pictures } = request.camera ?? {};
  const { output, loaded } = await launch(suite, {
    role: request.mode === 'list' ? 'clean' : request.mode,
    args: [...argumentsFor(suite, request.selection), ...MODE_ARGUMENTS[request.mode]],
    overlay: request.overlay,
    onFailure: request.failure && 'describe',
    prove,
    handlers: {
      ...pictures,
      witnessed: (note) => void witnessed.push(note),
      ask: request.ask,
      sighting: request.sighting,
      progress: (note) => {
        // Each of these is followed by another run.
        if (note.status === 'failed' || request.mode === 'list') warmUp(suite);
        return request.progress?.(note);
      },
      finding: ({ key, finding, ...attempt }) => {
        if (finding?.remedy) warmUp(suite);
        if (finding) seenIn(attempt).findings.set(key, finding);
        else seenIn(attempt).findings.delete(key);
      },
      signal: ({ signal, ...attempt }) => void seenIn(attempt).signals.push(signal),
      end: (summary) => void (end = summary),
    },
  });
  if (!end || end.interrupted) {
    throw new StablyError(
      'Playwright stopped before the tests ended.',
      output,
      'Run the e2e target to see more.',
    );
  }
  for (const outcome of end.outcomes) {
    const note = noteOf(outcome, witnessed);
    if (note) request.failure?.(note);
  }
  const results = end.outcomes.map(({ retry, ...outcome }) => {
    const { findings, signals } = seenIn({ test: outcome.test.id, retry });
    return { ...outcome, findings: unique([...findings.values()]), signals: unique(signals) };
  });
  return {
    run: { version: 1, results, errors: end.errors.filter((error) => !chargeToTest(error, results)) },
    loaded,
  };
}

/** A step that is not awaited may fail after its test has ended. Playwright then only lists what the worker ran. */
function chargeToTest(error: Failure, results: Result[]): boolean {
  const [message = '', ran] = error.message.split(/\n+Failed worker ran .*\n/);
  const last = ran?.trim().split('\n').at(-1);
  if (!last || !/Test ended|has been closed/.test(message)) return false;
  const culprit = results.find(
    ({ test }) =>
      (!test.project || last.startsWith(`[${test.project}]`)) &&
      last.includes(`${basename(test.file)}:${test.line}:${test.column} › ${test.title}`),
  );
  if (!culprit) return false;
  culprit.status = 'failed';
  culprit.errors.push({ ...error, message });
  return true;
}

export function argumentsFor(suite: Suite, { places = [], spec, grep, projects = [] }: Selection): string[] {
  const filters = places.map(
    ({ file, line }) => `/^${escapeRegExp(join(suite.root, file))}$/${line ? `:${line}` : ''}`,
  );
  if (spec) {
    const [, path = '', line = ''] = /^(?:\.\/)?(.*?)((?::\d+){0,2})$/s.exec(spec) ?? [];
    filters.push(`/${escapeRegExp(path)}/${line}`);
  }
  return [...filters, ...(grep ? [`--grep=${grep}`] : []), ...projects.map((name) => `--project=${name}`)];
}
