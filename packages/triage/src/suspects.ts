import {
  collapse,
  isText,
  isPattern,
  type Evidence,
  type Finding,
  type Hunk,
  type Signal,
} from '@stably/contracts';
import type { Values } from './failure';

const NAMED = 3;

interface Clues {
  signals: Signal[];
  values?: Values;
  finding?: Finding;
}

function termsOf(text: string): Set<string> {
  const spaced = text.replace(/([a-z])([A-Z])/g, '$1 $2').toLowerCase();
  return new Set(spaced.match(/\d+(\.\d+)?|\p{L}{3,}/gu));
}

/**
 * The app's changes of logic that best fit a failure. `direct` means that a stack trace or a request points at one,
 * where the others only share words with it.
 */
export function suspects(
  hunks: Hunk[],
  { signals, values, finding }: Clues,
): { evidence: Evidence[]; direct: boolean } {
  const stacks = signals.map((signal) => signal.stack ?? '').join('\n');
  const addresses = signals
    .flatMap(({ url }) => (url && URL.canParse(url) ? [new URL(url).host, new URL(url).pathname] : []))
    .filter((part) => part !== '/');
  const locatorWords = (finding?.steps ?? [])
    .flatMap((step) => [step.arg, ...Object.values(step.options ?? {})])
    .filter(isText);
  const terms = termsOf(
    [
      values?.expected,
      values?.received,
      ...signals.map(({ text }) => text),
      ...locatorWords.map((text) => (isPattern(text) ? text.regex : text)),
    ].join(' '),
  );

  const ranked = hunks
    .filter((hunk) => hunk.logic)
    .map((hunk) => {
      const inStack = stacks.includes(`/${hunk.file.split('/').at(-1)}`);
      const inRequest = addresses.some(
        (address) => hunk.after.includes(address) || hunk.before.includes(address),
      );
      const shared = [...termsOf(`${hunk.file} ${hunk.before} ${hunk.after}`)].filter((term) =>
        terms.has(term),
      ).length;
      // Markup shares more words with a page than the code that computes its values does.
      const computes = !!values && !/<[A-Za-z/]/.test(hunk.before + hunk.after);
      return {
        hunk,
        direct: inStack || inRequest,
        score: (inStack ? 20 : 0) + (inRequest ? 10 : 0) + shared * (computes ? 3 : 1),
      };
    })
    .sort((a, b) => b.score - a.score);
  const best = ranked.filter(({ score }) => score * 2 >= (ranked[0]?.score ?? 0)).slice(0, NAMED);
  return { direct: best.some(({ direct }) => direct), evidence: best.map(({ hunk }) => evidenceOf(hunk)) };
}

function evidenceOf({ before, after, file, line, commit }: Hunk): Evidence {
  const show = (code: string): string => {
    const [first = '', ...rest] = code.trim().split('\n').map(collapse);
    return first.length > 200
      ? 'a long line'
      : `\`${first}\`${rest.length > 0 ? ` (+${rest.length} more)` : ''}`;
  };
  const change = !before.trim()
    ? `${show(after)} was added`
    : !after.trim()
      ? `${show(before)} was removed`
      : `${show(before)} became ${show(after)}`;
  return { kind: 'diff', summary: `Suspect: ${change}`, file, line, commit };
}
