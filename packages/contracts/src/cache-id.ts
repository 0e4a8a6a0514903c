import { createHash } from 'node:crypto';

/** Names a project's cache key. Short, and safe both in a file name and in a shell command. */
export function cacheId(projectRoot: string): string {
  return createHash('sha256').update(projectRoot).digest('hex').slice(0, 16);
}
