import { readFileSync } from 'node:fs';
import { decodeSaved } from '@stably/contracts';
import { parse } from 'dotenv';

/** As Nx reads it. Node's own parser joins a stray or blank line to the next name, and that variable is lost. */
export function readEnvFile(path: string): NodeJS.Dict<string> {
  return parse(decodeSaved(readFileSync(path)));
}
