import { groupBy, unique, type Result, type Sighting } from '@stably/contracts';
import { readFingerprints, writeFingerprints } from '@stably/workspace';
import type { Context } from './job';

const SIGHTINGS_PER_LOCATOR = 4;

export interface Seen {
  test: string;
  key: string;
  sighting: Sighting;
}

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
    const passed = new Set(results.filter(({ status }) => status === 'passed').map(({ test }) => test.id));
    const fresh = [
      ...groupBy(
        seen.filter(({ test }) => passed.has(test)),
        ({ key }) => key,
      ),
    ].map(([key, own]): [string, Sighting[]] => {
      const distinct = unique(
        own.map(({ sighting }) => sighting),
        ({ element }) => `${element.path} ${element.text}`,
      );
      return [this.context.redactor.text(key), this.redacted(distinct.slice(0, SIGHTINGS_PER_LOCATOR))];
    });
    this.add(fresh);
  }

  add(locators: [string, Sighting[]][]): void {
    if (locators.length === 0) return;
    for (const [key, sightings] of locators) {
      this.locators.delete(key);
      this.locators.set(key, sightings);
    }
    writeFingerprints(this.context.root, this.project, this.locators);
  }

  /** By value alone and not by key, since an attribute may have any name. */
  private redacted(sightings: Sighting[]): Sighting[] {
    const text = JSON.stringify(sightings, (_key, value) =>
      typeof value === 'string' ? this.context.redactor.text(value) : value,
    );
    return JSON.parse(text) as Sighting[];
  }
}
