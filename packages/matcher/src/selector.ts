import { isPattern } from '@stably/contracts';
import { cssParts } from './css';
import { plain, QUOTED, quoted, spanOf, type SelectorPart } from './selector-part';
import type { Place } from './slots';
import type { Span } from './words';
import { xpathParts } from './xpath';

// As in Playwright, a quote inside bare `text=` is only a character.
const LINK = new RegExp(String.raw`\s*text\s*=\s*[^"'\s](?:(?!>>).)*|(?:${QUOTED}|(?!>>).)+|>>`, 'gs');
const ROLE_TOKEN = new RegExp(
  String.raw`^(?<role>[a-z]+)|\[\s*(?<key>name|level)\s*(?<operator>[*^$]?=)\s*(?<value>${QUOTED}|/(?:\\.|[^/\\])+/[a-z]*|[^\]\s]+)`,
  'gd',
);

/** The values in a selector of any of Playwright's public engines. */
export function selectorParts(selector: string): SelectorPart[] {
  const links = [...selector.matchAll(LINK)]
    .filter(([link]) => link !== '>>')
    .map(({ 0: link, index }) => {
      const [prefix = '', engine] = /^\s*(?:\*?([\w:-]+)\s*=\s*)?/.exec(link) ?? [];
      const offset = index + prefix.length;
      return partsOf(engine, link.slice(prefix.length).trimEnd()).map((part) => ({
        ...part,
        start: part.start + offset,
        end: part.end + offset,
      }));
    })
    .filter((parts) => parts.length > 0);
  return links.flatMap((parts) =>
    parts.map((part) => ({ ...part, own: part.own && parts === links.at(-1) })),
  );
}

function partsOf(named: string | undefined, body: string): SelectorPart[] {
  const engine = named ?? (/^["']/.test(body) ? 'text' : /^\(*\.{0,2}\/|^\.\./.test(body) ? 'xpath' : 'css');
  const span = { start: 0, end: body.length };
  if (engine === 'css') return cssParts(body);
  if (engine === 'xpath') return xpathParts(body);
  if (engine === 'role') return roleParts(body);
  if (engine === 'text')
    return [valuePart(body, span, { kind: 'text', operator: /^["']/.test(body) ? '=' : '*=' })];
  if (!/^(?:id|data-test(?:-?id)?)$/.test(engine)) return [];
  const place: Place = { kind: 'attribute', attribute: engine, operator: '=' };
  return [{ ...span, place, value: body, own: true, write: plain }];
}

function roleParts(body: string): SelectorPart[] {
  return [...body.matchAll(ROLE_TOKEN)].map((match) => {
    const { role, key, operator = '=', value = '' } = match.groups ?? {};
    if (role) return valuePart(role, spanOf(match, 'role'), { kind: 'role', operator });
    return valuePart(value, spanOf(match, 'value'), { kind: key === 'name' ? 'name' : 'level', operator });
  });
}

/** A value that may be bare, quoted or a regex. */
function valuePart(written: string, span: Span, place: Place): SelectorPart {
  const [, regex, flags = ''] = /^\/(.+)\/([a-z]*)$/s.exec(written) ?? [];
  const mark = /^(["']).*\1$/s.exec(written)?.[1];
  const text = mark ? written.slice(1, -1).replace(/\\(.)/gs, '$1') : written;
  const breaksOut = place.kind === 'text' ? /^["'/]|>>/ : /[^\p{L}\p{N}-]/u;
  return {
    ...span,
    place,
    value: regex ? { regex, flags } : text,
    own: true,
    write(value) {
      // Playwright splits a selector at `>>` and tracks quotes before it sees that they are in a regex.
      if (isPattern(value)) return `/${value.regex.replace(/\\.|["'`]|>(?=>)/g, hexEscape)}/${value.flags}`;
      return mark || breaksOut.test(value) ? quoted(value, mark ?? '"') : value;
    },
  };
}

function hexEscape(token: string): string {
  return token.length > 1 ? token : `\\x${token.charCodeAt(0).toString(16)}`;
}
