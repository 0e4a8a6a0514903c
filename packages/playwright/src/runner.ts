import { join } from 'node:path';
import { escapeRegExp, StablyError, unique, type Finding, type Run, type Signal } from '@stably/contracts';
import { launch } from './launch';
import type { Attempt, Calls, Handlers } from './protocol';
import type { Suite } from './suite';

export interface Selection {
  /** Whole files, or the tests declared at a line. */
  places?: { file: string; line?: number }[];
  spec?: string;
  grep?: string;
  projects?: string[];
}

export interface RunRequest extends Pick<Handlers, 'ask' | 'progress'> {
  /** `probe` follows the evidence past dead locators. `clean` changes nothing but the overlaid files. */
  mode: 'probe' | 'clean';
  selection: Selection;
  overlay: ReadonlyMap<string, string>;
}

export async function runTests(suite: Suite, request: RunRequest): Promise<{ run: Run; loaded: string[] }> {
  const seen = new Map<string, { findings: Map<string, Finding>; signals: Signal[] }>();
  const seenIn = ({ test, retry }: Attempt): NonNullable<ReturnType<typeof seen.get>> => {
    const notes = seen.get(`${test}:${retry}`) ?? { findings: new Map(), signals: [] };
    seen.set(`${test}:${retry}`, notes);
    return notes;
  };
  let end: Parameters<Calls['end']>[0] | undefined;
  const { output, loaded } = await launch(suite, {
    role: request.mode,
    args: argumentsFor(suite, request.selection),
    overlay: request.overlay,
    handlers: {
      ask: request.ask,
      progress: request.progress,
      finding: ({ key, finding, ...attempt }) => {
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
  const results = end.outcomes.map(({ retry, ...outcome }) => {
    const { findings, signals } = seenIn({ test: outcome.test.id, retry });
    return { ...outcome, findings: unique([...findings.values()]), signals: unique(signals) };
  });
  return { run: { version: 1, results, errors: end.errors }, loaded };
}

function argumentsFor(suite: Suite, { places = [], spec, grep, projects = [] }: Selection): string[] {
  const filters = places.map(
    ({ file, line }) => `/^${escapeRegExp(join(suite.root, file))}$/${line ? `:${line}` : ''}`,
  );
  if (spec) {
    const [, path = '', line = ''] = /^(?:\.\/)?(.*?)((?::\d+){0,2})$/s.exec(spec) ?? [];
    filters.push(`/${escapeRegExp(path)}/${line}`);
  }
  return [...filters, ...(grep ? [`--grep=${grep}`] : []), ...projects.map((name) => `--project=${name}`)];
}
