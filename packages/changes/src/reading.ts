export interface Lines {
  line: number;
  endLine: number;
}

/** Words that the source can show, with HOLE for each interpolation. */
export interface Literal {
  text: string;
  /** The code behind each HOLE that is not markup. */
  holes: string[];
  /** The condition under which it shows. */
  guard: string;
  line: number;
  /** Code compares it, or holds it as a state. */
  state?: boolean;
}

export interface Expression extends Lines {
  source: string;
  /** Without formatting and nested markup. */
  code: string;
  /** The code without its literals. */
  shape: string;
  literals: Literal[];
  nested: Draft[];
}

export type Part = string | Expression;

export interface Attribute {
  name: string;
  parts: Part[];
  line: number;
}

/** An element as written, in any framework. Strings outside markup are drafts too, with their place as tag. */
export interface Draft extends Lines {
  tag: string;
  /** The condition under which it is rendered, within its parent. */
  guard: string;
  attributes: Attribute[];
  content: (Part | Draft)[];
  /** The function that holds it, where it has no parent. */
  scope?: string;
}

/** The tag of an empty draft that stands where a template's condition changes. */
export const BLOCK = '#block';

export interface Token {
  code: string;
  line: number;
}

export interface Definition {
  name: string;
  code: string;
}

export interface Reading {
  markup: Draft[];
  strings: Draft[];
  /** The file's code, without wording and markup. */
  logic: Token[];
  definitions: Definition[];
  /** Handlers that a script attaches, by the id, test id or class of their target. */
  listeners: Definition[];
}

export function readingOf(...parts: Partial<Reading>[]): Reading {
  return {
    markup: parts.flatMap((part) => part.markup ?? []),
    strings: parts.flatMap((part) => part.strings ?? []),
    logic: parts.flatMap((part) => part.logic ?? []),
    definitions: parts.flatMap((part) => part.definitions ?? []),
    listeners: parts.flatMap((part) => part.listeners ?? []),
  };
}

export function isDraft(part: Part | Draft): part is Draft {
  return typeof part === 'object' && 'tag' in part;
}

export function isExpression(part: Part | Draft): part is Expression {
  return typeof part === 'object' && 'shape' in part;
}

export function childDrafts(content: (Part | Draft)[]): Draft[] {
  return content
    .flatMap((part) => (isExpression(part) ? part.nested : isDraft(part) ? [part] : []))
    .filter((draft) => draft.tag !== BLOCK);
}

export function emptyDraft(tag: string, line: number, guard = ''): Draft {
  return { tag, line, endLine: line, guard, attributes: [], content: [] };
}

export function stringAt(place: string, line: number, parts: Part[]): Draft {
  return { ...emptyDraft(place, line), attributes: [{ name: 'string', parts, line }] };
}

/** Gives the line of an offset without counting from the top each time. */
export function lineFinder(text: string, firstLine = 1, lineEnd = /\n/g): (offset: number) => number {
  const ends = [...text.matchAll(lineEnd)].map((match) => match.index);
  return (offset) => {
    let low = 0;
    for (let high = ends.length; low < high;) {
      const middle = (low + high) >> 1;
      if ((ends[middle] ?? Infinity) < offset) low = middle + 1;
      else high = middle;
    }
    return firstLine + low;
  };
}
