import { StablyError } from '@stably/contracts';
import { unzipSync, type UnzipFileInfo } from 'fflate';
import { badReport, requirePlainPath } from './import-report';

const MB = 2 ** 20;
/** Below the longest string that Node can hold. */
export const LARGEST_FILE = 500 * MB;
export const LARGEST_ZIP = 2000 * MB;

export function requireSize(name: string, size: number, limit: number): void {
  if (size <= limit) return;
  throw new StablyError(
    `${name} holds ${Math.ceil(size / MB)} MB.`,
    `The limit is ${limit / MB} MB.`,
    'Split the run into more shards, or keep traces and videos only for failures.',
  );
}

export function unzip(
  name: string,
  zip: Uint8Array,
  filter: (entry: UnzipFileInfo) => boolean,
): Map<string, Buffer> {
  try {
    const entries = Object.entries(unzipSync(zip, { filter }));
    return new Map(
      entries.map(([file, data]) => [file, Buffer.from(data.buffer, data.byteOffset, data.length)]),
    );
  } catch {
    throw badReport(name, 'is not a whole zip file', 'It was cut short or damaged on its way here.');
  }
}

/** Without unpacking any. */
export function entriesOf(name: string, zip: Uint8Array): UnzipFileInfo[] {
  const entries: UnzipFileInfo[] = [];
  unzip(name, zip, (entry) => {
    entries.push(entry);
    return false;
  });
  return entries;
}

/** No entry is unpacked past the size that it declares, so that size is the one to check. */
export function requireSafeEntries(name: string, entries: UnzipFileInfo[]): void {
  for (const entry of entries) {
    requirePlainPath(name, entry.name);
    requireSize(`${entry.name} in ${name}`, entry.originalSize, LARGEST_FILE);
  }
  requireSize(
    `${name}, unpacked,`,
    entries.reduce((sum, entry) => sum + entry.originalSize, 0),
    LARGEST_ZIP,
  );
}
