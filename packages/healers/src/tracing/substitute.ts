import { groupBy, isPattern, showText, unique } from '@stably/contracts';
import type { Edit, Substitution, Text } from '@stably/contracts';
import { calleeName, collide, isFunction, parentOf, unwrap, type Module, type Node } from '@stably/syntax';
import { realign, split } from './alignment';
import { argumentAt } from './calls';
import { Flow } from './flow';
import { covers, framesOf } from './frames';
import { compile, quote, rewrite, textOf } from './literals';
import { plainName, type Key } from './members';
import { isOptedOut } from './opt-out';
import type { Ref } from './ref';
import { isKnown, shapesOf, type Piece, type Shape } from './shapes';
import type { Suite } from './suite';

type Written = NonNullable<Piece['written']>;

function isMarked({ module, node }: Written): boolean {
  return isOptedOut({ module, offset: node.start });
}

function edit(suite: Suite, written: Written | undefined, text: Text): Edit | undefined {
  if (!written || !suite.isTestCode(written.module) || isMarked(written)) return undefined;
  return rewrite(written.module, written.node, text);
}

/** `text` as the pieces spell it: `new RegExp('a/b')` reports its source as `a\/b`. */
function spelled({ pieces }: Shape, text: Text): string {
  if (!isPattern(text)) return text;
  const isEscaped = pieces.some((piece) => piece.text?.includes('\\/'));
  return isEscaped ? text.regex : text.regex.replace(/\\./gs, (escape) => (escape === '\\/' ? '/' : escape));
}

function flagsOf(text: Text): string | undefined {
  return isPattern(text) ? text.flags : undefined;
}

function fits(shape: Shape, text: Text): boolean {
  return shape.flags === flagsOf(text) && split(shape.pieces, spelled(shape, text), 'lazy') !== undefined;
}

function isLost({ pieces }: Shape): boolean {
  return pieces.every(({ text }) => !text) && pieces.some(({ text }) => text === undefined);
}

function reshape(suite: Suite, shape: Shape, { before, after }: Substitution): Edit[] | undefined {
  const { pieces } = shape;
  const whole = pieces.length === 1 ? pieces[0]?.written : undefined;
  if (whole && isPattern(textOf(whole.node)) === isPattern(before)) {
    const made = edit(suite, whole, after);
    return made && [made];
  }
  if (flagsOf(before) !== flagsOf(after)) return undefined;

  // Unknown pieces may divide the value in several ways, and the edit must be right for either extreme.
  const readings = (['lazy', 'greedy'] as const).map((greed) => {
    const texts = split(pieces, spelled(shape, before), greed) ?? [];
    return realign(pieces, texts, spelled(shape, after))?.map((text, i) => (text === texts[i] ? null : text));
  });
  const [changes, other] = unique(readings, (reading) => JSON.stringify(reading ?? null));
  if (!changes || other || readings.includes(undefined)) return undefined;

  const uses = groupBy([...pieces.entries()], ([, piece]) => piece.written?.node);
  if ([...uses.values()].some((same) => new Set(same.map(([i]) => changes[i])).size > 1)) return undefined;
  const edits = changes.flatMap((text, i) => (text === null ? [] : [edit(suite, pieces[i]?.written, text)]));
  return edits.every((made) => made !== undefined) ? edits : undefined;
}

/** Every row that had the value is edited. Any other doubt about which literal it was declines. */
function reshapeAll(suite: Suite, shapes: Shape[], substitution: Substitution): Edit[] | undefined {
  const rows = groupBy(shapes, (shape) =>
    [...shape.rows].map(([loop, row]) => `${loop.start}:${row}`).join(),
  );
  const edits: Edit[] = [];
  for (const row of rows.values()) {
    const [only, ...others] = unique(row.map((shape) => reshape(suite, shape, substitution) ?? null));
    if (!only || others.length > 0) return undefined;
    edits.push(...only);
  }
  return edits.some((a) => edits.some((b) => collide(a, b))) ? undefined : unique(edits);
}

/** Whether a literal is data, as opposed to a title, a specifier, a key or a type. */
function isData(node: Node): boolean {
  const parent = parentOf(node);
  if (
    !parent ||
    /^(Import|Export(All|Named)|TS(Literal|External|Import)|Tagged|JSX|TemplateLiteral)/.test(parent.type)
  ) {
    return false;
  }
  if (parent.type !== 'CallExpression') return !('key' in parent && parent.key === node);
  const isTitle = parent.arguments[0] === node && parent.arguments.slice(1).some(isFunction);
  return !isTitle && calleeName(parent) !== 'require';
}

