import type { Published } from '@stably/publish';
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { request, useAction } from './api';
import { Dialog } from './dialog';
import { Alert, Waiting } from './states';

/** Shows a dry run first, so that what is confirmed is what goes out. */
export function PullRequest({ onClose }: { onClose(): void }): VNode {
  const [answer, setAnswer] = useState<Published>();
  const preview = useAction();
  const publish = async (dryRun: boolean): Promise<void> =>
    setAnswer(await request('/pull-request', { dryRun }));
  useEffect(() => preview.run(() => publish(true)), []);
  const isReady = answer?.outcome === 'dry-run' && answer.published.length > 0;
  return (
    <Dialog
      title="Create the pull request"
      confirm={isReady && 'Push and create'}
      onConfirm={() => publish(false)}
      onClose={onClose}
    >
      <Alert trouble={preview.trouble} />
      {preview.busy && <Waiting>Checking what there is to publish…</Waiting>}
      {answer && (
        <>
          <p role="status">{answer.message}</p>
          <ul>
            {answer.published.map(({ project, rootCause, files }) => (
              <li>
                {rootCause} <span class="muted small">{[project, ...files].join(' · ')}</span>
              </li>
            ))}
            {answer.heldBack.map(({ rootCause, reason }) => (
              <li>
                <b>Held back:</b> {rootCause} <span class="muted small">{reason}</span>
              </li>
            ))}
          </ul>
          {/^https?:\/\//.test(answer.pullRequest ?? '') && (
            <a href={answer.pullRequest} target="_blank" rel="noreferrer">
              Open the pull request
            </a>
          )}
        </>
      )}
    </Dialog>
  );
}
