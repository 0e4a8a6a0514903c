import {
  lineOfHeal,
  plural,
  StablyError,
  unique,
  type RecordedResult,
  type RecordedRun,
} from '@stably/contracts';
import { plain } from '@stably/report';
import { listRuns, mergeParts, readRun, type RunSummary } from '@stably/runs';
import type { Ending, Invocation } from './invocation';

function lineOf({
  id,
  startedAt,
  projects,
  counts,
  healed,
  errors,
  missingShards,
  damaged,
}: RunSummary): string {
  const tallies = Object.entries(counts).flatMap(([status, count]) =>
    count > 0 ? `${count} ${status}` : [],
  );
  const facts = [
    ...tallies,
    ...(healed ? [`${healed} auto-healed`] : []),
    ...(errors > 0 ? [`${plural(errors, 'error')} outside any test`] : []),
    ...missingShards.map((shard) => `shard ${shard} is missing`),
  ];
  const started = `${startedAt.slice(0, 16).replace('T', ' ')}Z`;
  return [id, started, projects.join(', '), damaged ?? (facts.join(', ') || 'no tests')].join('  ');
}

function resultLines(
  runId: string,
  { test, status, errors, attachments, heals = [] }: RecordedResult,
): string[] {
  return [
    `  ${status}  ${test.file}:${test.line}  ${test.title}`,
    ...errors.slice(0, 1).map(({ message }) => `    ${message.split('\n')[0]}`),
    ...heals.map((heal) => `    auto-heal: ${lineOfHeal(heal)}`),
    ...[...attachments, ...heals.flatMap((heal) => heal.attachments ?? [])].map(
      ({ kind, file }) => `    ${kind}: .stably/runs/${runId}/${file}`,
    ),
  ];
}

function detailLines(run: RecordedRun): string[] {
  return unique(run.parts.map(({ project }) => project)).flatMap((project) => {
    const { results = [], errors = [] } = mergeParts(run, project) ?? {};
    const lines = [
      ...errors.map(({ message }) => `  error  ${message.split('\n')[0]}`),
      ...results
        .filter(({ status, heals }) => heals?.length || (status !== 'passed' && status !== 'skipped'))
        .flatMap((result) => resultLines(run.id, result)),
    ];
    return lines.length > 0 ? [project, ...lines] : [];
  });
}

export function runs({ root, say }: Invocation, runId: string | undefined): Ending {
  const all = listRuns(root);
  if (runId === undefined) {
    say(plain(all.map(lineOf).join('\n')) || 'No run is recorded. `stably test` records one.');
    return { exitCode: 0, document: { runs: all } };
  }
  const run = readRun(root, runId);
  const summary = all.find(({ id }) => id === runId);
  if (!run || !summary) {
    throw new StablyError(
      `There is no run ${JSON.stringify(runId)}.`,
      `${root} has ${plural(all.length, 'recorded run')}.`,
      '`stably runs` lists them.',
    );
  }
  say(plain([lineOf(summary), ...detailLines(run)].join('\n')));
  return { exitCode: 0, document: { summary, run } };
}
