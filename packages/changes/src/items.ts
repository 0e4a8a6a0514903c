import { collapse, groupBy, memoize, type SourceElement } from '@stably/contracts';
import type { Respell } from './aliases';
import { handlerBody, isPurpose, shareActions, withoutMessages, type Action } from './actions';
import { isBinding, isCondition, isConstraint, isEvent, isTestId, kindOf } from './attributes';
import { withPlaceholders } from './catalogues';
import { numbersIn } from './code';
import {
  childDrafts,
  isExpression,
  type Attribute,
  type Definition,
  type Draft,
  type Lines,
  type Literal,
  type Reading,
} from './reading';
import { classesIn, display, literalsIn, tight } from './slots';

/** The slot of an element's own text. An attribute may be named `text`, too. */
export const TEXT = '#text';

/** An element, or a string with its place as tag, in the form in which old and new are compared. */
export interface Item {
  element: SourceElement;
  isMarkup: boolean;
  kind: string;
  guard: string;
  scope: string;
  slots: Map<string, Literal[]>;
  /** What it does: its handlers, bindings and destination, or those of the control that it is part of. */
  actions: Action[];
  ownsActions: boolean;
  /** The code and numbers in it. */
  logic: (Lines & { code: string })[];
  /** Equal for items that are written alike, children aside. */
  signature: string;
  /** The element that labels it. */
  label?: Item;
  parent?: Item;
  children: Item[];
}

export interface Context {
  file: string;
  respell: Respell;
  listeners: Map<string, Definition[]>;
}

const INLINE = /^(a|b|i|u|em|strong|span|small|code|mark|su[bp]|abbr|time)$/;

function kindOfElement({ tag, attributes }: SourceElement): string {
  return tag === 'input' ? `input ${attributes['type'] ?? 'text'}` : kindOf(tag);
}

function signatureOf(tag: string, { slots, actions }: Item): string {
  const written = [...slots].map(([name, literals]) =>
    [name, ...literals.flatMap(({ text, guard, holes }) => [tight(text), guard, ...holes])].join('\t'),
  );
  return [tag, ...written.sort(), ...actions.map(({ code }) => code).sort()].join('\n');
}

function slotLogic({ slots }: Item, endLine: number): Item['logic'] {
  return [...slots].flatMap(([name, literals]) =>
    literals.flatMap(({ text, guard, holes, line }) =>
      [guard, ...holes, ...(name === TEXT ? numbersIn(text) : [])]
        .filter((code) => code && name !== 'style')
        .map((code) => ({ code, line, endLine: name === TEXT ? endLine : line })),
    ),
  );
}

/** Builds one file's items, parents first. */
export function itemsOf(reading: Reading, { file, respell, listeners }: Context): Item[] {
  const items: Item[] = [];
  const definitions = groupBy(reading.definitions, ({ name }) => name);
  const textOf: (draft: Draft) => string = memoize((draft) =>
    display(draft.content, (child) => (INLINE.test(child.tag) ? textOf(child) : ` ${textOf(child)} `)),
  );

  function respelled(literal: Literal): Literal {
    return { ...literal, holes: literal.holes.map(respell), guard: respell(literal.guard) };
  }

  function handlerOf(code: string): Action {
    return { code: respell(code), body: respell(handlerBody(code, definitions)) };
  }

  function addValue(item: Item, attribute: Attribute, draft: Draft): void {
    const { name, parts, line } = attribute;
    const written = (name === 'class' ? classesIn : literalsIn)(parts, line).map(respelled);
    const literals = [
      ...(item.slots.get(name) ?? []),
      ...(item.isMarkup ? written : written.map(withPlaceholders)),
    ];
    item.slots.set(name, literals);
    item.element.attributes[name] =
      name === 'class' ? literals.map(({ text }) => text).join(' ') : display(parts, textOf);
    if (isPurpose(attribute, draft, item.isMarkup)) {
      const views = childDrafts(parts).map(({ tag }) => tag);
      const code = [...written.flatMap(({ text, holes }) => [text, ...holes]), ...views].join(' ');
      item.actions.push({ code, body: code });
    } else if (name === 'class' || isTestId(name)) {
      const attached = written.flatMap(({ text }) => listeners.get(text) ?? []);
      item.actions.push(...attached.map(({ code }) => handlerOf(code)));
    }
  }

  function addAttribute(item: Item, attribute: Attribute, draft: Draft): void {
    if (!item.isMarkup) return addValue(item, attribute, draft);
    const { name, parts, line } = attribute;
    const code = parts.map((part) => (isExpression(part) ? part.code : part.trim())).join('');
    const isHandler = isEvent(name) || isBinding(name);
    if (isHandler || isCondition(name) || isConstraint(name)) {
      const endLine = parts.findLast(isExpression)?.endLine ?? line;
      item.logic.push({ line, endLine, code: `${isHandler ? '' : name} ${withoutMessages(respell(code))}` });
    }
    if (isHandler) {
      item.element.handlers[name] = collapse(
        parts.map((part) => (isExpression(part) ? part.source : part)).join(''),
      );
      item.actions.push(handlerOf(code));
    } else if (isCondition(name)) item.guard += `${name} ${respell(code)} `;
    else if (name !== 'key') addValue(item, attribute, draft);
  }

  function add(draft: Draft, isMarkup: boolean, parent?: Item): Item {
    const { tag, line, attributes, content } = draft;
    const item: Item = {
      element: { file, line, tag, attributes: {}, text: textOf(draft), handlers: {} },
      isMarkup,
      kind: respell(tag),
      guard: respell(draft.guard),
      scope: respell(draft.scope ?? ''),
      slots: new Map(),
      actions: [],
      ownsActions: false,
      logic: [],
      signature: '',
      parent,
      children: [],
    };
    items.push(item);
    for (const attribute of attributes) addAttribute(item, attribute, draft);
    item.slots.set(TEXT, literalsIn(content, line).map(respelled));
    item.ownsActions = item.actions.length > 0;
    item.signature = signatureOf(item.kind, item);
    if (!isMarkup) return item;
    item.kind = kindOfElement(item.element);
    item.logic.push(...slotLogic(item, draft.endLine));
    const nested = childDrafts([...attributes.flatMap(({ parts }) => parts), ...content]);
    item.children = nested.map((child) => add(child, true, item));
    return item;
  }

  for (const draft of reading.markup) add(draft, true);
  shareActions(items);
  for (const draft of reading.strings) add(draft, false);
  return items;
}
