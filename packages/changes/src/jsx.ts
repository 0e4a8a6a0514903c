import { DomUtils, parseDocument } from 'htmlparser2';
import { sourceOf, type Node, type NodeOf } from '@stably/syntax';
import { domName } from './attributes';
import { expressionOf, linesOf, stringValue, type Script } from './expressions';
import { isDraft, type Attribute, type Draft, type Part } from './reading';

export function isJsx(node: Node): node is NodeOf<'JSXElement' | 'JSXFragment'> {
  return node.type === 'JSXElement' || node.type === 'JSXFragment';
}

function decode(text: string): string {
  return text.includes('&') ? DomUtils.textContent(parseDocument(text.replaceAll('<', '&lt;'))) : text;
}

function partsOf(script: Script, node: Node, slot?: string): Part[] {
  if (node.type === 'JSXEmptyExpression') return [];
  if (node.type === 'JSXExpressionContainer') return partsOf(script, node.expression, slot);
  const value = stringValue(node);
  if (value === undefined) return [expressionOf(script, node, slot)];
  script.taken.add(node);
  return [value];
}

function attributeOf(script: Script, node: NodeOf<'JSXAttribute' | 'JSXSpreadAttribute'>): Attribute {
  const line = script.lineAt(node.start);
  if (node.type === 'JSXSpreadAttribute') return { name: '...', parts: partsOf(script, node.argument), line };
  const name = domName(sourceOf(script.module, node.name));
  const parts = node.value ? partsOf(script, node.value, name) : [];
  const isQuoted = node.value?.type === 'Literal';
  return {
    name,
    parts: parts.map((part) => (isQuoted && typeof part === 'string' ? decode(part) : part)),
    line,
  };
}

function contentOf(script: Script, node: Node): (Part | Draft)[] {
  // JSX drops the white space around a line break at either end of a text.
  if (node.type === 'JSXText') return [decode(node.value.replace(/^[ \t]*\n\s*|[ \t]*\n\s*$/g, ''))];
  if (!isJsx(node)) return partsOf(script, node);
  const content = node.children.flatMap((child) => contentOf(script, child));
  if (node.type === 'JSXFragment') return content;
  const { name, attributes } = node.openingElement;
  return [
    {
      tag: sourceOf(script.module, name),
      ...linesOf(script, node),
      guard: '',
      attributes: attributes.map((attribute) => attributeOf(script, attribute)),
      content,
    },
  ];
}

/** A fragment that holds words is kept as an element, so that its words have an owner. */
export function readJsx(script: Script, node: Node): Draft[] {
  const content = contentOf(script, node);
  if (content.every((part) => isDraft(part) || part === '')) return content.filter(isDraft);
  return [{ tag: '', ...linesOf(script, node), guard: '', attributes: [], content }];
}
