import type { VNode } from 'preact';
import type { Choices } from '../page-api';
import type { Task } from '../queue';
import { request, useResource } from './api';
import { Dialog } from './dialog';
import { go, pathOf } from './router';
import { Alert, Waiting } from './states';

async function start(fields: FormData): Promise<void> {
  const task = await request<Task>('/runs', {
    project: fields.get('project'),
    autofix: fields.has('autofix'),
  });
  go(pathOf('run', task.run));
}

export function StartRun({ onClose }: { onClose(): void }): VNode {
  const { data, trouble } = useResource<Choices>('/projects', 60_000);
  return (
    <Dialog title="Start a run" confirm={data && 'Start'} onConfirm={start} onClose={onClose}>
      <Alert trouble={trouble} />
      {!data && !trouble && <Waiting>Looking for projects…</Waiting>}
      {data && (
        <>
          <label class="field">
            Project
            <select name="project">
              {data.projects.map((name) => (
                <option key={name}>{name}</option>
              ))}
            </select>
          </label>
          <label class="check">
            <input type="checkbox" role="switch" name="autofix" defaultChecked={data.autofix} />
            Auto-fix failing tests
          </label>
          <p class="muted">Verified repairs are written to the working tree, and can be reverted here.</p>
        </>
      )}
    </Dialog>
  );
}
