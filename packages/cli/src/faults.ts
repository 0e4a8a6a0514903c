import { faultOf, type Fault } from '@stably/contracts';
import { createRedactor, findRoot } from '@stably/workspace';

/** Prints an error, redacted. */
export function printFault(error: unknown): Fault {
  const fault = createRedactor(findRoot('.'), []).record(faultOf(error));
  process.stderr.write(`${Object.values(fault).filter(Boolean).join('\n')}\n`);
  return fault;
}
