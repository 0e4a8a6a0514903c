import type { Text } from '@stably/contracts';
import { calleeName, receiverOf, type Module, type Node } from '@stably/syntax';
import type { Flow } from './flow';
import { itemsOf } from './lists';
import { textOf } from './literals';
import { keysOf, member, type Key } from './members';
import { at, inRows, type Ref } from './ref';

export type Path = Key[];

/** A stretch of a value. It has no `text` where that is only known at run time. */
export interface Piece {
  text?: string;
  written?: { module: Module; node: Node };
  /** Text of a template or a concatenation itself, as opposed to a value put into it. */
  isFrame?: boolean;
}

/** One way in which a string, or with `flags` a pattern, may be put together. */
export interface Shape {
  pieces: Piece[];
  flags?: string;
  rows: Ref['rows'];
}

const MAX_NESTING = 12;

function concatenated(flow: Flow, whole: Ref, parts: Ref[], depth: number): Shape[] {
  const extend = (shape: Shape, part: Ref): Shape[] =>
    flow
      .resolve(inRows(part, shape))
      .flatMap((value) => shapesOf(flow, value, depth + 1))
      .map(({ pieces, flags, rows }) => {
        const added = flags === undefined ? pieces : [{}];
        const marked = added.map((piece) =>
          piece.written?.node === part.node ? { ...piece, isFrame: true } : piece,
        );
        return { pieces: [...shape.pieces, ...marked], rows };
      });
  return parts.reduce<Shape[]>(
    (shapes, part) => shapes.flatMap((shape) => extend(shape, part)),
    [{ pieces: [], rows: whole.rows }],
  );
}

/** The operands of a template, a `+` or a `join`. */
function partsOf(flow: Flow, ref: Ref): Ref[] | undefined {
  const { node } = ref;
  if (node.type === 'TemplateLiteral' && node.expressions.length > 0) {
    return node.quasis
      .flatMap((quasi, i) => [quasi, node.expressions[i] ?? []].flat())
      .map((part) => at(ref, part));
  }
  if ((node.type === 'BinaryExpression' && node.operator === '+') || node.type === 'AssignmentExpression') {
    return [at(ref, node.left), at(ref, node.right)];
  }
  const list = calleeName(node) === 'join' && receiverOf(node);
  const separator = node.type === 'CallExpression' && node.arguments[0];
  const [only, ...others] = list ? flow.resolve(at(ref, list)) : [];
  if (!separator || !only || others.length > 0) return undefined;
  return itemsOf(flow, only).flatMap((item, i) => (i === 0 ? item : [at(ref, separator), item]));
}

function compiled(flow: Flow, ref: Ref, [source, flags]: Node[], depth: number): Shape[] {
  const allFlags = flags ? flow.resolve(at(ref, flags)).map(({ node }) => textOf(node)) : [''];
  const shapes = source ? concatenated(flow, ref, [at(ref, source)], depth) : [];
  return allFlags.flatMap((text) =>
    typeof text === 'string'
      ? shapes.map((shape) => ({ ...shape, flags: [...text].sort().join('') }))
      : { pieces: [{}], rows: ref.rows },
  );
}

/** The shapes of a resolved value. */
export function shapesOf(flow: Flow, ref: Ref, depth = 0): Shape[] {
  const { module, node, rows } = ref;
  if (ref.gap === 'absent') return [];
  if (ref.gap || ref.tuple || depth > MAX_NESTING) return [{ pieces: [{}], rows }];
  const text = textOf(node);
  if (typeof text === 'string') return [{ pieces: [{ text, written: { module, node } }], rows }];
  if (text) return [{ pieces: [{ text: text.regex, written: { module, node } }], flags: text.flags, rows }];
  if ('arguments' in node && calleeName(node) === 'RegExp') return compiled(flow, ref, node.arguments, depth);
  const parts = partsOf(flow, ref);
  return parts ? concatenated(flow, ref, parts, depth) : [{ pieces: [{}], rows }];
}

export function isKnown({ pieces }: Shape): boolean {
  return pieces.every(({ text }) => text !== undefined);
}

/** Every fully known string or pattern that a resolved value is or holds. */
export function textsIn(flow: Flow, ref: Ref, path: Path): { text: Text; path: Path }[] {
  if (path.length > MAX_NESTING) return [];
  const own = shapesOf(flow, ref)
    .filter(isKnown)
    .map(({ pieces, flags }) => {
      const text = pieces.map((piece) => piece.text).join('');
      return { text: flags === undefined ? text : { regex: text, flags }, path };
    });
  const items = itemsOf(flow, ref);
  const indexes = items.some((item) => !item.gap) ? items.keys() : [];
  const held = [...keysOf(flow, ref), ...indexes].flatMap((key) =>
    member(flow, ref, key).flatMap((value) => textsIn(flow, value, [...path, key])),
  );
  return [...own, ...held];
}
