import { rangesByShape } from './secret-shapes';
import { spellingsOf, secretValues } from './secret-values';

export interface Redactor {
  text(text: string): string;
  /** A copy with its strings redacted, except for those that keep the record valid and usable. */
  record<T>(value: T): T;
  /** One that also hides these values. */
  including(secrets: string[]): Redactor;
}

export const MASK = '[redacted]';
const SHORTEST_INSIDE_A_WORD = 8;
const STRUCTURAL_KEYS = new Set([
  'kind',
  'category',
  'status',
  'command',
  'repairs',
  'id',
  'issue',
  'job',
  'run',
  'method',
  'file',
  'files',
  'phase',
  'type',
  'hashes',
  'project',
  'testFiles',
  'appAllowlist',
]);

function rangesOfValue(text: string, value: string): [number, number][] {
  const ranges: [number, number][] = [];
  for (let start = text.indexOf(value); start >= 0; start = text.indexOf(value, start + value.length)) {
    const end = start + value.length;
    // A short secret such as `admin` is not the one in `administrator`.
    const isPartOfWord = /^\p{L}+$/u.test(value) && /\p{L}/u.test(text.charAt(start - 1) + text.charAt(end));
    if (value.length >= SHORTEST_INSIDE_A_WORD || !isPartOfWord) ranges.push([start, end]);
  }
  return ranges;
}

function mask(text: string, ranges: [number, number][]): string {
  let result = '';
  let done = 0;
  for (const [start, end] of ranges.sort(([a], [b]) => a - b)) {
    if (start >= done) result += text.slice(done, start) + MASK;
    done = Math.max(done, end);
  }
  return result + text.slice(done);
}

/** Hides the secrets of `env`, those in the env files of the root and `folders`, and whatever looks like one. */
export function createRedactor(
  root: string,
  folders: string[],
  env: Record<string, string | undefined> = process.env,
): Redactor {
  return redactorOf(secretValues(root, folders, env));
}

function redactorOf(values: string[]): Redactor {
  // All are found before any is masked, because masking one could leave the rest of another unrecognisable.
  const text = (input: string): string =>
    mask(input, [...rangesByShape(input), ...values.flatMap((value) => rangesOfValue(input, value))]);

  const copy = (value: unknown): unknown => {
    if (typeof value === 'string') return text(value);
    if (Array.isArray(value)) return value.map(copy);
    if (typeof value !== 'object' || value === null) return value;
    return Object.fromEntries(
      Object.entries(value).map(([key, item]) => [key, STRUCTURAL_KEYS.has(key) ? item : copy(item)]),
    );
  };

  return {
    text,
    record: <T>(value: T) => copy(value) as T,
    including: (secrets) => redactorOf([...values, ...spellingsOf(secrets)]),
  };
}
