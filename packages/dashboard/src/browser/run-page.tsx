import { plural } from '@stably/contracts';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Task } from '../queue';
import type { FailureView, RunView } from '../run-view';
import { request, useAction, useResource } from './api';
import { Attachments, Screenshots } from './attachments';
import { Heal } from './heal';
import { Counts, DiagnosisBadge, duration, Place, ResultBadge, When } from './labels';
import { pathOf, useTitle } from './router';
import { Alert, Empty, Loaded, Notices, Waiting } from './states';

const SHOWN_AT_ONCE = 25;

function Failure({ test, project, status, durationMs, errors, signals, files }: FailureView): VNode {
  return (
    <article class="card padded" tabIndex={0} data-stop>
      <div class="bar">
        <span class={`badge capital ${status === 'failed' ? 'bad' : 'warn'}`}>{status}</span>
        <h3 class="grows">{test.title}</h3>
        <span class="muted">{duration(durationMs)}</span>
      </div>
      <Place site={test} of={[project, test.project]} />
      <div class="beside">
        <div class="stack">
          {status === 'blocked' && <p class="muted">It did not run, because another test failed first.</p>}
          {[...errors, ...signals].map((text) => (
            <pre tabIndex={0}>{text}</pre>
          ))}
          <Attachments files={files} />
        </div>
        <Screenshots files={files} />
      </div>
    </article>
  );
}

function TaskState({ task, isOpen }: { task: Task; isOpen: boolean }): VNode {
  const command = `stably ${task.command}`;
  if (task.state !== 'ended')
    return (
      <Waiting>
        {task.state === 'queued' ? `${command} is waiting for its turn…` : `${command} is running…`}
      </Waiting>
    );
  return (
    <details class="card padded" open={isOpen}>
      <summary>
        Output of {command}{' '}
        <span class="muted">{task.exitCode === undefined ? 'stopped' : `exit code ${task.exitCode}`}</span>
      </summary>
      <pre tabIndex={0}>{task.output}</pre>
    </details>
  );
}

function Run({ row, jobs, tasks, errors, failures, heals, reload }: RunView & { reload(): void }): VNode {
  const [shown, setShown] = useState(SHOWN_AT_ONCE);
  const fix = useAction();
  const isBusy = tasks.some(({ state }) => state !== 'ended') || row.diagnosis?.state === 'In Progress';
  const startFix = (): void => fix.run(() => request(`${pathOf('run', row.id)}/fix`, {}).then(reload));
  const isBare = failures.length + errors.length + jobs.length === 0 && row.result === 'failed';
  return (
    <>
      <div class="bar">
        <h1>{row.projects.join(', ') || row.id}</h1>
        <ResultBadge result={row.result} />
        <span class="grows" />
        {failures.length + errors.length > 0 && !isBusy && (
          <button class={row.diagnosis ? 'button' : 'button primary'} aria-busy={fix.busy} onClick={startFix}>
            Fix these failures
          </button>
        )}
      </div>
      <p class="facts-line">
        <Counts tests={row.tests} />
        <When at={row.startedAt} />
        {[duration(row.durationMs), row.branch, row.commit?.slice(0, 7), row.id].map(
          (fact) => fact && <span>{fact}</span>,
        )}
      </p>
      <Alert trouble={fix.trouble} />
      <Notices notes={row.notes} />
      {jobs.length > 0 && <h2>Diagnosis &amp; Fix</h2>}
      {jobs.map((job) => (
        <div class="card padded" key={job.id}>
          <div class="bar">
            <a class="strong" data-stop href={pathOf('job', job.id)}>
              {job.command} of {job.project}
            </a>
            <DiagnosisBadge state={job.diagnosis} job={job.id} issues={job.issues} />
            <span class="grows" />
            <span class="muted">
              <When at={job.startedAt} />
            </span>
          </div>
        </div>
      ))}
      {errors.length > 0 && <h2>Errors outside any test</h2>}
      {errors.map((text) => (
        <pre class="card">{text}</pre>
      ))}
      {failures.length > 0 && <h2>Failures</h2>}
      {failures.slice(0, shown).map((failure) => (
        <Failure {...failure} />
      ))}
      {failures.length > shown && (
        <button class="button" onClick={() => setShown(shown + SHOWN_AT_ONCE * 4)}>
          Show more of the other {plural(failures.length - shown, 'test')}
        </button>
      )}
      {heals.length > 0 && <h2>Inline heals</h2>}
      {heals.map((heal) => (
        <Heal heal={heal} />
      ))}
      {row.result === 'passed' && failures.length + heals.length === 0 && (
        <Empty title="Every test passed">There is nothing to look into.</Empty>
      )}
      {tasks.map((task) => (
        <TaskState
          key={task.id}
          task={task}
          isOpen={isBare || (task.command === 'fix' && jobs.length === 0)}
        />
      ))}
    </>
  );
}

export function RunPage({ id }: { id: string }): VNode {
  useTitle(`Run ${id}`);
  const run = useResource<RunView>(pathOf('run', id), 2000);
  return <Loaded from={run}>{(view) => <Run {...view} reload={run.reload} />}</Loaded>;
}
