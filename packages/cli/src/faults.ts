import type { StablyError } from '@stably/contracts';
import { createRedactor, findRoot } from '@stably/workspace';

export type Fault = Pick<StablyError, 'title' | 'detail' | 'remedy'>;

/** Prints an error, redacted. Only a fault of ours has a stack. */
export function printFault(error: unknown): Fault {
  // By name, because each bundle of the CLI has its own copy of the class.
  const { title, detail, remedy } =
    (error as Error).name === 'StablyError'
      ? (error as StablyError)
      : {
          title: 'stably failed unexpectedly.',
          detail: (error as Error).stack ?? String(error),
          remedy: 'Please report this.',
        };
  const fault = createRedactor(findRoot('.'), []).record({ title, detail, remedy });
  process.stderr.write(`${Object.values(fault).filter(Boolean).join('\n')}\n`);
  return fault;
}
