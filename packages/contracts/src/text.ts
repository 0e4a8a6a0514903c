import type { Pattern, Step, Text, Value } from './locator';

/** Stands for an interpolated value in text taken from app source: `Hello ${name}` is `Hello ￼`. */
export const HOLE = '\uFFFC';

export function isPattern(value: unknown): value is Pattern {
  return typeof value === 'object' && value !== null && 'regex' in value;
}

export function isText(value: unknown): value is Text {
  return typeof value === 'string' || isPattern(value);
}

export function isChain(value: Value | undefined): value is { steps: Step[] } {
  return typeof value === 'object' && 'steps' in value;
}

/** Windows PowerShell's `>` writes UTF-16. */
const ENCODINGS: Record<number, string> = { 0xff: 'utf-16le', 0xfe: 'utf-16be' };

/** The text of a file that is only read, however it was saved: with no BOM, and with LF. */
export function decodeSaved(bytes: Uint8Array): string {
  return new TextDecoder(ENCODINGS[bytes[0] ?? 0] ?? 'utf-8').decode(bytes).replace(/\r\n?/g, '\n');
}

export function collapse(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}

export function escapeRegExp(text: string): string {
  return text.replace(/[.*+?^${}()|[\]\\/]/g, '\\$&');
}

export function showText(text: Text): string {
  return isPattern(text) ? `/${text.regex}/${text.flags}` : JSON.stringify(text.replaceAll(HOLE, '{…}'));
}

export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}
