import { createReadStream, existsSync, realpathSync, statSync } from 'node:fs';
import { extname, join, relative, sep } from 'node:path';
import { Readable } from 'node:stream';
import { isWithin } from '@stably/contracts';
import { isDenied, storedPath } from '@stably/workspace';
import type { Context } from 'hono';
import { getMimeType } from 'hono/utils/mime';
import { Refusal } from './faults';
import type { Keys } from './keys';

const EVIDENCE_FOLDERS = /^(runs|jobs|projects\/.+\/screenshots)\//;
const EVIDENCE_TYPES: Record<string, string> = {
  '.png': 'image/png',
  '.jpg': 'image/jpeg',
  '.jpeg': 'image/jpeg',
  '.zip': 'application/zip',
  '.html': 'text/html; charset=utf-8',
  '.md': 'text/plain; charset=utf-8',
  '.txt': 'text/plain; charset=utf-8',
};

/** A recorded page gets no origin, no script and no network. */
const EVIDENCE_POLICY = "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:";

/** By its path in the store. The rest of the store holds source text and the product's own records. */
export function isEvidence(file: string): boolean {
  return EVIDENCE_FOLDERS.test(file) && extname(file) in EVIDENCE_TYPES && !isDenied(file);
}

/** The real path of a file below a folder, from that folder. */
function realFileIn(folder: string, file: string): string | undefined {
  const path = join(folder, file);
  if (!existsSync(path) || !statSync(path).isFile()) return undefined;
  const real = relative(realpathSync(folder), realpathSync(path)).replaceAll(sep, '/');
  return isWithin('..', real) || real.includes(':/') ? undefined : real;
}

function send(c: Context, path: string, type: string): Response {
  const headers = { 'Content-Type': type, 'Content-Length': String(statSync(path).size) };
  if (c.req.method === 'HEAD') return c.body(null, 200, headers);
  return c.body(Readable.toWeb(createReadStream(path)) as ReadableStream, 200, headers);
}

export function sendStatic(c: Context, folder: string, file: string): Response {
  const real = realFileIn(folder, file);
  if (!real) throw new Refusal(404, 'There is no such file.');
  return send(c, join(folder, real), getMimeType(real) ?? 'application/octet-stream');
}

/** Undefined where the file is gone, or is not to be served. */
export function evidencePath(root: string, file: string): string | undefined {
  const real = realFileIn(storedPath(root, ''), file);
  return real && isEvidence(real) ? storedPath(root, real) : undefined;
}

export function sendEvidence(c: Context, root: string, file: string): Response {
  const path = evidencePath(root, file);
  if (!path)
    throw new Refusal(404, 'The run store has no such file.', 'Only the newest runs keep their attachments.');
  c.header('Content-Security-Policy', EVIDENCE_POLICY);
  return send(c, path, EVIDENCE_TYPES[extname(path)] ?? '');
}

/** Addresses of a file in the store. Each holds a key to that file alone, as an image cannot send a header. */
export interface Links {
  file(file: string): string;
  trace(file: string): string;
}

export function linksOf(keys: Keys): Links {
  const tail = (file: string): string =>
    `${keys.for(`file ${file}`)}/${file.split('/').map(encodeURIComponent).join('/')}`;
  return { file: (file) => `/files/${tail(file)}`, trace: (file) => `/traces/${tail(file)}` };
}

export function hasFileKey(c: Context, keys: Keys): boolean {
  return keys.opens(`file ${c.req.param('file')}`, c.req.param('key'));
}
