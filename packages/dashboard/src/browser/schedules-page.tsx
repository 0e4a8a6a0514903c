import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Change, ScheduleView } from '../schedules';
import { request, useAction, useResource } from './api';
import { Dialog } from './dialog';
import { When } from './labels';
import { useTitle } from './router';
import { Alert, Empty, Loaded } from './states';

type Save = (change: Change) => Promise<void>;
type Draft = { action: Change['action']; old?: ScheduleView };

function changeOf(fields: FormData, old?: ScheduleView): Change {
  const text = (name: string): string => String(fields.get(name) ?? '').trim();
  const changed = <T,>(value: T, before: T | undefined): T | undefined =>
    value === before ? undefined : value;
  return {
    action: old ? 'edit' : 'add',
    name: old?.name ?? text('name'),
    cron: changed(text('cron'), old?.cron),
    stablyTestArgs: changed(text('args'), old?.stablyTestArgs ?? ''),
    autofix: changed(fields.has('autofix'), old?.autofix),
  };
}

function Editor({ action, old, save, onClose }: Draft & { save: Save; onClose(): void }): VNode {
  if (action === 'remove' && old) {
    return (
      <Dialog
        title={`Remove ${old.name}?`}
        confirm="Remove"
        onConfirm={() => save({ action, name: old.name })}
        onClose={onClose}
      >
        <p>Its lines are taken out of stably.yaml.</p>
      </Dialog>
    );
  }
  return (
    <Dialog
      title={old ? `Edit ${old.name}` : 'Add a schedule'}
      confirm="Save"
      onConfirm={(fields) => save(changeOf(fields, old))}
      onClose={onClose}
    >
      {!old && (
        <label class="field">
          Name
          <input name="name" required placeholder="nightly" />
        </label>
      )}
      <label class="field">
        Cron, in UTC
        <input name="cron" class="path" required placeholder="17 2 * * *" defaultValue={old?.cron} />
      </label>
      <label class="field">
        Arguments for Playwright
        <input
          name="args"
          class="path"
          placeholder="--project regression"
          defaultValue={old?.stablyTestArgs}
        />
      </label>
      <label class="check">
        <input type="checkbox" role="switch" name="autofix" defaultChecked={old?.autofix} />
        Auto-fix failing tests
      </label>
    </Dialog>
  );
}

function ScheduleRow({
  old,
  save,
  open,
}: {
  old: ScheduleView;
  save: Save;
  open(draft: Draft): void;
}): VNode {
  const { name, cron, stablyTestArgs, autofix, nextAt, flaw } = old;
  const [asked, setAsked] = useState<{ over: ScheduleView; autofix: boolean }>();
  const toggle = useAction();
  const isOn = asked && !toggle.trouble && (toggle.busy || asked.over === old) ? asked.autofix : autofix;
  return (
    <tr>
      <td class="name">
        <b>{name}</b>
        <span class="muted small path">{stablyTestArgs}</span>
        <Alert trouble={toggle.trouble} />
      </td>
      <td>
        <span class="path">{cron}</span>
        <span class={flaw ? 'small failed' : 'small muted'}>{flaw ?? (nextAt && <When at={nextAt} />)}</span>
      </td>
      <td>
        <input
          type="checkbox"
          role="switch"
          aria-label={`Auto-fix failing tests of ${name}`}
          checked={isOn}
          onChange={() => {
            setAsked({ over: old, autofix: !isOn });
            toggle.run(() => save({ action: 'edit', name, autofix: !isOn }));
          }}
        />
      </td>
      <td class="figure">
        <button class="button" data-stop onClick={() => open({ action: 'edit', old })}>
          Edit
        </button>{' '}
        <button class="button" onClick={() => open({ action: 'remove', old })}>
          Remove
        </button>
      </td>
    </tr>
  );
}

export function SchedulesPage(): VNode {
  useTitle('Schedules');
  const schedules = useResource<ScheduleView[]>('/schedules', 5000);
  const [draft, setDraft] = useState<Draft>();
  const [isSaved, setSaved] = useState(false);
  const save: Save = async (change) => {
    await request('/schedules', change);
    setDraft(undefined);
    setSaved(true);
    schedules.reload();
  };
  return (
    <>
      <div class="bar">
        <h1 class="grows">Schedules</h1>
        <button class="button primary" onClick={() => setDraft({ action: 'add' })}>
          Add a schedule
        </button>
      </div>
      <p class="muted">
        They are kept in <code>stably.yaml</code>, and GitHub Actions runs them.
      </p>
      <Loaded from={schedules}>
        {(all) =>
          all.length === 0 ? (
            <Empty title="No schedules">Add one to test, and repair, at set times.</Empty>
          ) : (
            <div class="card scrolls">
              <table>
                <thead>
                  <tr>
                    <th>Schedule</th>
                    <th>Cron, in UTC</th>
                    <th>Auto-fix</th>
                    <th aria-label="Actions" />
                  </tr>
                </thead>
                <tbody>
                  {all.map((old) => (
                    <ScheduleRow key={old.name} old={old} save={save} open={setDraft} />
                  ))}
                </tbody>
              </table>
            </div>
          )
        }
      </Loaded>
      {isSaved && (
        <p class="notice good" role="status">
          <b>Saved to stably.yaml.</b> Run <code>nx g stably:ci</code> again to update the workflows, and
          commit both.
        </p>
      )}
      {draft && <Editor {...draft} save={save} onClose={() => setDraft(undefined)} />}
    </>
  );
}
