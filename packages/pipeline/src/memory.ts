import type { Result, Sighting } from '@stably/contracts';
import { addFingerprints, fingerprintsFrom, readFingerprints, type Seen } from '@stably/workspace';
import type { Context } from './job';

export type { Seen };

/** A project's fingerprints: what its locators matched in tests that passed. */
export class Memory {
  private stored?: Map<string, Sighting[]>;

  constructor(
    private readonly context: Context,
    private readonly project: string,
  ) {}

  get locators(): Map<string, Sighting[]> {
    return (this.stored ??= readFingerprints(this.context.root, this.project));
  }

  of(key: string): Sighting[] {
    return this.locators.get(this.context.redactor.text(key)) ?? [];
  }

  record(seen: Seen[], results: Result[]): void {
    this.add(fingerprintsFrom(seen, results, this.context.redactor));
  }

  add(locators: [string, Sighting[]][]): void {
    if (locators.length > 0) addFingerprints(this.context.root, this.project, locators, this.locators);
  }
}
