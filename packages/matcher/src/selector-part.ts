import { isPattern, type Text } from '@stably/contracts';
import type { Place } from './slots';
import type { Span } from './words';

/** A value that is written somewhere in a selector string. */
export interface SelectorPart extends Span {
  place: Place;
  value: Text;
  /** It describes the element that is selected, not an ancestor, a descendant or what is excluded. */
  own: boolean;
  /** Spells another value for the same spot. */
  write(value: Text): string;
}

export const QUOTED = String.raw`"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'`;

export function quoted(text: string, mark: string): string {
  return mark + text.replaceAll('\\', '\\\\').replaceAll(mark, `\\${mark}`) + mark;
}

export function plain(value: Text): string {
  return isPattern(value) ? value.regex : value;
}

export function spanOf(match: RegExpExecArray, group: string): Span {
  const [start, end] = match.indices?.groups?.[group] ?? [0, 0];
  return { start, end };
}
