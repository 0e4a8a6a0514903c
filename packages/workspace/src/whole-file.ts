import { writeFileSync } from 'node:fs';
import writeFileAtomic, { type Options } from 'write-file-atomic';

/** The library overlooks a short write, as on a full disk, and would put half a file in place. Node's own write does not. */
export function writeWhole(path: string, content: string | Uint8Array, options: Options = {}): void {
  writeFileAtomic.sync(path, '', {
    ...options,
    tmpfileCreated: (temporary) => writeFileSync(temporary, content),
  });
}
