import { canonical, numbersIn, QUOTED, withoutStrings } from './code';
import { messageAt } from './catalogues';
import type { Draft, Reading, Token } from './reading';

const COMMENT = new RegExp(String.raw`(${QUOTED.source})|(?:#|//).*|^\s*/?\*.*`, 'g');
const COMPARISON = /([=!]==?|\b(case|in)|\.equals\(|(status|state|kind|mode|type|role)\W*[=:])\s*$/i;

/** Reads a language that we cannot parse: a string's place is the rest of its line, and the line that opens its block. */
export function readOther(text: string, firstLine = 1): Partial<Reading> {
  const strings: Draft[] = [];
  const logic: Token[] = [];
  const openers: { indent: number; code: string }[] = [];
  text.split('\n').forEach((written, at) => {
    const line = firstLine + at;
    const source = written.replace(COMMENT, '$1');
    const indent = source.search(/\S/);
    if (indent < 0 || /^\s*(import|from|use|using|require)\b/.test(source)) return;
    while ((openers.at(-1)?.indent ?? -1) >= indent) openers.pop();
    const opener = openers.at(-1)?.code ?? '';
    const isKey = (match: RegExpExecArray): boolean =>
      /^(: ?\S| ?=>|\])/.test(source.slice(match.index + match[0].length)) && !/\b(if|case)\b/.test(source);
    const quoted = [...source.matchAll(QUOTED)];
    const code = [canonical(withoutStrings(source)), ...quoted.filter(isKey).map(([key]) => key)].join(' ');
    openers.push({ indent, code });
    logic.push(...code.split(' ').map((token) => ({ code: token, line })));
    quoted.forEach((match, order) => {
      if (isKey(match)) return;
      const value = match[0].slice(1, -1).replace(/\\(['"])/g, '$1');
      const state = /^\S+$/.test(value) && COMPARISON.test(source.slice(0, match.index));
      strings.push(messageAt(`${opener} / ${code} / ${order}`, line, value, state));
      logic.push(...(state ? [value] : numbersIn(value)).map((token) => ({ code: token, line })));
    });
  });
  return { strings, logic };
}