function soleLiteral(suite: Suite, { before, after }: Substitution): Edit[] | undefined {
  const says = (node: Node): boolean => {
    const text = node.type === 'TemplateElement' ? undefined : textOf(node);
    return text !== undefined && showText(text) === showText(before);
  };
  const found = suite
    .testModules()
    .flatMap((module) =>
      module.nodes.filter((node) => says(node) && isData(node)).map((node) => ({ module, node })),
    );
  const made = found.length === 1 ? edit(suite, found[0], after) : undefined;
  return made && [made];
}

function whereWritten(suite: Suite, call: Ref, substitution: Substitution): Edit[] | undefined {
  const flow = new Flow(suite, framesOf(suite, substitution.stack));
  const shapes = argumentAt(flow, call, substitution.path).flatMap((value) => shapesOf(flow, value));
  const fitting = shapes.filter((shape) => !isLost(shape) && fits(shape, substitution.before));
  if (fitting.length === 0) return shapes.some(isLost) ? soleLiteral(suite, substitution) : undefined;
  return reshapeAll(suite, fitting.some(isKnown) ? fitting.filter(isKnown) : fitting, substitution);
}

/** The part of the call itself that `key` names. */
function childAt(parent: Node | undefined, key: Key): Node | undefined {
  const node = parent && unwrap(parent);
  if (node?.type === 'ObjectExpression') {
    const last = node.properties.findLast(
      (entry) => entry.type === 'SpreadElement' || entry.computed || plainName(entry.key) === String(key),
    );
    return last?.type === 'Property' && !last.computed ? last.value : undefined;
  }
  const items = node?.type === 'ArrayExpression' ? node.elements : [];
  return itemOf(items, key);
}

function itemOf(items: readonly (Node | null)[], key: Key | undefined): Node | undefined {
  const upTo = items.slice(0, Number(key) + 1);
  return upTo.some((item) => item?.type === 'SpreadElement') ? undefined : (items[Number(key)] ?? undefined);
}

function replacement(module: Module, node: Node, text: Text): Edit {
  const parent = parentOf(node);
  const key = parent?.type === 'Property' && parent.shorthand ? `${plainName(parent.key)}: ` : '';
  return { file: module.file, start: node.start, end: node.end, text: key + quote(module, text) };
}

/** Only for an argument that has the same value whenever the call runs. */
function inPlace(suite: Suite, call: Ref, { path, before, after }: Substitution): Edit | undefined {
  const [index, ...keys] = path;
  const node = keys.reduce(childAt, itemOf('arguments' in call.node ? call.node.arguments : [], index));
  if (!node || !suite.isTestCode(call.module)) return undefined;
  const flow = new Flow(suite);
  const shapes = argumentAt(flow, call, path).flatMap((value) => shapesOf(flow, value));
  const isConstant = (shape: Shape): boolean =>
    shape.rows.size === 0 &&
    isKnown(shape) &&
    fits(shape, before) &&
    !shape.pieces.some(({ written }) => written && isMarked(written));
  return shapes.length > 0 && shapes.every(isConstant) ? replacement(call.module, node, after) : undefined;
}

/** A heading's level is a number in the source, and text in a substitution. */
function renumbered(suite: Suite, call: Ref, { stack, path, before, after }: Substitution): Edit[][] {
  const values = argumentAt(new Flow(suite, framesOf(suite, stack)), call, path);
  const [only, ...others] = unique(values, ({ node }) => node);
  if (!only || only.gap || others.length > 0 || !suite.isTestCode(only.module) || isMarked(only)) return [];
  const { module, node } = only;
  return node.type === 'Literal' && node.value === Number(before) && Number.isInteger(Number(after))
    ? [[{ file: module.file, start: node.start, end: node.end, text: String(Number(after)) }]]
    : [];
}

export function substitute(suite: Suite, call: Ref, substitution: Substitution): Edit[][] {
  const { before, after } = substitution;
  if (showText(before) === showText(after) || (isPattern(after) && !compile(after))) return [];
  if (substitution.path.join() === '1,level') return renumbered(suite, call, substitution);
  const written = whereWritten(suite, call, substitution);
  const isAtCall = written?.every(({ file, start }) => file === call.module.file && covers(call.node, start));
  const local = isAtCall ? undefined : inPlace(suite, call, substitution);
  return [written, local && [local]].filter((edits) => edits !== undefined);
}
