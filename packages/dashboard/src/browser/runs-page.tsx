import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Row, Table } from '../rows';
import { useResource } from './api';
import { Counts, DIAGNOSIS_TONES, DiagnosisBadge, duration, ResultBadge, RESULTS, When } from './labels';
import { go, pathOf, useTitle } from './router';
import { StartRun } from './start-run';
import { Empty, Loaded } from './states';

type Query = { query: URLSearchParams };

function addressWith(query: URLSearchParams, name: string, value: string): string {
  const next = new URLSearchParams(query);
  next.delete('page');
  if (value) next.set(name, value);
  else next.delete(name);
  return next.size > 0 ? `/?${next}` : '/';
}

function Filters({ query, projects }: Query & Pick<Table, 'projects'>): VNode {
  const choice = (name: string, label: string, all: string, options: string[][]): VNode => (
    <select
      aria-label={label}
      value={query.get(name) ?? ''}
      onChange={(event) => go(addressWith(query, name, event.currentTarget.value))}
    >
      <option value="">{all}</option>
      {options.map(([value, text = value]) => (
        <option value={value}>{text}</option>
      ))}
    </select>
  );
  return (
    <div class="bar" role="search">
      <input
        type="search"
        aria-label="Search"
        placeholder="Search by id, project, branch or commit"
        value={query.get('q') ?? ''}
        onInput={(event) => go(addressWith(query, 'q', event.currentTarget.value), { replace: true })}
      />
      {choice(
        'project',
        'Project',
        'All projects',
        projects.map((name) => [name]),
      )}
      {choice(
        'result',
        'Result',
        'Any result',
        Object.entries(RESULTS).map(([value, [text]]) => [value, text]),
      )}
      {choice(
        'diagnosis',
        'Diagnosis',
        'Any diagnosis',
        Object.keys(DIAGNOSIS_TONES).map((state) => [state]),
      )}
    </div>
  );
}

function RunRow({ row }: { row: Row }): VNode {
  const { kind, id, projects, branch, commit, jobs, diagnosis } = row;
  const [job] = jobs;
  const facts =
    kind === 'job'
      ? [job?.command && `stably ${job.command}`, job?.remote]
      : [branch, commit?.slice(0, 7), id];
  return (
    <tr>
      <td title={row.notes.join(' ')}>
        <ResultBadge result={row.result} />
      </td>
      <td class="name">
        <a class="whole" data-stop href={pathOf(kind, id)}>
          {projects.join(', ') || id}
        </a>
        <span class="muted small">{facts.filter(Boolean).join(' · ')}</span>
      </td>
      <td>
        <Counts tests={row.tests} />
      </td>
      <td>{diagnosis && <DiagnosisBadge {...diagnosis} />}</td>
      <td class="figure">
        <When at={row.startedAt} />
        <span class="muted small">{duration(row.durationMs)}</span>
      </td>
    </tr>
  );
}

function Rows({ query, rows, matching, total, page, pages }: Query & Table): VNode {
  if (total === 0) {
    return (
      <Empty title="No runs yet">
        Start one here, or run <code>npx --no stably test</code> or <code>nx run-many -t fix</code>. It shows
        up as it happens.
      </Empty>
    );
  }
  if (matching === 0) {
    return (
      <Empty title="No run matches">
        <a href="/">Clear the search and the filters</a>
      </Empty>
    );
  }
  const turn = (label: string, to: number): VNode | false =>
    to >= 1 &&
    to <= pages && (
      <a class="button" href={addressWith(query, 'page', String(to))}>
        {label}
      </a>
    );
  return (
    <>
      <div class="card scrolls">
        <table class="runs">
          <thead>
            <tr>
              <th class="narrow">Result</th>
              <th>Run</th>
              <th>Tests</th>
              <th>Diagnosis &amp; Fix</th>
              <th class="figure">Started</th>
            </tr>
          </thead>
          <tbody>
            {rows.map((row) => (
              <RunRow key={row.kind + row.id} row={row} />
            ))}
          </tbody>
        </table>
      </div>
      <nav class="bar" aria-label="Pages">
        <span class="muted grows">
          {matching < total && `${matching} of `}
          {total} {total === 1 ? 'run' : 'runs'}
          {pages > 1 && ` · page ${page} of ${pages}`}
        </span>
        {turn('Newer', page - 1)}
        {turn('Older', page + 1)}
      </nav>
    </>
  );
}

export function RunsPage({ query }: Query): VNode {
  useTitle('Runs');
  const table = useResource<Table>(`/runs?${query}`, 2000);
  const [isStarting, setStarting] = useState(false);
  return (
    <>
      <div class="bar">
        <h1 class="grows">Runs</h1>
        <button class="button primary" onClick={() => setStarting(true)}>
          Start a run
        </button>
      </div>
      <Loaded from={table}>
        {(data) => (
          <>
            {data.total > 0 && <Filters query={query} projects={data.projects} />}
            <Rows query={query} {...data} />
          </>
        )}
      </Loaded>
      {isStarting && <StartRun onClose={() => setStarting(false)} />}
    </>
  );
}
