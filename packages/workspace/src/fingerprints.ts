import {
  groupBy,
  memoize,
  placeSighted,
  SIGHTINGS_PER_LOCATOR,
  sightingSchema,
  unique,
  type Result,
  type Sighting,
} from '@stably/contracts';
import { z } from 'zod';
import type { Redactor } from './redaction';
import { readStored, writeStored } from './store';

const LOCATORS_KEPT = 5000;

export interface Seen {
  test: string;
  key: string;
  sighting: Sighting;
}

const fingerprintsSchema = z.object({
  version: z.literal(1),
  locators: z.record(z.string(), z.array(sightingSchema)),
});

/** What each locator matched in the last test that passed with it. */
export function readFingerprints(root: string, project: string): Map<string, Sighting[]> {
  return new Map(
    Object.entries(readStored(root, `fingerprints/${project}.json`, fingerprintsSchema)?.locators ?? {}),
  );
}

/** Locators that were seen longest ago come first, and are the first to go. */
export function writeFingerprints(root: string, project: string, locators: Map<string, Sighting[]>): void {
  const record = { version: 1, locators: Object.fromEntries([...locators].slice(-LOCATORS_KEPT)) };
  writeStored(root, `fingerprints/${project}.json`, JSON.stringify(record));
}

export function addFingerprints(
  root: string,
  project: string,
  fresh: [string, Sighting[]][],
  known = readFingerprints(root, project),
): void {
  for (const [key, sightings] of fresh) {
    known.delete(key);
    known.set(key, sightings);
  }
  writeFingerprints(root, project, known);
}

/** What was seen in the tests that passed, by locator, and redacted. */
export function fingerprintsFrom(
  seen: Seen[],
  results: Pick<Result, 'test' | 'status'>[],
  redactor: Redactor,
): [string, Sighting[]][] {
  const passed = new Set(results.filter(({ status }) => status === 'passed').map(({ test }) => test.id));
  return fingerprintsOf(
    seen.filter(({ test }) => passed.has(test)),
    redactor,
  );
}

export function fingerprintsOf(seen: Omit<Seen, 'test'>[], redactor: Redactor): [string, Sighting[]][] {
  const byKey = groupBy(seen, ({ key }) => key);
  const redact = memoize(redactor.text);
  return [...byKey].map(([key, own]) => {
    const distinct = unique(
      own.map(({ sighting }) => sighting),
      placeSighted,
    );
    // By value alone and not by key, since an attribute may have any name.
    const text = JSON.stringify(distinct.slice(0, SIGHTINGS_PER_LOCATOR), (_key, value) =>
      typeof value === 'string' ? redact(value) : value,
    );
    return [redact(key), JSON.parse(text) as Sighting[]];
  });
}
