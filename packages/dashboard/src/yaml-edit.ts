import {
  isCollection,
  isMap,
  isNode,
  isPair,
  isScalar,
  parseDocument,
  stringify,
  type Pair,
  type YAMLMap,
} from 'yaml';

export type Value = string | boolean | { [key: string]: Value };

function splice(text: string, start: number, end: number, put: string): string {
  return text.slice(0, start) + put + text.slice(end);
}

function startOf(node: unknown): number {
  return (isNode(node) && node.range?.[0]) || 0;
}

function isEmpty(node: unknown): boolean {
  return !isNode(node) || node.range?.[0] === node.range?.[1];
}

/** Where the last value in a node ends, before any comment or blank line. */
function endOf(text: string, node: unknown): number {
  if (isPair(node)) return endOf(text, isEmpty(node.value) ? node.key : node.value);
  if (isCollection(node) && !node.flow) return endOf(text, node.items.at(-1));
  return text.slice(0, (isNode(node) && node.range?.[1]) || 0).trimEnd().length;
}

function lineStart(text: string, offset: number): number {
  return text.slice(0, offset).lastIndexOf('\n') + 1;
}

function lineEnd(text: string, offset: number): number {
  return offset + text.slice(offset).search(/\r?\n|$/);
}

function keyOf(key: string): string {
  return /^\p{L}[\p{L}\p{N}_-]*$/u.test(key) ? stringify(key).trim() : JSON.stringify(key);
}

function inline(value: Value): string {
  if (typeof value !== 'object') return JSON.stringify(value);
  return `{ ${Object.entries(value)
    .map(([key, item]) => `${keyOf(key)}: ${inline(item)}`)
    .join(', ')} }`;
}

/** With the file's own line ends and indentation. Each line starts with a line end. */
function block(text: string, key: string, value: Value, column: number): string {
  const head = `${/\r\n/.test(text) ? '\r\n' : '\n'}${' '.repeat(column)}${keyOf(key)}:`;
  if (typeof value !== 'object') return `${head} ${inline(value)}`;
  const inner = Object.entries(value).map(([name, item]) => block(text, name, item, column + stepOf(text)));
  return head + inner.join('');
}

function stepOf(text: string): number {
  return /^ +(?=[^\s#])/m.exec(text)?.[0].length ?? 2;
}

function columnOf(text: string, pair: Pair | undefined): number {
  return startOf(pair?.key) - lineStart(text, startOf(pair?.key));
}

function insert(text: string, map: YAMLMap, key: string, value: Value): string {
  const last = map.items.at(-1);
  if (map.flow) {
    const at = last ? endOf(text, last) : startOf(map) + 1;
    const pair = `${keyOf(key)}: ${inline(value)}`;
    return splice(text, at, at, last ? `, ${pair}` : ` ${pair} `);
  }
  const at = lineEnd(text, endOf(text, last));
  return splice(text, at, at, block(text, key, value, columnOf(text, last)));
}

function remove(text: string, map: YAMLMap, pair: Pair): string {
  const [start, end] = [startOf(pair.key), endOf(text, pair)];
  if (map.flow) {
    const comma = /^\s*, */.exec(text.slice(end))?.[0];
    const before = comma ? '' : (/, *$/.exec(text.slice(0, start))?.[0] ?? '');
    return splice(text, start - before.length, end + (comma?.length ?? 0), '');
  }
  const next = text.indexOf('\n', end) + 1;
  return splice(text, lineStart(text, start), next || text.length, '');
}

function replace(text: string, old: unknown, value: Value): string {
  const isSingle = isScalar(old) && old.type === 'QUOTE_SINGLE' && typeof value === 'string';
  return splice(
    text,
    startOf(old),
    endOf(text, old),
    isSingle ? `'${value.replaceAll("'", "''")}'` : inline(value),
  );
}

function nested(path: string[], value: Value): Value {
  return path.reduceRight<Value>((inner, key) => ({ [key]: inner }), value);
}

function edit(text: string, node: unknown, [key = '', ...rest]: string[], value?: Value): string {
  if (!isMap(node)) return text;
  const pair = node.items.find((item) => isScalar(item.key) && String(item.key.value) === key);
  if (!pair) return value === undefined ? text : insert(text, node, key, nested(rest, value));
  const [next, ...deeper] = rest;
  if (next === undefined)
    return value === undefined ? remove(text, node, pair) : replace(text, pair.value, value);
  if (value === undefined || !isScalar(pair.value)) return edit(text, pair.value, rest, value);
  if (!isEmpty(pair.value)) return replace(text, pair.value, nested(rest, value));
  const at = lineEnd(text, endOf(text, pair));
  return splice(text, at, at, block(text, next, nested(deeper, value), columnOf(text, pair) + stepOf(text)));
}

/**
 * Sets or removes one value, and leaves every other character as it is. The library's own printer would indent, fold
 * and space the whole file its way. A path through an alias changes nothing, so the caller checks the outcome.
 */
export function setInYaml(text: string, path: [string, ...string[]], value?: Value): string {
  if (text.startsWith('\uFEFF')) return `\uFEFF${setInYaml(text.slice(1), path, value)}`;
  const { contents } = parseDocument(text);
  if (!isEmpty(contents) || value === undefined) return edit(text, contents, path, value);
  const lines = block(text, path[0], nested(path.slice(1), value), 0);
  const end = /^\r?\n/.exec(lines)?.[0] ?? '';
  return `${text}${/(^|\n)$/.test(text) ? lines.slice(end.length) : lines}${end}`;
}
