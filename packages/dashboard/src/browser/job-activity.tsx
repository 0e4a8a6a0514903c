import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { JobView, Line } from '../job-view';
import { request, useAction } from './api';
import { pathOf } from './router';
import { Alert } from './states';

const PREFIXES: Partial<Record<Line['kind'], string>> = { guidance: 'You: ', failed: 'Failed: ' };

export function Phases({ phases, phase, progress, job }: JobView): VNode {
  const current = phases.indexOf(phase);
  return (
    <ol class={`phases ${job.state}`} aria-label="Phase">
      {phases.map((name, at) => (
        <li class={at < current ? 'past' : ''} aria-current={at === current ? 'step' : undefined}>
          {name}
          {at === current && progress && (
            <span class="muted">
              {' '}
              {progress.done}/{progress.total}
            </span>
          )}
        </li>
      ))}
    </ol>
  );
}

/** It follows the newest line, unless the reader has scrolled up. */
export function Log({ lines }: Pick<JobView, 'lines'>): VNode {
  const log = useRef<HTMLDivElement>(null);
  const isAtEnd = useRef(true);
  useLayoutEffect(() => {
    if (isAtEnd.current) log.current?.scrollTo(0, log.current.scrollHeight);
  }, [lines]);
  return (
    <div
      class="log"
      role="log"
      aria-label="Activity"
      tabIndex={0}
      ref={log}
      onScroll={({ currentTarget: box }) =>
        (isAtEnd.current = box.scrollHeight - box.scrollTop - box.clientHeight < 8)
      }
    >
      {lines.length === 0 && <p class="muted">Nothing yet.</p>}
      {lines.map(({ at, kind, text }) => (
        <p class={kind}>
          <time>{new Date(at).toLocaleTimeString('en-GB')}</time>
          <span>
            {PREFIXES[kind]}
            {text}
          </span>
        </p>
      ))}
    </div>
  );
}

function Guidance({ job, onSent }: { job: string; onSent(): void }): VNode {
  const [text, setText] = useState('');
  const action = useAction();
  const send = (event: Event): void => {
    event.preventDefault();
    if (!text.trim()) return;
    action.run(async () => {
      await request(`${pathOf('job', job)}/guidance`, { text });
      setText('');
      onSent();
    });
  };
  return (
    <form class="stack" onSubmit={send}>
      <textarea
        aria-label="Guidance"
        rows={4}
        maxLength={4000}
        placeholder="Tell the agent what it should know"
        value={text}
        onInput={(event) => setText(event.currentTarget.value)}
        onKeyDown={(event) => event.key === 'Enter' && !event.shiftKey && !event.isComposing && send(event)}
      />
      <Alert trouble={action.trouble} />
      <div class="bar">
        <span class="muted small grows">The model reads it at its next turn.</span>
        <button class="button primary" aria-busy={action.busy}>
          Send
        </button>
      </div>
    </form>
  );
}

export function Activity({ job, lines, files, steerable, reload }: JobView & { reload(): void }): VNode {
  return (
    <div class="beside wide">
      <section class="card padded">
        <h2>Activity</h2>
        <Log lines={lines} />
      </section>
      <div class="stack">
        {job.state === 'running' && (
          <section class="card padded">
            <h2>Guidance</h2>
            {steerable ? (
              <Guidance job={job.id} onSent={reload} />
            ) : (
              <p class="muted">
                This job has no model, so there is no agent to guide. A fix or a triage has one where{' '}
                <code>ANTHROPIC_API_KEY</code> is set.
              </p>
            )}
          </section>
        )}
        <section class="card padded">
          <h2>Files</h2>
          {files.length === 0 && <p class="muted">No edit has been tried.</p>}
          {files.map((file) => (
            <p class="path">{file}</p>
          ))}
        </section>
      </div>
    </div>
  );
}
