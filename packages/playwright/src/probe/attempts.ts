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

/** An action in two parts, so that one whose element never comes can be abandoned without ever acting. */
export function gated(action: string, arrival: Promise<unknown>, act: () => Promise<unknown>): Attempt {
  const result = arrival.then(
    () => {
      if (attempt.abandoned) return undefined;
      attempt.acting = true;
      return act();
    },
    (error: Error) => {
      error.message = error.message.replace(/^(\S*\.\S+: )?/, `locator.${action}: `);
      throw error;
    },
  );
  const attempt: Attempt = { ending: endingOf(result) };
  return attempt;
}
