import { sightingSchema, type Sighting } from '@stably/contracts';
import { z } from 'zod';
import { readStored, writeStored } from './store';

const LOCATORS_KEPT = 5000;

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
