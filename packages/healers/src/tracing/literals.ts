import { isPattern, type Edit, type Pattern, type Text } from '@stably/contracts';
import { parentOf, type Module, type Node } from '@stably/syntax';
import { diffArrays } from 'diff';
import { isJson } from './suite';

const ESCAPES: Record<string, string> = { b: '\b', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v', 0: '\0' };
const CONTINUATION = /\\(?:\r\n|[\r\n\u2028\u2029])/;
/** The source of one character, with any line continuations before it. */
const SPELLING = new RegExp(
  String.raw`(?:${CONTINUATION.source})*(\\u[dD][89abAB]\w\w\\u[dD][c-fC-F]\w\w|\\u\{\w+\}|\\u\w{4}|\\x\w\w|\\[^\r\n\u2028\u2029]|\r\n|[^\\])`,
  'gu',
);

/** The value of a string, a regex, a template without holes, or one stretch of a template. */
export function textOf(node: Node): Text | undefined {
  if (node.type === 'TemplateElement') return node.value.cooked ?? undefined;
  if (node.type === 'TemplateLiteral') {
    return node.expressions.length === 0 && node.quasis[0] ? textOf(node.quasis[0]) : undefined;
  }
  if (node.type !== 'Literal') return undefined;
  if ('regex' in node) return { regex: node.regex.pattern, flags: [...node.regex.flags].sort().join('') };
  return typeof node.value === 'string' ? node.value : undefined;
}

function decode(spelling: string): string {
  if (!spelling.startsWith('\\')) return spelling.startsWith('\r') ? '\n' : spelling;
  const codes = /^\\[ux]/.test(spelling) && spelling.match(/[\da-f]+/gi);
  if (codes) return String.fromCodePoint(...codes.map((code) => parseInt(code, 16)));
  return ESCAPES[spelling.slice(1)] ?? spelling.slice(1);
}

/** Only escapes that JSON has too. */
function encode(character: string, mark: string): string {
  if (character === mark) return `\\${mark}`;
  if (character === '"') return character;
  if (/[\u2028\u2029]/.test(character)) return `\\u${character.charCodeAt(0).toString(16)}`;
  return JSON.stringify(character).slice(1, -1);
}

/** Spells `text` for use between `mark`s, as `source` does for the characters that it already has. */
function respell(source: string, text: string, mark: string): string {
  const old = [...source.matchAll(SPELLING)];
  const characters = old.map((match) => decode(match[1] ?? ''));
  const spellings = diffArrays(characters, [...text]).flatMap((change) => {
    if (change.added) return change.value.map((character) => encode(character, mark));
    const taken = old.splice(0, change.value.length);
    return change.removed ? [] : taken.map(([spelling]) => spelling);
  });
  return spellings
    .map((spelling, i) => {
      const next = spellings[i + 1] ?? '';
      if (mark === '`' && next === '{') return spelling.replace(/(?<!\\)\$$/, '\\$');
      return /^\d/.test(next) ? spelling.replace(/\\0$/, '\\x00') : spelling;
    })
    .join('');
}

export function compile({ regex, flags }: Pattern): RegExp | undefined {
  try {
    return new RegExp(regex, flags);
  } catch {
    return undefined;
  }
}

function dominantMark(module: Module): string {
  const marks = module.nodes
    .filter((node) => node.type === 'Literal' && parentOf(node)?.type !== 'JSXAttribute')
    .map((node) => module.text[node.start]);
  const count = (mark: string): number => marks.filter((found) => found === mark).length;
  return count('"') > count("'") ? '"' : "'";
}

export function quote(module: Module, text: Text): string {
  if (isPattern(text)) return String(new RegExp(text.regex, text.flags));
  const mark = dominantMark(module);
  return mark + respell('', text, mark) + mark;
}

/** Makes a literal, or one stretch of a template, say `text`. */
export function rewrite(module: Module, node: Node, text: Text): Edit | undefined {
  const { file } = module;
  if (isPattern(text) || isPattern(textOf(node))) {
    return isJson(file) ? undefined : { file, start: node.start, end: node.end, text: quote(module, text) };
  }
  const isStretch = node.type === 'TemplateElement';
  const start = node.start + 1;
  const end = node.end - (isStretch && !node.tail ? '${'.length : 1);
  const mark = isStretch ? '`' : module.text.charAt(node.start);
  return { file, start, end, text: respell(module.text.slice(start, end), text, mark) };
}
