import { writeFileSync } from 'node:fs';
import writeFileAtomic from 'write-file-atomic';

/** The library overlooks a short write, as on a full disk, and would put half a file in place. Node's own write does not. */
export function writeWhole(path: string, content: string | Uint8Array, { fsync = true } = {}): void {
  writeFileAtomic.sync(path, '', { fsync, tmpfileCreated: (temporary) => writeFileSync(temporary, content) });
}
