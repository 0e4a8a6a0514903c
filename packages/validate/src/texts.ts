import { isPattern, showText, type Text } from '@stably/contracts';
import type { HasEvidence, Rule } from './rules';

export function numbersIn(text: Text): string {
  const plain = isPattern(text) ? text.regex.replace(/\{[\d,]+\}|\\(?=\W)/g, '') : text;
  return (plain.match(/((?<![\p{L}\p{N}])[-−]\p{Sc}?)?\p{Nd}+([.,]\p{Nd}+)*/gu) ?? []).join(' ');
}

export function matchesAll(text: Text): boolean {
  if (!isPattern(text)) return text.trim() === '';
  try {
    const pattern = new RegExp(text.regex, text.flags.replace(/[gy]/g, ''));
    return ['qzj', 'Q 7 §', '09_'].every((sample) => pattern.test(sample));
  } catch {
    return false;
  }
}

function wildcardsIn(text: Text): number {
  if (!isPattern(text)) return 0;
  return (text.regex.match(/\\.|[.*+?|[{]/g) ?? []).filter((token) => !/^\\\W/.test(token)).length;
}

export function hasMoreWildcards(before: Text, after: Text): boolean {
  return wildcardsIn(after) > wildcardsIn(before);
}

function isWider(before: Text, after: Text): boolean {
  if (!isPattern(after)) return false;
  if (!isPattern(before)) return true;
  const lostAnchor = [/^\^/, /(?<!\\)\$$/].some(
    (anchor) => anchor.test(before.regex) && !anchor.test(after.regex),
  );
  const newFlag = [...after.flags].some((flag) => 'ims'.includes(flag) && !before.flags.includes(flag));
  return lostAnchor || newFlag || hasMoreWildcards(before, after);
}

/** The rule that is broken by expecting one text in place of another, if any. */
export function textChange(before: Text, after: Text, hasEvidence: HasEvidence): Rule | undefined {
  if (showText(before) === showText(after)) return undefined;
  if (matchesAll(after) && !matchesAll(before)) return 'vacuous-assertion';
  if (isWider(before, after)) return 'loosened-assertion';
  if (numbersIn(before) !== numbersIn(after)) return 'changed-number';
  return hasEvidence(before, after) ? undefined : 'changed-expectation';
}
