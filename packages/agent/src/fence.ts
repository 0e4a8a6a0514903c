import { createHash } from 'node:crypto';
import { collapse } from '@stably/contracts';

export type Redact = (text: string) => string;

const LINE_BYTES = 600;

/** Drops a BOM and CRs, so that a file reads the same however it was saved. */
export function plain(text: string): string {
  return text.replace(/^\uFEFF/, '').replaceAll('\r\n', '\n');
}

/** Bounds count UTF-8 bytes, because no script takes more than one token for a byte. Redact first. */
export function cut(text: string, bytes: number): string {
  // The way through a buffer also replaces lone surrogates, which the API rejects.
  const buffer = Buffer.from(text);
  if (buffer.length <= bytes) return buffer.toString();
  const kept = new TextDecoder().decode(buffer.subarray(0, bytes), { stream: true });
  return `${kept}\n[cut: ${buffer.length - Buffer.byteLength(kept)} more bytes]`;
}

/** The tag holds a hash of the text, which the text cannot contain, so nothing in it needs escaping. */
export function fence(source: string, text: string): string {
  const tag = `data-${createHash('sha256').update(text).digest('hex').slice(0, 16)}`;
  return `<${tag} source=${JSON.stringify(source)}>\n${text}\n</${tag}>`;
}

/** The words of a model or a server, fit for a report. */
export function oneLine(text: string, redact: Redact): string {
  return collapse(cut(collapse(redact(text)), LINE_BYTES));
}
