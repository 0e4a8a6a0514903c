import { unique, type AppChanges, type Question, type Rename, type Text } from '@stably/contracts';
import { mentions, renamedLocators, rewordings, wordsOf, wordsOfText } from '@stably/matcher';
import type { AppHistory } from '@stably/workspace';

const WORDS_SEARCHED = 6;

/** The part of the app's history that bears on one locator or expected text. */
export async function changesFor(
  history: AppHistory,
  { steps, expected }: Omit<Question, 'stack'>,
): Promise<AppChanges> {
  const words = unique([
    ...wordsOf(steps).slice(0, WORDS_SEARCHED),
    ...expected.flatMap(wordsOfText).slice(0, WORDS_SEARCHED),
  ]);
  const changes = await history.about(words);
  const candidates = [
    ...renamedLocators(steps, changes.renames),
    ...expected.flatMap((text) => rewordings(text, changes.renames)),
  ];
  const pairOf = ({ before, after }: Rename): string => JSON.stringify([before, after]);
  const pairs = new Set(candidates.flatMap((candidate) => candidate.renames.map(pairOf)));
  const used = changes.renames.filter((rename) => pairs.has(pairOf(rename)));
  return {
    renames: await Promise.all(used.map((rename) => history.inContext(rename, changes.renames))),
    removed: changes.removed.filter((element) => mentions(steps, element)),
    changed: [],
    added: [],
    hunks: [],
  };
}

export function isRewording(before: Text, after: Text, renames: Rename[]): boolean {
  const allowed = renames.filter((rename) => !rename.refusal);
  return rewordings(before, allowed).some(({ text }) => JSON.stringify(text) === JSON.stringify(after));
}
