import {
  collapse,
  isPattern,
  showText,
  type Evidence,
  type Rename,
  type Substitution,
  type Text,
} from '@stably/contracts';
import { evidenceOf, isWording, rewordings } from '@stably/matcher';
import { fitsUrl } from './assertions';
import { build } from './chains';
import { objectionsTo, strayings } from './objections';
import type { ExpectedText, Scene, Target, Verdict } from './operation';

function textOf(entry: ExpectedText): Text {
  return entry.string ?? { regex: entry.regexSource ?? '', flags: entry.regexFlags ?? '' };
}

export function textsOf(target: Target): Text[] {
  return target.expected?.map(textOf) ?? [];
}

function fits(text: Text, { ignoreCase, matchSubstring }: ExpectedText, received: string): boolean {
  if (isPattern(text)) return new RegExp(text.regex, ignoreCase ? 'i' : text.flags).test(received);
  const [wanted = '', got = ''] = [text, received].map((value) =>
    collapse(ignoreCase ? value.toLowerCase() : value),
  );
  return matchSubstring ? got.includes(wanted) : got === wanted;
}

/** The element is there and the assertion fails. Finds the rewording in the app's diff that accounts for it, if any. */
export async function examineMismatch({
  operation,
  target,
  steps,
  stack,
  answer,
}: Scene): Promise<Verdict | undefined> {
  const checked = await operation.check?.(
    steps.length > 0 ? { ...target, locator: build(operation.scope, steps) } : target,
  );
  if (!checked || checked.matches) return undefined;
  const values = [checked.received ?? []].flat().map(String);
  const received = Array.isArray(checked.received)
    ? JSON.stringify(values.map(collapse))
    : collapse(values[0] ?? '');
  const locator = steps.length > 0 ? build(operation.scope, steps) : undefined;

  const ofOptions = answer.changes.renames.filter(
    ({ element }) => operation.action === 'selectOption' && element?.tag === 'option',
  );
  const isAddress = /url/i.test(operation.action);
  const evidence: Evidence[] = [];
  const against: Evidence[] = [];
  const renames: Rename[] = [];
  const substitutions: Substitution[] = [];
  const expected = [...(target.expected ?? [])];
  for (const [index, entry] of expected.entries()) {
    const isShown = (text: Text): boolean =>
      operation.action === 'waitForURL' && !isPattern(text)
        ? fitsUrl(text, operation.page)
        : values.some((value) => fits(text, entry, value));
    const before = textOf(entry);
    if (isShown(before)) continue;
    for (const { text: after, renames: used } of rewordings(
      before,
      ofOptions.length > 0 ? ofOptions : answer.changes.renames,
    )) {
      if (!isShown(after)) continue;
      const { refusals, doubts } = await objectionsTo(used, locator, []);
      if (isAddress) refusals.push(...(await strayings(used, operation.page)));
      against.push(...refusals);
      evidence.push(...doubts);
      if (refusals.length + doubts.length > 0) continue;
      renames.push(...used);
      substitutions.push({ stack, path: operation.pathOf?.(index) ?? [0], before, after });
      expected[index] = {
        ...entry,
        ...(isPattern(after) ? { regexSource: after.regex } : { string: after }),
      };
      break;
    }
  }

  const reworded = { locator, expected };
  if (substitutions.length === 0 || !(await operation.check?.(reworded))?.matches) {
    return { kind: 'mismatch', received, evidence, against };
  }
  return {
    kind: 'mismatch',
    received,
    remedy: {
      kind: 'substitute',
      substitutions,
      wording:
        operation.purpose === 'assert' ||
        renames.some((rename) => rename.slot !== 'value' && isWording(rename)),
    },
    evidence: [
      ...renames.map(evidenceOf),
      ...substitutions.map(({ after }) => ({
        kind: 'page' as const,
        summary: `The page shows ${showText(after)}`,
      })),
    ],
    against: [],
    next: { target: reworded, steps, renames },
  };
}
