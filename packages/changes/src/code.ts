export const QUOTED = /"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`(?:\\.|[^`\\])*`/g;
const NAME = /[\p{L}_$][\p{L}\p{N}_$]*/gu;
const TOKEN = new RegExp(String.raw`//.*|/\*[^]*?\*/|${QUOTED.source}|${NAME.source}|\d[\w.]*|=>|\S`, 'gu');
const NAME_OR_STRING = new RegExp(`"[^"]*"|${NAME.source}`, 'gu');

/** Code as it reads whatever the formatter: no comments, semicolons or trailing commas, one kind of quote. */
export function canonical(source: string): string {
  return (source.match(TOKEN) ?? [])
    .filter((token) => token !== ';' && !/^\/[/*]/.test(token))
    .map((token) => (/^['"]./.test(token) ? `"${token.slice(1, -1).replace(/\\?['"]/g, "'")}"` : token))
    .join(' ')
    .replace(/ ,(?= [)\]}])/g, '')
    .replace(/\( (\S+) \) =>/g, '$1 =>')
    .replaceAll('( < > )', '< >');
}

export function withoutStrings(code: string): string {
  return code.replace(QUOTED, '""');
}

export function namesIn(text: string): Set<string> {
  return new Set(text.match(NAME));
}

export function replaceNames(code: string, replace: (name: string) => string): string {
  return code.replace(NAME_OR_STRING, (match) => (match.startsWith('"') ? match : replace(match)));
}

export function numbersIn(text: string): string[] {
  return text.match(/(?:(?<![\p{L}\p{N}])[-−])?\p{Nd}+(?:[.,]\p{Nd}+)*/gu) ?? [];
}

/** Lower-case words of a sentence or of an identifier in any case. */
export function wordsOf(text: string): string[] {
  const spaced = text.replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2').replaceAll('’', "'");
  return spaced.toLowerCase().match(/[\p{L}\p{N}]+(?:'\p{L}+)?/gu) ?? [];
}
