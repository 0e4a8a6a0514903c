import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { useAction } from './api';
import { Alert } from './states';

interface Props {
  title: string;
  /** The label of the button that goes ahead. Without one, the dialog can only be closed. */
  confirm?: string | false;
  onConfirm(fields: FormData): Promise<unknown>;
  onClose(): void;
  children: ComponentChildren;
}

export function Dialog({ title, confirm, onConfirm, onClose, children }: Props): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const action = useAction();
  useLayoutEffect(() => {
    const [element, opener] = [dialog.current, document.activeElement as HTMLElement | null];
    element?.showModal();
    return () => {
      element?.close();
      opener?.focus();
    };
  }, []);
  return (
    <dialog ref={dialog} aria-label={title} onClose={onClose}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          const fields = new FormData(event.currentTarget);
          if (confirm) action.run(() => onConfirm(fields));
        }}
      >
        <h2>{title}</h2>
        {children}
        <Alert trouble={action.trouble} />
        <div class="bar end">
          <button type="button" class="button" onClick={onClose}>
            {confirm ? 'Cancel' : 'Close'}
          </button>
          {confirm && (
            <button class="button primary" aria-busy={action.busy}>
              {confirm}
            </button>
          )}
        </div>
      </form>
    </dialog>
  );
}
