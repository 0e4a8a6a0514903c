import { isAbsolute, relative, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Site } from '@stably/contracts';

const PLACE = String.raw`((?:file:///|/|[A-Za-z]:\\|\\\\).+):(\d+):(\d+)`;
const FRAME = new RegExp(String.raw`^\s*at (?:async )?(?:${PLACE}|(?!.*\(eval at ).*? \(${PLACE}\))$`);

/** Playwright takes the frame `/shop (copy)/a.ts` for a function `/shop` in the file `<cwd>/copy)/a.ts`. */
const TORN =
  /^(\s*at (?:async )?(?:\/|[A-Za-z]:\\).*? \()(?:(?:\/|[A-Za-z]:\\).*?[/\\])?([^/\\(]*\).*:\d+)\)$/;

export function relativeTo(root: string, path: string): string {
  return relative(root, path).replaceAll(sep, '/');
}

/** The frames of a stack trace that are in the user's own code. */
export function userFrames(root: string, stack = ''): Site[] {
  return stack.split(/\r?\n/).flatMap((text) => {
    const [address = '', line, column] =
      FRAME.exec(text.replace(TORN, '$1$2'))?.slice(1).filter(Boolean) ?? [];
    const path = address.startsWith('file:') ? fileURLToPath(address) : address;
    const file = relativeTo(root, path);
    const own =
      isAbsolute(path) &&
      !isAbsolute(file) &&
      !/^\.\.\/|(^|\/)node_modules\//.test(file) &&
      !path.startsWith(__dirname + sep);
    return own ? [{ file, line: Number(line), column: Number(column) }] : [];
  });
}
