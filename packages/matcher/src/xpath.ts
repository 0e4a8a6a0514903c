import { plain, spanOf, type SelectorPart } from './selector-part';
import type { Place } from './slots';

const TOKEN =
  /(?<literal>"[^"]*"|'[^']*')|@(?<attribute>[\w:-]+)|(?<call>[\w-]+)\s*\(|(?<=\/|::)(?<tag>[a-z][\w-]*)(?![\w(:-])|\b(?:and|or)\b|[[\]/]/dg;

const OPERATORS = new Map([
  ['contains', '*='],
  ['starts-with', '^='],
]);

export function xpathParts(selector: string): SelectorPart[] {
  const parts: SelectorPart[] = [];
  let depth = 0;
  let place: Place = { kind: 'text', operator: '=' };
  let negated = false;
  for (const match of selector.matchAll(TOKEN)) {
    const { literal, attribute, call, tag } = match.groups ?? {};
    if (literal) {
      const value = literal.slice(1, -1);
      const write: SelectorPart['write'] = (next) => encode(plain(next), literal.charAt(0));
      if (value.trim())
        parts.push({ ...spanOf(match, 'literal'), place, value, own: depth === 1 && !negated, write });
    } else if (tag) {
      const span = spanOf(match, 'tag');
      parts.push({
        ...span,
        place: { kind: 'tag', operator: '=' },
        value: tag,
        own: depth === 0,
        write: plain,
      });
    } else if (attribute) {
      place = { ...place, kind: 'attribute', attribute: attribute.toLowerCase() };
    } else if (call) {
      place = { ...place, operator: OPERATORS.get(call) ?? place.operator };
      negated ||= call === 'not';
    } else if (match[0] === '/') {
      if (depth === 0) for (const part of parts) part.own = false;
    } else {
      depth += Number(match[0] === '[') - Number(match[0] === ']');
      [place, negated] = [{ kind: 'text', operator: '=' }, false];
    }
  }
  return parts;
}

/** XPath 1.0 has no escapes: a value with both kinds of quote has to be joined from pieces. */
function encode(value: string, preferred: string): string {
  const mark = [preferred, '"', "'"].find((candidate) => !value.includes(candidate));
  return mark ? mark + value + mark : `concat('${value.replaceAll("'", `', "'", '`)}')`;
}
