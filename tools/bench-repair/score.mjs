import { isBreakage } from './load-cases.mjs';

const GOOD_VERDICTS = ['repaired', 'caught', 'untouched'];

export const isMiss = ({ verdict, rightCategory }) =>
  !GOOD_VERDICTS.includes(verdict) || rightCategory === false;

export function score(results) {
  const count = (matches) => results.filter(matches).length;
  const withVerdict = (wanted) => count(({ verdict }) => verdict === wanted);
  return {
    cases: results.length,
    breakages: count(isBreakage),
    repaired: withVerdict('repaired'),
    bugs: count(({ kind }) => kind === 'bug'),
    bugsHidden: withVerdict('hidden'),
    green: count(({ kind }) => kind === 'green'),
    passingTestsEdited: withVerdict('edited'),
    falseAlarms: withVerdict('false-alarm'),
    categorised: count(({ kind }) => kind !== 'green'),
    rightCategory: count(({ rightCategory }) => rightCategory),
    errors: withVerdict('error'),
    costUsd: results.reduce((sum, { costUsd }) => sum + costUsd, 0),
  };
}

export const meetsTargets = (counts) =>
  counts.repaired >= 0.9 * counts.breakages &&
  counts.rightCategory >= 0.95 * counts.categorised &&
  counts.bugsHidden + counts.passingTestsEdited + counts.errors === 0;
