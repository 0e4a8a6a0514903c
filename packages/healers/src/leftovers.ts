import { escapeRegExp, groupBy, type Edit } from '@stably/contracts';
import { calleeName, descendants, parentOf, type Module, type Node, type NodeOf } from '@stably/syntax';
import { variablesIn } from './races/reading';
import { removal } from './statements';
import type { Tracer } from './tracing';
import { covers } from './tracing/frames';

const BUILDS_LOCATOR = /^(getBy\w+|locator|frameLocator|contentFrame|filter|first|last|nth|and|or|describe)$/;

/** The edits, and those that remove the constants, helpers and imports which only the replaced code used. */
export function withoutLeftovers(tracer: Tracer, edits: Edit[]): Edit[] {
  return [...groupBy(edits, ({ file }) => file)].flatMap(([file, own]) => {
    const module = tracer.module(file);
    return module ? tidied(module, own) : own;
  });
}

function tidied(module: Module, edits: Edit[]): Edit[] {
  const isReplaced = (node: Node): boolean =>
    edits.some(({ start, end }) => start <= node.start && node.end <= end);
  const isWritten = (name: Node): boolean =>
    name.type === 'Identifier' &&
    edits.some(({ text }) => new RegExp(`(?<![\\w.'"])${escapeRegExp(name.name)}(?![\\w'"])`).test(text));
  const variables = variablesIn(module.program).filter(
    ({ use, declaration }) => declaration && use !== declaration && !isImported(use),
  );
  const unused = [...groupBy(variables, ({ declaration }) => declaration)].flatMap(([name, uses]) =>
    name && !isReplaced(name) && !isWritten(name) && uses.every(({ use }) => isReplaced(use))
      ? (parentOf(name) ?? [])
      : [],
  );
  const statements = unused.flatMap((node) => removableStatement(node) ?? []);
  if (statements.length > 0)
    return tidied(module, [...edits, ...statements.map((statement) => removal(module, statement))]);
  const imports = module.program.body.filter((node) => node.type === 'ImportDeclaration');
  return [...edits, ...imports.flatMap((node) => withoutSpecifiers(module, node, unused))];
}

function isImported(name: Node): boolean {
  return parentOf(name)?.type === 'ImportSpecifier';
}

/** Whatever may have an effect of its own stays. */
function removableStatement(declarer: Node): Node | undefined {
  const parent = parentOf(declarer);
  const isInert = (node: Node): boolean =>
    node.type === 'CallExpression'
      ? BUILDS_LOCATOR.test(calleeName(node) ?? '')
      : !/^(Await|New|Update|Assignment|TaggedTemplate)Expression$/.test(node.type);
  const isConstant =
    parent?.type === 'VariableDeclaration' &&
    parent.declarations.length === 1 &&
    descendants(declarer).every(isInert);
  const statement = isConstant ? parent : undefined;
  const found = declarer.type === 'FunctionDeclaration' ? declarer : statement;
  return found && /^(Program|BlockStatement)$/.test(parentOf(found)?.type ?? '') ? found : undefined;
}

function withoutSpecifiers(module: Module, node: NodeOf<'ImportDeclaration'>, unused: Node[]): Edit[] {
  const { specifiers } = node;
  const lastKept = specifiers.findLastIndex((specifier) => !unused.includes(specifier));
  if (specifiers.length > 0 && lastKept < 0) return [removal(module, node)];
  const isPlain =
    specifiers.every(({ type }) => type === 'ImportSpecifier') &&
    !module.comments.some(({ start }) => covers(node, start));
  return (isPlain ? specifiers : []).flatMap((specifier, index) => {
    const [start, end] =
      index < lastKept
        ? [specifier.start, specifiers[index + 1]?.start]
        : [specifiers[index - 1]?.end, specifier.end];
    return unused.includes(specifier) && start && end ? { file: module.file, start, end, text: '' } : [];
  });
}
