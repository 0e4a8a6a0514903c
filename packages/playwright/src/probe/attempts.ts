import type { Attempt, Ending } from './operation';

export function endingOf(
  result: Promise<unknown>,
  failure: (value: unknown) => string | undefined = () => undefined,
): Promise<Ending> {
  const finish = (): Promise<unknown> => result;
  return result.then(
    (value) => ({ ok: failure(value) === undefined, message: failure(value) ?? '', finish }),
    (error: Error) => ({ ok: false, message: String(error.message), finish }),
  );
}

/** The failure of the wait for an action's element, as the action's own. */
export function failingAs(action: string, error: Error): Error {
  error.message = error.message.replace(/^(\S*\.\S+: )?/, `locator.${action}: `);
  return error;
}

/** An action in two parts, so that one whose element never comes can be abandoned without ever acting. */
export function gated(action: string, arrival: Promise<unknown>, act: () => Promise<unknown>): Attempt {
  const result = arrival.then(
    () => {
      if (attempt.abandoned) return undefined;
      attempt.acting = true;
      return act();
    },
    (error: Error) => Promise.reject(failingAs(action, error)),
  );
  const attempt: Attempt = { ending: endingOf(result) };
  return attempt;
}
