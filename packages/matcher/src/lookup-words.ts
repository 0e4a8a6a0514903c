import { HOLE, isPattern, type Step, type Text } from '@stably/contracts';
import { phrasesOf } from './phrases';
import { plain } from './selector-part';
import { isUrl } from './slots';
import { isStructural, partsOfChain } from './step-parts';
import { isTrivial, weight } from './words';

/** Numbers, quotations, names after the first word, and the punctuation that sets a value apart. */
const VALUES =
  /[$€£¥#]?\p{N}+(?:[.,]\p{N}+)*%?|"[^"]*"|“[^”]*”|\S+@\S+|(?<=[\p{L},] )\p{Lu}\p{L}*|[,:!?()、。：！？]|\.(?= |$)/u;

/** The literals of a locator to look up in git history, most specific first. */
export function wordsOf(steps: Step[]): string[] {
  const named = partsOfChain(steps).filter(
    ({ place, value }) => !isStructural(place.kind) || plain(value).includes('-'),
  );
  return lookups(named.map(({ value }) => value));
}

export function wordsOfText(text: Text): string[] {
  return lookups([text]);
}

function lookups(texts: Text[]): string[] {
  const longestFirst = (words: string[]): string[] => words.sort((a, b) => b.length - a.length);
  const literals = longestFirst(texts.flatMap(literalsOf));
  const parts = longestFirst(literals.flatMap(staticParts).filter((part) => !isTrivial(part)));
  return [...new Set([...literals, ...parts])];
}

function literalsOf(text: Text): string[] {
  const phrases = phrasesOf(text).map((phrase) => phrase.text);
  if (!isPattern(text)) {
    return phrases
      .flatMap((phrase) => (isUrl(phrase) ? phrase.replace(/^\w+:\/\/[^/]*/, '').split('*') : phrase))
      .filter((literal) => weight(literal) > 0);
  }
  const runs = phrases
    .flatMap((phrase) => phrase.split(HOLE))
    .map((run) => run.trim())
    .filter((run) => !isTrivial(run));
  // Git's search minds case, and the app most likely starts with a capital.
  return text.flags.includes('i')
    ? runs.flatMap((run) => [run.charAt(0).toUpperCase() + run.slice(1), run])
    : runs;
}

function staticParts(literal: string): string[] {
  if (isUrl(literal)) return literal.split(/[/?#&=]/).filter((segment) => !/\d/.test(segment));
  const parts = literal.split(VALUES).map((part) => part.trim());
  if (parts.length > 1) return parts;
  return /^[\w-]+[-_](?=[^-_\s]+$)/.exec(literal) ?? [];
}
