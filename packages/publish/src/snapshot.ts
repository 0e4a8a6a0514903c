import { createHash } from 'node:crypto';
import { memoize } from '@stably/contracts';
import type { Checkout } from './checkout';

/** A commit's regular files, by their paths from the workspace root. */
export interface Snapshot {
  commit: string;
  entries: Map<string, { mode: string; blob: string }>;
  /** Undefined for what is missing, a link or not UTF-8. */
  read(file: string): string | undefined;
}

export function isBlobOf(text: string, blob: string): boolean {
  const hash = createHash(blob.length === 64 ? 'sha256' : 'sha1');
  return hash.update(`blob ${Buffer.byteLength(text)}\0${text}`).digest('hex') === blob;
}

export async function snapshotOf({ git, repository }: Checkout, commit: string): Promise<Snapshot> {
  const listing = await git.raw(['ls-tree', '-r', '-z', commit]);
  const entries: Snapshot['entries'] = new Map();
  for (const row of listing.split('\0')) {
    const [, mode, blob = '', file = ''] = /^(100\d+) blob (\w+)\t(.+)$/.exec(row) ?? [];
    if (mode) entries.set(file, { mode, blob });
  }
  const read = memoize((file: string) => {
    const entry = entries.get(file);
    const text = entry && repository.read(commit, [file])[0];
    return entry && text !== undefined && isBlobOf(text, entry.blob) ? text : undefined;
  });
  return { commit, entries, read };
}
