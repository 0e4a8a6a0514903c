import { plain, QUOTED, quoted, spanOf, type SelectorPart } from './selector-part';
import type { Place } from './slots';

const NAME = String.raw`(?:[\w\-\u0080-\uffff]|\\[\da-fA-F]{1,6} ?|\\.)+`;

// CSS parsers give no offsets, and without them the rest of a selector could not stay as it was written.
const TOKEN = new RegExp(
  [
    String.raw`\[\s*(?<attribute>${NAME})\s*(?:(?<operator>[~|^$*]?=)\s*(?<value>${QUOTED}|[^\]\s]+)[\siIsS]*)?\]`,
    String.raw`:(?<pseudo>has-text|text|text-is|text-matches)\(\s*(?<text>${QUOTED})(?:\s*,\s*["'](?<flags>\w*)["'])?\s*\)`,
    String.raw`:(?:nth-(?!match)[\w-]+|lang|dir)\([^)]*\)`,
    String.raw`(?<open>:[\w-]+\()|(?<close>\))|:+[\w-]+|${QUOTED}`,
    String.raw`(?<sigil>[#.]?)(?<name>${NAME})`,
    String.raw`(?<combinator>[\s>+~]+)`,
  ].join('|'),
  'gd',
);

export function cssParts(selector: string): SelectorPart[] {
  const parts: SelectorPart[] = [];
  let depth = 0;
  for (const match of selector.matchAll(TOKEN)) {
    const { open, close, combinator } = match.groups ?? {};
    if (open) depth++;
    if (close) depth--;
    if (combinator && depth === 0) for (const part of parts) part.own = false;
    const part = partOf(match);
    if (part) parts.push({ ...part, own: depth === 0 });
  }
  return parts;
}

function partOf(match: RegExpExecArray): Omit<SelectorPart, 'own'> | undefined {
  const { attribute = '', operator = '=', value, pseudo, text, flags = '', sigil, name } = match.groups ?? {};
  if (value) {
    const place: Place = { kind: 'attribute', attribute: attribute.toLowerCase(), operator };
    return {
      ...spanOf(match, 'value'),
      place,
      value: decode(value),
      write: (next) => encode(plain(next), value),
    };
  }
  if (text) {
    return {
      ...spanOf(match, 'text'),
      place: { kind: 'text', operator: pseudo === 'text-is' ? '=' : '*=' },
      value: pseudo === 'text-matches' ? { regex: decode(text), flags } : decode(text),
      write: (next) => encode(plain(next), text),
    };
  }
  if (!name || /^\d/.test(name)) return undefined;
  const place: Place = sigil
    ? { kind: 'attribute', attribute: sigil === '#' ? 'id' : 'class', operator: '=' }
    : { kind: 'tag', operator: '=' };
  return { ...spanOf(match, 'name'), place, value: decode(name), write: (next) => identifier(plain(next)) };
}

function decode(written: string): string {
  return (/^["']/.test(written) ? written.slice(1, -1) : written).replace(
    /\\(?:([\da-f]{1,6}) ?|(.))/gi,
    (_, code: string | undefined, character: string) =>
      code ? String.fromCodePoint(Math.min(parseInt(code, 16), 0x10ffff)) : character,
  );
}

function encode(value: string, like: string): string {
  const mark = /^["']/.exec(like)?.[0];
  return !mark && identifier(value) === value ? value : quoted(value, mark ?? '"');
}

function identifier(name: string): string {
  return name.replace(/[^\w\-\u0080-\uffff]/g, '\\$&').replace(/^(-?)(\d)/, '$1\\3$2 ');
}
