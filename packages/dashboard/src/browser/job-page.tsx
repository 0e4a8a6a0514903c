import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { JobView } from '../job-view';
import { request, useAction, useResource } from './api';
import { Activity, Log, Phases } from './job-activity';
import { DiagnosisBadge, When } from './labels';
import { PullRequest } from './pull-request';
import { pathOf, useTitle } from './router';
import { Alert, Loaded, Notices } from './states';

type Reload = { reload(): void };

/** The server renders it, with every value escaped. */
function Report({ job, markup, reload }: { job: string; markup: string } & Reload): VNode {
  const box = useRef<HTMLDivElement>(null);
  const decided = useRef<string>(undefined);
  const action = useAction();
  // New markup must not cost the reader their filter, or their place for the keyboard.
  useLayoutEffect(() => {
    const { current: element } = box;
    if (!element) return;
    const category = element.querySelector<HTMLInputElement>('input:checked')?.value;
    element.innerHTML = markup;
    for (const input of element.querySelectorAll('input')) input.checked ||= input.value === category;
    const issues = [...element.querySelectorAll<HTMLElement>('[data-issue]')];
    issues.find(({ dataset }) => dataset['issue'] === decided.current)?.focus({ preventScroll: true });
    decided.current = undefined;
  }, [markup]);

  const decide = ({ target }: Event): void => {
    const decision = (target as HTMLElement).dataset['decision'];
    const issue = (target as HTMLElement).closest<HTMLElement>('[data-issue]')?.dataset['issue'];
    if (!decision) return;
    decided.current = issue;
    action.run(() => request(`${pathOf('job', job)}/decision`, { issue, decision }).finally(reload));
  };
  return (
    <>
      <div ref={box} onClick={decide} />
      <div class="toast">
        <Alert trouble={action.trouble} />
      </div>
    </>
  );
}

function Job(view: JobView & Reload): VNode {
  const { job, report, hasRun, damage, lines, reload } = view;
  const [isPublishing, setPublishing] = useState(false);
  const stopped = job.remote
    ? 'This job has gone silent, and sent no report.'
    : 'This job was stopped before it had a report.';
  return (
    <>
      <div class="bar">
        <nav class="crumbs grows" aria-label="Breadcrumb">
          <a href="/">Runs</a>
          {hasRun && <a href={pathOf('run', job.run ?? '')}>{job.run}</a>}
          <span>
            {job.command ?? 'job'} {job.remote && `on ${job.remote}`}
          </span>
        </nav>
        {job.fixed > 0 && (
          <button class="button primary" onClick={() => setPublishing(true)}>
            Create pull request
          </button>
        )}
      </div>
      <Notices notes={job.state === 'stopped' ? [stopped, ...damage] : damage} />
      {report ? (
        <>
          <Report job={job.id} markup={report} reload={reload} />
          <details class="card padded">
            <summary>Activity</summary>
            <Log lines={lines} />
          </details>
        </>
      ) : (
        <>
          <div class="bar">
            <h1>{job.project ?? job.id}</h1>
            <DiagnosisBadge state={job.state === 'running' ? 'In Progress' : 'Stopped'} issues={{}} />
            <span class="muted">
              started <When at={job.startedAt} />
            </span>
          </div>
          <Phases {...view} />
          <Activity {...view} />
        </>
      )}
      {isPublishing && <PullRequest onClose={() => setPublishing(false)} />}
    </>
  );
}

export function JobPage({ id }: { id: string }): VNode {
  const [everyMs, setEveryMs] = useState(1000);
  const view = useResource<JobView>(pathOf('job', id), everyMs);
  const { state, command = 'Job', project = id } = view.data?.job ?? {};
  useTitle(`${command} ${project}`);
  useLayoutEffect(() => setEveryMs(state === 'done' ? 4000 : 1000), [state]);
  return <Loaded from={view}>{(data) => <Job {...data} reload={view.reload} />}</Loaded>;
}
