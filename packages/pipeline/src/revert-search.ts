import { unique } from '@stably/contracts';
import { collide } from '@stably/syntax';
import type { Revert } from '@stably/workspace';

const TRIED_ALONE = 2;

/** The reverts that may undo a bug. */
export interface Candidates {
  /** Newest commit first. */
  all: Revert[];
  /** Those that the evidence names, best first. */
  likely: Revert[];
}

/** The smallest set that passes, from which no hunk and no line can be left out. `passes` should remember its answers. */
export async function smallestRevert(
  { all, likely }: Candidates,
  passes: (reverts: Revert[]) => Promise<boolean>,
): Promise<Revert[] | undefined> {
  const commits = unique(all.map(({ commit }) => commit));
  const madeBy = (chosen: string[]): Revert[] => all.filter(({ commit }) => chosen.includes(commit));
  // Twice as far back each time. Where two reverts overlap, the one that goes further back is taken.
  const windows = commits
    .map((_, at) => commits.slice(0, 2 ** at))
    .map((chosen) => apart(madeBy(chosen).reverse()));
  const guesses = [
    ...likely.slice(0, TRIED_ALONE).map((revert) => [revert]),
    ...likely.slice(0, 1).map(({ commit }) => apart(madeBy([commit]))),
    ...windows,
  ];
  const likelyFirst = (reverts: Revert[]): Revert[] =>
    unique([...likely.filter((revert) => reverts.includes(revert)), ...reverts]);

  for (const guess of guesses) {
    if (!(await passes(guess))) continue;
    const hunks = await needed(likelyFirst(guess), [], passes);
    const lines = hunks.flatMap((hunk) => (hunk.parts.length > 1 ? hunk.parts : [hunk]));
    return lines.length > hunks.length && (await passes(lines)) ? needed(lines, [], passes) : hunks;
  }
  return undefined;
}

export function apart<T extends Pick<Revert, 'edit'>>(reverts: T[]): T[] {
  const clash = ({ edit: a }: T, { edit: b }: T): boolean =>
    collide(a, b) || (a.file === b.file && a.start === b.start && a.end === b.end);
  return reverts.reduce<T[]>(
    (kept, next) => (kept.some((other) => clash(other, next)) ? kept : [...kept, next]),
    [],
  );
}

/** By halves: which of `pool` are needed beside `given`, where all of them together pass and `given` alone does not. */
async function needed(
  pool: Revert[],
  given: Revert[],
  passes: (reverts: Revert[]) => Promise<boolean>,
): Promise<Revert[]> {
  if (pool.length === 1) return pool;
  const [front, back] = [pool.slice(0, pool.length >> 1), pool.slice(pool.length >> 1)];
  if (await passes([...given, ...front])) return needed(front, given, passes);
  const ofBack = await needed(back, [...given, ...front], passes);
  if (await passes([...given, ...ofBack])) return ofBack;
  return [...(await needed(front, [...given, ...ofBack], passes)), ...ofBack];
}
