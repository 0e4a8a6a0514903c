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
