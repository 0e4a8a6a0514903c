import {
  collapse,
  isPattern,
  isText,
  type Evidence,
  type Hunk,
  type Signal,
  type Suspect,
} from '@stably/contracts';
import type { Symptom } from './symptom';

const NAMED = 3;
const STEM = 5;
/** Words of the language, of markup and of our own messages, which any hunk and any failure may share. */
const COMMON = new Set(
  `the and for with that this not are has was when then should can page test shows threw error type answered failed get
  post http https localhost const let var return function async await import export from default new true false null
  undefined string number class name div span button text label role src app index main use state set value expect`.split(
    /\s+/,
  ),
);

export interface Clues {
  symptom: Symptom;
  signals: Signal[];
  title: string;
}

export interface Ranked {
  hunk: Suspect;
  score: number;
  /** A stack trace or a request points at it, or it took away the very words that the test wants. */
  direct: boolean;
  /** It is direct, or shares words with the failure. */
  related: boolean;
}

function termsOf(...texts: (string | undefined)[]): Set<string> {
  const spaced = texts.join(' ').replace(/([a-z])([A-Z])/g, '$1 $2');
  const words = spaced.toLowerCase().match(/\d[\d.]*\d|\p{L}{3,}|\p{Lo}{2}/gu) ?? [];
  return new Set(
    words
      .filter((word) => !COMMON.has(word))
      .map((word) => (/^\d/.test(word) ? String(parseFloat(word)) : word.replace(/s$/, '').slice(0, STEM))),
  );
}

/** The texts that the failing step looks for. */
export function soughtBy({ finding }: Symptom): string[] {
  const locating = (finding?.steps ?? []).flatMap((step) => [
    ...(step.method === 'getByRole' ? [] : [step.arg]),
    ...Object.values(step.options ?? {}),
  ]);
  return [...locating, ...(finding?.expected ?? [])]
    .filter(isText)
    .map((text) => (isPattern(text) ? text.regex : text.replace(/^[#.](?=[\w-]+$)/, '')))
    .filter((text) => text.length > 2);
}

/** Every change, best fit first. Of equal fits, the newest comes first. */
export function rank(hunks: Suspect[], { symptom, signals, title }: Clues): Ranked[] {
  const { finding, values } = symptom;
  const stacks = signals.map((signal) => signal.stack ?? '').join('\n');
  const functions = [...stacks.matchAll(/at (?:\S+\.)?(\w{4,}) \(/g)].map(([, name]) => `${name}(`);
  const urls = [...signals, ...(finding?.pending ?? [])].flatMap(({ url }) =>
    url && URL.canParse(url) ? [new URL(url)] : [],
  );
  const addresses = urls.flatMap(({ host, pathname }) => [host, pathname]).filter((part) => part.length > 1);
  const sought = soughtBy(symptom);
  const seen = termsOf(
    ...[values?.expected, values?.received, ...sought, ...urls.map(({ pathname }) => pathname)],
    ...signals.map(({ text, url }) => (url ? '' : text)),
  );
  const titled = termsOf(title);

  const ranked = hunks.map((hunk): Ranked => {
    const { file, before, after } = hunk;
    const code = `${before}\n${after}`;
    const name = /(?:[^/]+\/(?:src\/)?(?=(?:index|main|route|page)\.))?[^/]+$/.exec(file)?.[0] ?? file;
    const inStack = hunk.logic && stacks.includes(`/${name}`);
    const inRequest = addresses.some((address) => code.includes(address));
    const tookAway = sought.some((text) => before.includes(text) && (!after.trim() || isRekeyed(hunk, text)));
    const inFunction = hunk.logic && functions.some((call) => code.includes(call));
    const terms = [...termsOf(name.replace(/\.\w+$/, ''), code)];
    const shared = terms.filter((term) => seen.has(term)).length;
    const inTitle = terms.filter((term) => titled.has(term) && !seen.has(term)).length;
    // Markup shares more words with a page than the code that computes its values does.
    const computes = hunk.logic && !!values && !/<[A-Za-z/]/.test(code);
    const direct = inStack || inRequest || tookAway;
    const pointed = (inStack ? 20 : 0) + (inRequest ? 10 : 0) + (tookAway ? 10 : 0) + (inFunction ? 6 : 0);
    const score = pointed + (Math.min(shared, 5) + inTitle / 2) * (computes ? 3 : 1);
    return { hunk, direct, related: score > 0, score };
  });
  return ranked.sort((a, b) => b.score - a.score);
}

/** A catalogue keeps the text under another key, so the app no longer finds it. */
function isRekeyed({ file, after }: Hunk, text: string): boolean {
  return /\.(json|ya?ml|properties)$/.test(file) && after.includes(text);
}

/** The few that fit about as well as the best. */
export function bestOf(ranked: Ranked[]): Ranked[] {
  return ranked.filter(({ score }) => score * 2 >= (ranked[0]?.score ?? 0)).slice(0, NAMED);
}

export function evidenceOf({ before, after, file, line, commit }: Hunk, label = 'Suspect'): Evidence {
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
  return { kind: 'diff', summary: `${label}: ${change}`, file, line, commit };
}
