import { HOLE, unique, type AppChanges, type Question, type Rename, type Text } from '@stably/contracts';
import {
  identifierRefusal,
  mentions,
  renamedLocators,
  rewordings,
  wordsOf,
  wordsOfText,
} from '@stably/matcher';
import type { AppHistory } from '@stably/workspace';
import { unfinished, type AppText } from './half-renames';

const WORDS_SEARCHED = 6;

/** The part of the app's history that bears on one locator or expected text. */
export async function changesFor(
  history: AppHistory,
  app: AppText,
  { steps, expected }: Omit<Question, 'stack'>,
): Promise<AppChanges> {
  const words = unique([
    ...wordsOf(steps).slice(0, WORDS_SEARCHED),
    ...expected.flatMap(wordsOfText).slice(0, WORDS_SEARCHED),
  ]);
  const about = await history.about(words);
  const revalued = expected.length > 0 ? revaluedOptions(await history.onScreen()) : [];
  const changes = { ...about, renames: [...revalued, ...about.renames] };
  const candidates = [
    ...renamedLocators(steps, changes.renames),
    ...expected.flatMap((text) => rewordings(text, changes.renames)),
  ];
  const pairOf = ({ before, after }: Rename): string => JSON.stringify([before, after]);
  const pairs = new Set(candidates.flatMap((candidate) => candidate.renames.map(pairOf)));
  const used = changes.renames.filter((rename) => pairs.has(pairOf(rename)));
  return {
    renames: await Promise.all(
      used.map(async (rename) => ({
        ...(await history.inContext(rename, changes.renames)),
        refusal: rename.refusal ?? (await unfinished(rename, app)),
      })),
    ),
    removed: changes.removed.filter((element) => mentions(steps, element)),
    changed: [],
    added: [],
    hunks: [],
  };
}

/** An option that kept its label is the same choice, whatever its value is now. */
function revaluedOptions({ changed }: AppChanges): Rename[] {
  return changed.flatMap(({ before: was, after: element }): Rename[] => {
    const [before, after] = [was.attributes['value'], element.attributes['value']];
    const sameLabel = was.text === element.text && !element.text.includes(HOLE);
    if (element.tag !== 'option' || !sameLabel || !before || !after || before === after) return [];
    const { file, line } = element;
    const refusal = /\d/.test(before + after) ? 'a number changed' : identifierRefusal(before, after);
    return [
      {
        file,
        line,
        element,
        slot: 'value',
        before,
        after,
        refusal,
        beforeElsewhere: false,
        afterElsewhere: false,
      },
    ];
  });
}

export function isRewording(before: Text, after: Text, renames: Rename[]): boolean {
  const allowed = renames.filter((rename) => !rename.refusal);
  return rewordings(before, allowed).some(({ text }) => JSON.stringify(text) === JSON.stringify(after));
}
