import { isAbsolute, relative, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Site } from '@stably/contracts';

const FRAME = /^\s*at (?:async )?(?:.*? \((.+):(\d+):(\d+)\)|(.+):(\d+):(\d+))$/;

export function relativeTo(root: string, path: string): string {
  return relative(root, path).replaceAll(sep, '/');
}

/** The frames of a stack trace that are in the user's own code. */
export function userFrames(root: string, stack = ''): Site[] {
  return stack.split('\n').flatMap((text) => {
    const [address = '', line, column] = FRAME.exec(text)?.slice(1).filter(Boolean) ?? [];
    const path = address.startsWith('file:') ? fileURLToPath(address) : address;
    const file = relativeTo(root, path);
    const own =
      isAbsolute(path) && !/^\.\.\/|(^|\/)node_modules\//.test(file) && !path.startsWith(__dirname + sep);
    return own ? [{ file, line: Number(line), column: Number(column) }] : [];
  });
}
