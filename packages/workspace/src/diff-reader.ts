import { compareSources, type SourceChange } from '@stably/changes';
import type { AppChanges } from '@stably/contracts';
import { digest } from './digest';

export const MOST_FILES_READ = 200;
/** A word that a file merely has counts for this much of one that it lost. */
const KEPT_WORD = 0.05;

const wordsIn = (text: string): string[] => text.toLowerCase().match(/[\p{L}\d]+/gu) ?? [];

/** Words, and pairs of them, which tell `Add item` from `Add user`. */
function termsIn(lines: string[]): Set<string> {
  return new Set(
    lines.flatMap((line) => wordsIn(line).flatMap((word, at, words) => [word, `${words[at - 1]} ${word}`])),
  );
}

/** Reads each diff once. Of a very large one it reads the files that have most to do with the tests. */
export class DiffReader {
  /** The size of the largest diff that was read only in part. */
  cutFrom = 0;
  private readonly known = new Map<string, AppChanges>();
  private terms?: Set<string>;

  constructor(private readonly testCode: () => string[]) {}

  read(changes: SourceChange[]): AppChanges {
    const key = digest(JSON.stringify(changes));
    const read = this.known.get(key) ?? compareSources(this.mostRelevant(changes));
    this.known.set(key, read);
    return read;
  }

  private mostRelevant(changes: SourceChange[]): SourceChange[] {
    if (changes.length <= MOST_FILES_READ) return changes;
    this.cutFrom = Math.max(this.cutFrom, changes.length);
    const wanted = (this.terms ??= termsIn(this.testCode()));
    const files = changes.map((change) => {
      const [before = [], after = []] = [change.before, change.after].map((text) => text?.split(/\r?\n/));
      const without = (own: string[], others: Set<string>): string[] =>
        own.filter((line) => !others.has(line));
      const gained = termsIn(without(after, new Set(before)));
      const lost = [...termsIn(without(before, new Set(after)))].filter((term) => !gained.has(term));
      const isWanted = (term: string): boolean => wanted.has(term);
      const kept = new Set(wordsIn(change.after ?? '').filter(isWanted));
      return {
        change,
        weights: [
          ...lost.filter(isWanted).map((term) => [`-${term}`, 1] as const),
          ...[...kept].map((term) => [term, KEPT_WORD] as const),
        ],
      };
    });
    const spread = new Map<string, number>();
    for (const { weights } of files)
      for (const [term] of weights) spread.set(term, (spread.get(term) ?? 0) + 1);
    const scored = files.map(({ change, weights }) => ({
      change,
      score: weights.reduce((sum, [term, weight]) => sum + weight / (spread.get(term) ?? 1), 0),
    }));
    const best = new Set(
      scored
        .sort((a, b) => b.score - a.score)
        .slice(0, MOST_FILES_READ)
        .map(({ change }) => change),
    );
    return changes.filter((change) => best.has(change));
  }
}
