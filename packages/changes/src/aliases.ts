import { groupBy, memoize } from '@stably/contracts';
import { namesIn, replaceNames } from './code';
import type { Reading } from './reading';

export interface Version {
  text: string;
  reading: Reading;
}

interface Versions {
  before: Version;
  after: Version;
}

/** Rewrites old code with the names that it has now. */
export type Respell = (code: string) => string;

function ownDefinitions({ reading }: Version, otherNames: Set<string>): Map<string, { name: string }[]> {
  const own = reading.definitions.filter(({ name }) => !otherNames.has(name));
  const names = new Set(own.map(({ name }) => name));
  return groupBy(own, ({ code }) => replaceNames(code, (name) => (names.has(name) ? '_' : name)));
}

/**
 * A name that left a file is an alias of one that came with the same definition.
 * Aliases hold across the diff, since a template's handlers are often defined in another file.
 */
export function respeller(files: Versions[]): (file: Versions) => Respell {
  const namesOf = memoize(({ text }: Version) => namesIn(text));
  const found = files.flatMap(({ before, after }) => {
    const fresh = ownDefinitions(after, namesOf(before));
    return [...ownDefinitions(before, namesOf(after))].flatMap(([code, gone]) => {
      const successors = fresh.get(code);
      if (successors?.length !== gone.length) return [];
      return gone.map(({ name }, at) => ({ name, successor: successors[at]?.name ?? name }));
    });
  });
  const aliases = groupBy(found, ({ name }) => name);
  return ({ before, after }) => {
    if (found.length === 0) return (code) => code;
    const rename = memoize((name: string) => {
      if (namesOf(after).has(name)) return name;
      const isNew = (successor: string): boolean =>
        namesOf(after).has(successor) && !namesOf(before).has(successor);
      return aliases.get(name)?.find(({ successor }) => isNew(successor))?.successor ?? name;
    });
    return (code) => replaceNames(code, rename);
  };
}
