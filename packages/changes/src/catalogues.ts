import { collapse, HOLE } from '@stably/contracts';
import { DomUtils, parseDocument } from 'htmlparser2';
import { isPair, parseAllDocuments, visit } from 'yaml';
import { numbersIn } from './code';
import { lineFinder, stringAt, type Draft, type Literal, type Reading } from './reading';

const PLACEHOLDER = /\{\{[^{}]*\}\}|[$%#]?\{[\w.:$ ()[\]]*\}|%(?:\d\$|\(\w+\))?(?:\.\d)?[sdfv]\b/g;

/** Turns a message's placeholders, such as `{name}` and `%s`, into holes. */
export function withPlaceholders(literal: Literal): Literal {
  if (literal.holes.length > 0) return literal;
  const holes = (literal.text.match(PLACEHOLDER) ?? []).map((hole) => hole.replace(/\s/g, ''));
  return { ...literal, text: literal.text.replace(PLACEHOLDER, HOLE), holes };
}

export function messageAt(place: string, line: number, text: string, state = false): Draft {
  const literals = [{ text: collapse(text), holes: [], guard: '', line, state }];
  return stringAt(place, line, [
    { source: text, code: text, shape: '', literals, nested: [], line, endLine: line },
  ]);
}

interface Entry {
  key: string;
  offset: number;
  value: unknown;
}

function catalogueOf(text: string, entries: Entry[]): Partial<Reading> {
  const lineAt = lineFinder(text);
  return {
    strings: entries.flatMap(({ key, offset, value }) =>
      typeof value === 'string' ? [messageAt(key, lineAt(offset), value)] : [],
    ),
    logic: entries.flatMap(({ offset, value }) =>
      (typeof value === 'string' ? numbersIn(value) : [String(value)]).map((code) => ({
        code,
        line: lineAt(offset),
      })),
    ),
  };
}

function unescape(text: string): string {
  return text.replace(/\\(?:u([\da-f]{4})|([^]))/gi, (_, code: string | undefined, character: string) =>
    code ? String.fromCharCode(parseInt(code, 16)) : character.replace(/[nrt]/, ' '),
  );
}

export function readYaml(text: string): Partial<Reading> {
  const entries: Entry[] = [];
  for (const document of parseAllDocuments(text, { uniqueKeys: false })) {
    visit(document, {
      Scalar(role, { value, range }, path) {
        const key = path.flatMap((step) => (isPair(step) ? [String(step.key)] : [])).join(' / ');
        if (role !== 'key') entries.push({ key, offset: range?.[0] ?? 0, value });
      },
    });
  }
  return catalogueOf(text, entries);
}

export function readProperties(text: string): Partial<Reading> {
  const entries = [...text.matchAll(/^[ \t]*([^\s#!=:]+)[ \t]*[=:](.*(?:(?<=\\)\n.*)*)/gm)].map(
    ({ 1: key = '', 2: value = '', index }) => ({
      key,
      offset: index,
      value: unescape(value.replace(/\\\n\s*/g, '')),
    }),
  );
  return catalogueOf(text, entries);
}

export function readPo(text: string): Partial<Reading> {
  const fields = new Map<string, string>();
  const entries: Entry[] = [];
  for (const { 1: field = '', 2: lines = '', index } of text.matchAll(/^(msg\S+)((?:\s+".*")+)/gm)) {
    const value = unescape(
      lines
        .trim()
        .slice(1, -1)
        .replace(/"\s*\n\s*"/g, ''),
    );
    if (/^msg(ctxt|id)$/.test(field) && fields.has('msgid')) fields.clear();
    if (!field.startsWith('msgstr')) fields.set(field, value);
    else if (fields.get('msgid'))
      entries.push({ key: [...fields.values(), field].join(' / '), offset: index, value });
  }
  return catalogueOf(text, entries);
}

export function readXliff(text: string): Partial<Reading> {
  const marked = text.replace(/<(?:x|ph)\s[^>]*?\bid="([^"]*)"(?:"[^"]*"|[^">])*\/>/g, '{{$1}}');
  const document = parseDocument(marked, { xmlMode: true, withStartIndices: true });
  const entries = DomUtils.findAll(({ name }) => /^(trans-)?unit$/.test(name), document.children).flatMap(
    (unit) =>
      DomUtils.findAll(({ name }) => name === 'source' || name === 'target', unit.children).map((side) => ({
        key: `${unit.attribs['id']} / ${side.name}`,
        offset: side.startIndex ?? 0,
        value: DomUtils.textContent(side),
      })),
  );
  return catalogueOf(marked, entries);
}
