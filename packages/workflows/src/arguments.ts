import { StablyError } from '@stably/contracts';
import { parseArgsStringToArgv } from 'string-argv';

/** Splits at spaces outside quotes, and expands nothing. `place` says where the user wrote the text. */
export function splitArguments(text: string, place: string): string[] {
  // string-argv drops a quote that is never closed, which would select other tests than were asked for.
  const words = parseArgsStringToArgv(`${text} end`);
  if (words.pop() === 'end') return words;
  throw new StablyError(
    `A quote is not closed in ${place}`,
    `The arguments are: ${text}`,
    `Close it, or put the other kind of quotes around it, as in --grep "it's here".`,
  );
}

function flagValues(words: string[], flag: string): string[] {
  return words.flatMap((word, at) =>
    word === flag ? [words[at + 1] ?? ''] : word.startsWith(`${flag}=`) ? [word.slice(flag.length + 1)] : [],
  );
}

/** The last value that is given for a flag. */
export function flagValue(words: string[], flag: string): string | undefined {
  return flagValues(words, flag).at(-1);
}

/** The flags that give a later command the same config and variables, as text for `splitArguments`. */
export function scopeOf(words: string[]): string {
  const quoted = (value: string): string => (value.includes('"') ? `'${value}'` : `"${value}"`);
  return ['--cwd', '--config', '-c', '--env-file']
    .flatMap((flag) => flagValues(words, flag).map((value) => `${flag} ${quoted(value)}`))
    .join(' ');
}
