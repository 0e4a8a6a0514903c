import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { StablyError } from '@stably/contracts';
import type { ZodType } from 'zod';
import { writeWhole } from './whole-file';

const STORE = '.stably';

/** Writes a file below `.stably/`, whole or not at all. Never a `.gitignore`: a new one stops Nx's daemon mid-command. */
export function writeStored(root: string, file: string, content: string | object): void {
  const path = storedPath(root, file);
  mkdirSync(dirname(path), { recursive: true });
  writeWhole(
    path,
    typeof content === 'string' || Buffer.isBuffer(content)
      ? content
      : `${JSON.stringify(content, null, 2)}\n`,
    { fsync: false },
  );
}

export function storedPath(root: string, file: string): string {
  return join(root, STORE, file);
}

/** The names in a folder of the store, sorted. */
export function listStored(root: string, folder: string): string[] {
  const path = storedPath(root, folder);
  return existsSync(path)
    ? readdirSync(path)
        .filter((name) => !name.startsWith('.'))
        .sort()
    : [];
}

export function removeStored(root: string, file: string): void {
  rmSync(storedPath(root, file), { recursive: true, force: true });
}

export function readStored<T>(root: string, file: string, schema: ZodType<T>): T | undefined {
  const path = storedPath(root, file);
  if (!existsSync(path)) return undefined;
  try {
    return schema.parse(JSON.parse(readFileSync(path, 'utf8')));
  } catch {
    throw new StablyError(
      `${STORE}/${file} cannot be read.`,
      'It is damaged, or a newer release of stably wrote it.',
      'Upgrade stably, or delete the file.',
    );
  }
}
