import { readFileSync } from 'node:fs';
import { parseEnv } from 'node:util';

/** Windows PowerShell's `>` writes UTF-16. */
const ENCODINGS: Record<number, string> = { 0xff: 'utf-16le', 0xfe: 'utf-16be' };

export function readEnvFile(path: string): NodeJS.Dict<string> {
  const bytes = readFileSync(path);
  return parseEnv(new TextDecoder(ENCODINGS[bytes[0] ?? 0] ?? 'utf-8').decode(bytes));
}
