import type { ComponentChildren, VNode } from 'preact';
import type { Resource, Trouble } from './api';

type Children = { children: ComponentChildren };

/** stably's own sentences set commands in backticks. */
function prose(text: string): ComponentChildren {
  return text.split(/`([^`\n]+)`/).map((part, at) => (at % 2 ? <code>{part}</code> : part));
}

export function Alert({ trouble }: { trouble?: Trouble }): VNode | null {
  if (!trouble) return null;
  return (
    <div class="notice bad" role="alert">
      <b>{trouble.title}</b> {trouble.detail} {prose(trouble.remedy)}
    </div>
  );
}

export function Notices({ notes }: { notes: string[] }): VNode {
  return (
    <>
      {notes.map((note) => (
        <p class="notice warn">{note}</p>
      ))}
    </>
  );
}

export function Empty({ title, children }: { title: string } & Children): VNode {
  return (
    <div class="card blank">
      <h2>{title}</h2>
      <div>{children}</div>
    </div>
  );
}

export function Waiting({ children }: Children): VNode {
  return (
    <p class="waiting" role="status">
      {children}
    </p>
  );
}

function SignIn(): VNode {
  return (
    <Empty title="Sign in again">
      <p>
        Each start of the dashboard ends its sessions. Open the link that <code>stably dashboard</code>{' '}
        printed, or give its token here.
      </p>
      <form method="post" class="bar">
        <input
          type="password"
          name="token"
          aria-label="Token"
          placeholder="Token or STABLY_API_KEY"
          required
        />
        <button class="button primary">Sign in</button>
      </form>
    </Empty>
  );
}

/** What was loaded stays in view under an error. */
export function Loaded<T>({
  from,
  children,
}: {
  from: Resource<T>;
  children(data: T): ComponentChildren;
}): VNode {
  const { data, trouble } = from;
  if (trouble?.status === 401) return <SignIn />;
  if (trouble?.status === 404) {
    return (
      <Empty title={trouble.title}>
        {trouble.detail} <a href="/">See all runs</a>
      </Empty>
    );
  }
  return (
    <>
      <Alert trouble={trouble} />
      {data !== undefined ? children(data) : !trouble && <Waiting>Loading…</Waiting>}
    </>
  );
}
