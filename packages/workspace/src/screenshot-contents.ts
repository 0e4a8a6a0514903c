import { statSync } from 'node:fs';
import { orDamage, type PageDigests } from '@stably/contracts';
import { z } from 'zod';
import { digest } from './digest';
import { listStored, readStored, removeStored, storedPath, writeStored } from './store';

const FOLDER = 'fingerprints/screenshots';
const KEPT = { most: 10_000, afterPruning: 8000 };

const contentSchema = z.object({
  version: z.literal(1),
  words: z.string(),
  looks: z.string(),
  seenAt: z.number(),
});

/** What the page held when it last matched this baseline. */
export function contentShownBy(root: string, baseline: Buffer): z.infer<typeof contentSchema> | undefined {
  return orDamage(() => readStored(root, `${FOLDER}/${digest(baseline)}.json`, contentSchema)).value;
}

/** One file for each baseline, since workers write side by side. */
export function rememberContent(root: string, baseline: Buffer, { words, looks }: PageDigests): void {
  writeStored(root, `${FOLDER}/${digest(baseline)}.json`, {
    version: 1,
    words,
    looks,
    seenAt: Date.now(),
  });
  const files = listStored(root, FOLDER).map((name) => `${FOLDER}/${name}`);
  if (files.length <= KEPT.most) return;
  const dated = files.map((file) => ({
    file,
    at: statSync(storedPath(root, file), { throwIfNoEntry: false })?.mtimeMs ?? 0,
  }));
  for (const { file } of dated.sort((a, b) => b.at - a.at).slice(KEPT.afterPruning)) removeStored(root, file);
}
