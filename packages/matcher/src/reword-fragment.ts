import { HOLE } from '@stably/contracts';
import { diffArrays } from 'diff';
import { fragmentOf, type Fragment } from './fragment';
import { fold, isTrivial, numbersIn, weight, wordsIn, type Reading, type Span, type Splice } from './words';

/** A word of `before`, the words of `after` that stand for it, and the changed phrase that those are in. */
interface Link {
  word: Span;
  successors: Span[];
  phrase: Span[];
}

/** Rewords a text that is only a part of `before` to the part of `after` that took its place. */
export function rewordFragment(
  text: string,
  before: string,
  after: string,
  reading: Reading,
): Splice[] | undefined {
  const fragment = fragmentOf(text, before, reading);
  if (!fragment) return undefined;
  const old = before.slice(fragment.start, fragment.end);
  if (fold(before) !== fold(after) && remains(fold(old), fold(after), reading)) return undefined;
  if (fragment.values.length > 0 && holesIn(before) !== holesIn(after)) return undefined;

  const successor = successorOf(fragment, before, after, reading);
  if (successor === undefined) return undefined;
  const starts = [0, ...fragment.values.map(({ end }) => end)];
  const spans = starts.map((start, index) => ({ start, end: fragment.values[index]?.start ?? text.length }));
  const written = spans.map(({ start, end }) => text.slice(start, end)).join(HOLE);
  const parts = inCaseOf(written, old, successor).split(HOLE);
  return spans.map((span, index) => ({ ...span, text: parts[index] ?? '' }));
}

function remains(old: string, after: string, { openStart, openEnd }: Reading): boolean {
  if (!openStart) return after.startsWith(old);
  return openEnd ? after.includes(old) : after.endsWith(old);
}

function holesIn(text: string): number {
  return text.split(HOLE).length - 1;
}

function inCaseOf(written: string, old: string, successor: string): string {
  if (written === old) return successor;
  if (written === old.toLowerCase()) return successor.toLowerCase();
  return written === old.toUpperCase() ? successor.toUpperCase() : successor;
}

function successorOf(
  fragment: Fragment,
  before: string,
  after: string,
  reading: Reading,
): string | undefined {
  const old = before.slice(fragment.start, fragment.end);
  const { links, adds } = align(before, after, reading);
  const covered = links.filter(({ word }) => word.start < fragment.end && word.end > fragment.start);
  const successors = covered.flatMap((link) => link.successors);
  // Words that were only taken away have no successor: what is left was never what the test asked for.
  if (successors.length === 0 && !adds) return undefined;

  const firstHole = holesIn(before.slice(0, fragment.start));
  const numbers = numbersIn(old).filter((number) => numbersIn(after).includes(number));
  const spans = [successors, covered.flatMap((link) => link.phrase)]
    .flatMap((words) => extent(words, old, after, reading))
    .concat(stretches(after, fragment.values.length));
  for (const { start, end } of spans) {
    const text = after.slice(start, end).trim();
    const keepsValues =
      holesIn(text) === fragment.values.length &&
      (fragment.values.length === 0 || holesIn(after.slice(0, start)) === firstHole) &&
      numbers.every((number) => numbersIn(text).includes(number));
    const specific = !isTrivial(text) && (text === after || weight(text) * 2 >= weight(old));
    if (keepsValues && specific) return text;
  }
  return undefined;
}

function align(before: string, after: string, { unit }: Reading): { links: Link[]; adds: boolean } {
  const [olds, news] = [wordsIn(before, unit), wordsIn(after, unit)];
  const keys = (words: Splice[]): string[] => {
    let holes = 0;
    return words.map(({ text }) => (text === HOLE ? HOLE + holes++ : fold(text)));
  };
  const changes = diffArrays(keys(olds), keys(news));
  const links: Link[] = [];
  let removed: Span[] = [];
  let added: Span[] = [];
  const linkPhrase = (): void => {
    for (const [index, word] of removed.entries()) {
      const successors = removed.length === added.length ? added.slice(index, index + 1) : added;
      links.push({ word, successors, phrase: added });
    }
    [removed, added] = [[], []];
  };
  for (const change of changes) {
    if (change.removed) removed.push(...olds.splice(0, change.count));
    else if (change.added) added.push(...news.splice(0, change.count));
    else {
      linkPhrase();
      for (const word of olds.splice(0, change.count)) {
        const same = news.splice(0, 1);
        links.push({ word, successors: same, phrase: same });
      }
    }
  }
  linkPhrase();
  return { links, adds: changes.some((change) => change.added) };
}

/** From the first word to the last, with punctuation or an anchor at each end where the old fragment had it. */
function extent(words: Span[], old: string, after: string, reading: Reading): Span[] {
  const [first, last] = [words[0], words.at(-1)];
  if (!first || !last) return [];
  const leading = /^[^\p{L}\p{M}\p{N}\s\uFFFC]*/u;
  const trailing = /[^\p{L}\p{M}\p{N}\s\uFFFC]*$/u;
  const lead = leading.exec(old)?.[0] ? trailing.exec(after.slice(0, first.start))?.[0] : '';
  const tail = trailing.exec(old)?.[0] ? leading.exec(after.slice(last.end))?.[0] : '';
  return [
    {
      start: reading.openStart ? first.start - (lead?.length ?? 0) : 0,
      end: reading.openEnd ? last.end + (tail?.length ?? 0) : after.length,
    },
  ];
}

/** The widest spans of a template that hold just so many holes, longest first. */
function stretches(template: string, holes: number): Span[] {
  const cuts = [-1, ...[...template.matchAll(/\uFFFC/g)].map(({ index }) => index), template.length];
  return cuts
    .flatMap((cut, index) => {
      const end = cuts[index + holes + 1];
      return end === undefined ? [] : [{ start: cut + 1, end }];
    })
    .sort((a, b) => b.end - b.start - (a.end - a.start));
}
