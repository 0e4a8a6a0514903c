import { isUtf8 } from 'node:buffer';
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { memoize, type Sources } from '@stably/contracts';
import { createResolver } from './import-resolver';
import { isDenied, realFile } from './path-policy';

export function hashText(text: string): string {
  return createHash('sha256').update(text).digest('hex');
}

function allowedFile(root: string, path: string): string | undefined {
  const real = realFile(root, path);
  return real === undefined || isDenied(real) ? undefined : real;
}

/** The file's text as it is now. Other encodings than UTF-8 give undefined: writing them back would damage them. */
export function readSource(root: string, file: string): string | undefined {
  const real = isDenied(file) ? undefined : allowedFile(root, file);
  if (real === undefined) return undefined;
  try {
    const bytes = readFileSync(join(root, real));
    return isUtf8(bytes) ? bytes.toString('utf8') : undefined;
  } catch {
    return undefined;
  }
}

/** Each file is read once, so later changes to it are not seen. Imports resolve to real paths. */
export function createSources(root: string): Sources {
  const resolverOf = createResolver(root);
  const fileAt = memoize((path: string) => allowedFile(root, path));
  return {
    read: memoize((file: string) => readSource(root, file)),
    resolve(from, specifier) {
      const path = resolverOf(from)(specifier);
      return path === undefined ? undefined : fileAt(path);
    },
  };
}
