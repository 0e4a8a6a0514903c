import { escapeRegExp, isPattern, unique, type Rename, type Text } from '@stably/contracts';
import { phrasesOf, runsOf, type Phrase } from './phrases';
import { rewordFragment } from './reword-fragment';
import { affinity, pairsOf, readingOf, type Place } from './slots';
import { rewordTemplate } from './template';
import { fold, spliced, type Reading, type Splice } from './words';

export interface Rewording {
  text: Text;
  renames: Rename[];
}

/** One use of one rename. `exact` means that the text is all of `before` and no more. */
interface Change {
  rename: Rename;
  splices: Splice[];
  exact: boolean;
  score: number;
}

type Match = Pick<Change, 'splices' | 'exact'> & { fragment: boolean };

const LIMIT = 12;

/** What an expected text, URL or attribute value would be after the renames, best first. */
export function rewordings(text: Text, renames: Rename[]): Rewording[] {
  return rewordingsAt({ kind: 'expected', operator: '*=' }, text, renames).map((found) => ({
    text: found.text,
    renames: found.renames,
  }));
}

export function rewordingsAt(
  place: Place,
  text: Text,
  renames: Rename[],
): (Rewording & { exact: boolean })[] {
  const phrases = phrasesOf(text);
  const doubt = ({ rename }: Change): number =>
    (affinity(place, rename.slot, rename.element?.tag) === 'direct' ? 0 : 2) + Number(rename.beforeElsewhere);
  const changes = renames
    .flatMap((rename) => changesBy(rename, text, phrases, place))
    .sort((a, b) => Number(b.exact) - Number(a.exact) || b.score - a.score || doubt(a) - doubt(b));
  const found = combinations(unique(changes, ({ splices }) => JSON.stringify(splices))).map((used) => {
    const result = spliced(
      sourceOf(text),
      used.flatMap(({ splices }) => splices),
    );
    return {
      text: isPattern(text) ? { ...text, regex: result } : result,
      renames: [...new Set(used.map(({ rename }) => rename))],
      exact: used.some(({ exact }) => exact),
    };
  });
  return unique(found, (rewording) => sourceOf(rewording.text))
    .filter((rewording) => sourceOf(rewording.text) !== sourceOf(text))
    .slice(0, LIMIT);
}

function sourceOf(text: Text): string {
  return isPattern(text) ? text.regex : text;
}

/** Sets of changes that do not overlap. The more of the text a set explains, the better it is. */
function combinations(changes: Change[]): Change[][] {
  const exact = (set: Change[]): number => Number(set.some((change) => change.exact));
  let sets: Change[][] = [];
  for (const change of changes) {
    const grown = [[], ...sets].filter((set) => !set.some((other) => clash(change, other)));
    sets = [...sets, ...grown.map((set) => [...set, change])]
      .sort((a, b) => exact(b) - exact(a) || total(b) - total(a))
      .slice(0, LIMIT * 2);
  }
  return sets;
}

function total(changes: Change[]): number {
  return changes.reduce((sum, { score }) => sum + score, 0);
}

function clash(one: Change, other: Change): boolean {
  return one.splices.some((a) => other.splices.some((b) => a.start < b.end && b.start < a.end));
}

function changesBy(rename: Rename, text: Text, phrases: Phrase[], place: Place): Change[] {
  const base = readingOf(text, place, rename);
  if (!base) return [];
  const ignoreCase = isPattern(text) && text.flags.includes('i');
  const lower = ignoreCase && phrases.every((phrase) => phrase.text === phrase.text.toLowerCase());
  const wildcards = isPattern(text) ? /\uFFFC/ : base.unit === 'segment' && /\*/;

  return pairsOf(rename, base).flatMap(([before, after]) => {
    if (!before || !after || (ignoreCase ? fold(before) === fold(after) : before === after)) return [];
    const changesIn = (phrase: Phrase): Change[] => {
      const openStart = base.openStart && !phrase.anchoredStart;
      const openEnd = base.openEnd && !phrase.anchoredEnd;
      return matches(phrase.text, before, after, { ...base, ignoreCase, openStart, openEnd }).map(
        (match) => ({
          rename,
          exact: match.exact,
          score:
            match.splices.reduce((sum, { start, end }) => sum + end - start, 0) / (match.fragment ? 2 : 1),
          splices: match.splices
            .map((splice) =>
              written(text, phrase, lower ? { ...splice, text: splice.text.toLowerCase() } : splice),
            )
            .filter((splice) => splice.end > splice.start || splice.text),
        }),
      );
    };
    return phrases.flatMap((phrase) => {
      const changes = changesIn(phrase);
      if (changes.length > 0 || !wildcards || !wildcards.test(phrase.text)) return changes;
      const runs = runsOf(phrase, wildcards).flatMap((run) => changesIn(run).slice(0, 1));
      if (runs.length === 0) return [];
      return [{ rename, exact: false, score: total(runs), splices: runs.flatMap(({ splices }) => splices) }];
    });
  });
}

function matches(text: string, before: string, after: string, reading: Reading): Match[] {
  const found = rewordTemplate(text, before, after, reading).map((splices) => ({
    splices,
    exact: splices[0]?.start === 0 && splices.at(-1)?.end === text.length,
    fragment: false,
  }));
  if (found.length > 0 || !(reading.openStart || reading.openEnd)) return found;
  const splices = rewordFragment(text, before, after, reading);
  return splices ? [{ splices, exact: false, fragment: true }] : [];
}

/** Carries a splice from a phrase to its source, where the unchanged ends keep their spelling (`\s+`, `s?`). */
function written(text: Text, { text: words, sources }: Phrase, splice: Splice): Splice {
  const source = sourceOf(text);
  const old = [...words.slice(splice.start, splice.end)];
  const added = [...splice.text];
  let [head, tail] = [splice.start, splice.end];
  while (old.length > 0 && old[0] === added[0]) {
    head += old.shift()?.length ?? 0;
    added.shift();
  }
  while (old.length > 0 && old.at(-1) === added.at(-1)) {
    tail -= old.pop()?.length ?? 0;
    added.pop();
  }
  const offset = (at: number): number => sources[at - 1]?.end ?? sources[0]?.start ?? 0;
  const [start, end] = [offset(splice.start), offset(splice.end)];
  const middle = isPattern(text) ? escapeRegExp(added.join('')) : added.join('');
  return { start, end, text: source.slice(start, offset(head)) + middle + source.slice(offset(tail), end) };
}
