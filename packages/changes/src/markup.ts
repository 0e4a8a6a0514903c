import { childrenOf, parentOf, parseModule, sourceOf, type Node } from '@stably/syntax';
import { canonical } from './code';
import { expressionOf, guardOf, keyName, piecesOf, scriptOf, take, type Script } from './expressions';
import { Template } from './html';
import { isJsx, readJsx } from './jsx';
import type { Draft, Expression } from './reading';

const TAG =
  /<([a-zA-Z][\w-]*)[^<>]*(\/>|>[^]*<\/[a-zA-Z])|<(input|img|br|hr)\b[^<>]*>|^\s*<[a-z][\w-]* [\w-]+=/;
const TRANSLATED = /\|\s*(translate|transloco|i18n\w*|t)\b/;

/** Whether a string, template or concatenation holds HTML. */
export function isMarkupString(node: Node): boolean {
  const pieces = piecesOf(node) ?? [];
  return TAG.test(pieces.map((piece) => (typeof piece === 'string' ? piece : 'x')).join(''));
}

/** Reads code from a template. What is not JavaScript, such as a pipe with arguments, has no literals. */
export function readExpression(source: string, line: number, slot?: string): Expression {
  const code = canonical(source);
  const endLine = line + source.split('\n').length - 1;
  const opaque = { source, code, shape: code, literals: [], nested: [], line, endLine };
  if (!/['"`{<]/.test(source) && slot !== 'class') return opaque;
  const module = parseModule('template.tsx', `(${source}\n)`);
  const [statement] = module.program.body;
  if (module.error || statement?.type !== 'ExpressionStatement' || TRANSLATED.test(source)) return opaque;
  return expressionOf(scriptOf(module, line, markupIn), statement.expression, slot);
}

function readMarkupString(script: Script, node: Node): Draft[] {
  const template = new Template(script.lineAt(node.start), readExpression);
  take(script, node);
  for (const piece of piecesOf(node) ?? []) {
    if (typeof piece === 'string') template.addMustaches(piece);
    else template.addExpression(sourceOf(script.module, piece), (slot) => expressionOf(script, piece, slot));
  }
  const drafts = template.read();
  script.blocks.push(...template.blocks);
  return drafts;
}

export function declaredName(node: Node): string {
  switch (node.type) {
    case 'VariableDeclarator':
    case 'FunctionDeclaration':
    case 'ClassDeclaration':
    case 'TSEnumDeclaration':
    case 'TSEnumMember':
      return node.id ? keyName(node.id) : '';
    case 'Property':
    case 'PropertyDefinition':
    case 'MethodDefinition':
      return keyName(node.key);
    default:
      return '';
  }
}

export function markupIn(script: Script, root: Node): ReturnType<Script['markupIn']> {
  const found: ReturnType<Script['markupIn']> = [];
  const pending = [root];
  for (let node = pending.pop(); node; node = pending.pop()) {
    if (!isJsx(node) && !isMarkupString(node)) {
      for (const child of childrenOf(node).reverse()) pending.push(child);
      continue;
    }
    let guard = '';
    let scope = '';
    for (let child = node, parent = parentOf(node); parent && child !== root; parent = parentOf(parent)) {
      guard = guardOf(script, parent, child) + guard;
      scope ||= declaredName(parent);
      child = parent;
    }
    const drafts = isJsx(node) ? readJsx(script, node) : readMarkupString(script, node);
    found.push({ node, drafts: drafts.map((draft) => ({ ...draft, scope, guard: guard + draft.guard })) });
  }
  return found.sort((a, b) => a.node.start - b.node.start);
}
