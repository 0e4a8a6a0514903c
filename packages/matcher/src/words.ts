import { HOLE } from '@stably/contracts';

export interface Span {
  start: number;
  end: number;
}

export interface Splice extends Span {
  text: string;
}

/** What may not be cut in two: a word of prose, a segment of a URL, or a name in a class list. */
export type Unit = 'word' | 'segment' | 'token';

/** How a test's text relates to a literal of the app, besides being equal to it. */
export interface Reading {
  unit: Unit;
  /** The text may hold the literal among other things. */
  within: boolean;
  /** The text may leave out the literal's start, or its end. */
  openStart: boolean;
  openEnd: boolean;
  ignoreCase?: boolean;
}

// These scripts do not set words apart (Korean joins particles to them), so each letter counts as a word.
const UNSPACED = String.raw`(?=[\p{L}\p{M}])[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]`;
const SMALL = String.raw`(?:\p{M}|(?!${UNSPACED})[\p{Ll}\p{Lo}\p{Lm}]|(?<=\p{L})['’](?=\p{Ll}))`;
const NUMBER = String.raw`\p{N}+(?:[.,]\p{N}+)*`;

// A capital starts a word: the text of a container has no spaces between its children.
const UNITS: Record<Unit, RegExp> = {
  word: new RegExp(String.raw`${HOLE}|${NUMBER}|\p{Lu}*${SMALL}+|\p{Lu}+|${UNSPACED}`, 'gu'),
  segment: new RegExp(String.raw`${HOLE}|(?<=:)//[^/]*|[^/?#&=*\s${HOLE}]+`, 'gu'),
  token: /\S+/g,
};
const UNSPACED_LETTERS = new RegExp(UNSPACED, 'gu');
const NUMBERS = new RegExp(NUMBER, 'gu');

export function wordsIn(text: string, unit: Unit): Splice[] {
  return [...text.matchAll(UNITS[unit])].map(({ 0: word, index }) => ({
    start: index,
    end: index + word.length,
    text: word,
  }));
}

export function wordAround(words: Splice[], offset: number): Splice | undefined {
  return words.find(({ start, end }) => start < offset && offset < end);
}

export function numbersIn(text: string): string[] {
  return text.match(NUMBERS) ?? [];
}

/** Roughly how much a text says, in Latin letters. */
export function weight(text: string): number {
  return (text.match(/\p{L}/gu)?.length ?? 0) + (text.match(UNSPACED_LETTERS)?.length ?? 0);
}

export function isTrivial(text: string): boolean {
  return weight(text) < 3;
}

/** Lower case with every offset in place, which `İ` would shift. */
export function fold(text: string): string {
  return text.replaceAll('İ', 'i').toLowerCase();
}

export function spliced(text: string, splices: Splice[]): string {
  return [...splices]
    .sort((a, b) => b.start - a.start || b.end - a.end)
    .reduce((result, splice) => result.slice(0, splice.start) + splice.text + result.slice(splice.end), text);
}
