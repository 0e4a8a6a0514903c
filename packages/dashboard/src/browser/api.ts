import type { Fault } from '@stably/contracts';
import { useCallback, useEffect, useState } from 'preact/hooks';

const KEY = 'stably-key';
const ANSWER_MS = 30_000;

/** `status` is 0 where the server gave no answer. */
export type Trouble = Fault & { status: number };

const GONE: Trouble = {
  status: 0,
  title: 'The dashboard does not answer.',
  detail: 'It may have been stopped. This page keeps trying.',
  remedy: 'Start it with `stably dashboard`.',
};

/** Takes the page's half of the session out of the address, where signing in put it. */
export function keepKey(): void {
  const key = /^#key=(\w+)$/.exec(location.hash)?.[1];
  if (!key) return;
  localStorage.setItem(KEY, key);
  history.replaceState(null, '', location.pathname + location.search);
}

/** A POST where there is a body. Rejects with a `Trouble`. */
export async function request<T>(path: string, body?: object): Promise<T> {
  const response = await fetch(`/api${path}`, {
    headers: { 'x-stably-key': localStorage.getItem(KEY) ?? '' },
    ...(body ? { method: 'POST', body: JSON.stringify(body) } : { signal: AbortSignal.timeout(ANSWER_MS) }),
  }).catch(() => undefined);
  const answer = await response?.json().catch(() => undefined);
  if (response?.ok && answer) return answer as T;
  throw answer?.error ? { ...answer.error, status: response?.status } : GONE;
}

export interface Resource<T> {
  data?: T;
  trouble?: Trouble;
  reload(): void;
}

/** The last answers, so that going back shows the page at once and in its place. */
const answers = new Map<string, unknown>();
const ANSWERS_KEPT = 20;

/** Asks again while the page is in view. The data of the last path stays until the next has come. */
export function useResource<T>(path: string, everyMs: number): Resource<T> {
  const [state, setState] = useState<Omit<Resource<T>, 'reload'>>({});
  const [round, setRound] = useState(0);
  useEffect(() => {
    let isCurrent = true;
    let timer: number;
    const later = (): void => {
      timer = window.setTimeout(() => (document.hidden ? later() : void load()), everyMs);
    };
    async function load(): Promise<void> {
      try {
        const data = await request<T>(path);
        answers.delete(path);
        answers.set(path, data);
        for (const old of [...answers.keys()].slice(0, -ANSWERS_KEPT)) answers.delete(old);
        if (isCurrent) setState({ data });
      } catch (trouble) {
        if (isCurrent) setState((old) => ({ ...old, trouble: trouble as Trouble }));
      }
      if (isCurrent) later();
    }
    void load();
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [path, round, everyMs]);
  const reload = useCallback(() => setRound((last) => last + 1), []);
  return { ...state, data: (answers.get(path) as T | undefined) ?? state.data, reload };
}

export interface Action {
  busy: boolean;
  trouble?: Trouble;
  run(work: () => Promise<unknown>): void;
}

export function useAction(): Action {
  const [state, setState] = useState<Omit<Action, 'run'>>({ busy: false });
  return {
    ...state,
    run(work) {
      if (state.busy) return;
      setState({ busy: true });
      work().then(
        () => setState({ busy: false }),
        (trouble: Trouble) => setState({ busy: false, trouble }),
      );
    },
  };
}
