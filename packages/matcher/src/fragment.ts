import { HOLE } from '@stably/contracts';
import { fold, isTrivial, weight, wordAround, wordsIn, type Reading, type Span } from './words';

/** The span of a template that a text covers. `values` are the spans of the text that fill holes. */
export interface Fragment extends Span {
  values: Span[];
}

/** The letters by which a test may stop short of a word's end, as "product" does of "products". */
const ENDING = /^\p{L}{1,3}$/u;

export function fragmentOf(text: string, template: string, reading: Reading): Fragment | undefined {
  const [needle, haystack] = reading.unit === 'word' ? [fold(text), fold(template)] : [text, template];
  const literalLength = ({ start, end, values }: Fragment): number => end - start - values.length;
  const fragments: Fragment[] = [];
  for (let start = 0; start < (reading.openStart ? haystack.length : 1); start++) {
    const rest = follow(needle, 0, haystack, start);
    if (rest && (reading.openEnd || rest.end === haystack.length)) fragments.push({ start, ...rest });
  }
  return fragments
    .filter((fragment) => isTelling(text, template, fragment, reading))
    .sort((a, b) => literalLength(b) - literalLength(a) || a.values.length - b.values.length)[0];
}

function follow(
  text: string,
  at: number,
  template: string,
  end: number,
): Omit<Fragment, 'start'> | undefined {
  for (; at < text.length && template[end] !== HOLE; at++, end++) {
    if (text[at] !== template[end]) return undefined;
  }
  if (at === text.length) return { end, values: [] };
  for (let stop = at; ; stop++) {
    const rest = follow(text, stop, template, end + 1);
    if (rest) return { end: rest.end, values: [{ start: at, end: stop }, ...rest.values] };
  }
}

function isTelling(
  text: string,
  template: string,
  { start, end, values }: Fragment,
  { unit }: Reading,
): boolean {
  const literal = template.slice(start, end);
  if (isTrivial(literal)) return false;
  const words = wordsIn(template, unit);
  const cut = wordAround(words, end);
  if (wordAround(words, start)) return false;
  if (cut && (end - cut.start < 4 || !ENDING.test(template.slice(end, cut.end)))) return false;
  // A hole takes anything, so one shared word does not make "All products" a part of "Showing ￼ products".
  return (
    start === 0 ||
    wordsIn(literal, unit).filter((word) => weight(word.text) > 0).length > 1 ||
    values.every((value) => /[\p{N}\uFFFC]/u.test(text.slice(value.start, value.end)))
  );
}
