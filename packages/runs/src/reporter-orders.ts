import { randomUUID } from 'node:crypto';
import { parseArgs } from 'node:util';

/** Holds a Recording, where `stably test` has started Playwright. */
export const RECORDING_VARIABLE = 'STABLY_RECORDING';

export interface Recording {
  root: string;
  partId: string;
}

export function newPartId(): string {
  return randomUUID().slice(0, 13);
}

const WITH_VALUE =
  'add-reporter global-timeout max-failures output repeat-each reporter retries timeout trace tsconfig';
const SWITCHES = 'fail-on-flaky-tests forbid-only fully-parallel headed pass-with-no-tests quiet';

/** Whether Playwright's command line runs every test as it is written. An option that we don't know may not. */
export function runsWholeSuite(args: string[]): boolean {
  const named = (names: string, type: 'string' | 'boolean'): Record<string, { type: typeof type }> =>
    Object.fromEntries(names.split(' ').map((name) => [name, { type }]));
  try {
    const { positionals } = parseArgs({
      args,
      allowPositionals: true,
      options: {
        ...named(WITH_VALUE, 'string'),
        ...named(SWITCHES, 'boolean'),
        config: { type: 'string', short: 'c' },
        workers: { type: 'string', short: 'j' },
        x: { type: 'boolean', short: 'x' },
      },
    });
    return positionals.join(' ') === 'test';
  } catch {
    return false;
  }
}
