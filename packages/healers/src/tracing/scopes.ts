import { ancestorsOf, descendants, isFunction, type Module, type Node, type NodeOf } from '@stably/syntax';
import { covers } from './frames';

export type Identifier = NodeOf<'Identifier'>;

const declared = new WeakMap<Node, Identifier[]>();

export function functionAround(node: Node): Node | undefined {
  return ancestorsOf(node).find(isFunction);
}

export function paramsOf(node: Node): Node[] {
  return isFunction(node) && 'params' in node && Array.isArray(node.params) ? node.params : [];
}

/** The names that a pattern or a statement introduces. */
export function namesIn(node: Node | null | undefined): Identifier[] {
  switch (node?.type) {
    case 'Identifier':
      return [node];
    case 'ObjectPattern':
      return node.properties.flatMap(namesIn);
    case 'ArrayPattern':
      return node.elements.flatMap(namesIn);
    case 'Property':
      return namesIn(node.value);
    case 'AssignmentPattern':
      return namesIn(node.left);
    case 'RestElement':
      return namesIn(node.argument);
    case 'TSParameterProperty':
      return namesIn(node.parameter);
    case 'VariableDeclaration':
      return node.declarations.flatMap(({ id }) => namesIn(id));
    case 'ImportDeclaration':
      return node.specifiers.map(({ local }) => local);
    case 'ExportNamedDeclaration':
      return namesIn(node.declaration);
    case 'ExportDefaultDeclaration':
      return node.declaration.type === 'Identifier' ? [] : namesIn(node.declaration);
    case 'FunctionDeclaration':
    case 'ClassDeclaration':
    case 'TSEnumDeclaration':
    case 'TSModuleDeclaration':
    case 'TSImportEqualsDeclaration':
      return namesIn(node.id);
    default:
      return [];
  }
}

function hoistedTo(scope: Node): Node[] {
  const owner = isFunction(scope) ? scope : undefined;
  return descendants(scope).filter(
    (node) => node.type === 'VariableDeclaration' && node.kind === 'var' && functionAround(node) === owner,
  );
}

function declarationsOf(scope: Node): (Node | null)[] {
  switch (scope.type) {
    case 'Program':
      return [...scope.body, ...hoistedTo(scope)];
    case 'BlockStatement':
    case 'StaticBlock':
    case 'TSModuleBlock':
      return scope.body;
    case 'SwitchStatement':
      return scope.cases.flatMap(({ consequent }) => consequent);
    case 'ForStatement':
      return scope.init?.type === 'VariableDeclaration' ? [scope.init] : [];
    case 'ForOfStatement':
    case 'ForInStatement':
      return scope.left.type === 'VariableDeclaration' ? [scope.left] : [];
    case 'CatchClause':
      return [scope.param];
    default:
      return isFunction(scope) ? [...paramsOf(scope), ...hoistedTo(scope)] : [];
  }
}

export function declarationOf(use: Identifier): Identifier | undefined {
  return declarationAt(use, use.name);
}

/** What a name would mean if it were written at a node. */
export function declarationAt(node: Node, wanted: string): Identifier | undefined {
  for (const scope of ancestorsOf(node)) {
    const names = declared.get(scope) ?? declarationsOf(scope).flatMap(namesIn);
    declared.set(scope, names);
    const found = names.find(({ name }) => name === wanted);
    if (found) return found;
  }
  return undefined;
}

function targetsOf(node: Node): Identifier[] {
  if (node.type === 'AssignmentExpression') return namesIn(node.left);
  return node.type === 'UpdateExpression' ? namesIn(node.argument) : [];
}

/** The declaration and the assignments whose value a variable may hold at `use`. */
export function writesReaching(module: Module, use: Identifier): Identifier[] {
  const declaration = declarationOf(use);
  if (!declaration) return [];
  const writes = module.nodes.flatMap((node) =>
    targetsOf(node)
      .filter((target) => target.name === use.name && declarationOf(target) === declaration)
      .filter(() => !covers(node, use.start))
      .map((target) => ({ node, target })),
  );
  const earlier = writes.filter(
    ({ node }) => node.end <= use.start && functionAround(node) === functionAround(use),
  );
  const certain = earlier.findLastIndex(({ node }) => {
    const [statement, block] = ancestorsOf(node);
    return (
      statement?.type === 'ExpressionStatement' &&
      block?.type === 'BlockStatement' &&
      covers(block, use.start)
    );
  });
  if (certain >= 0) return earlier.slice(certain).map(({ target }) => target);
  return [declaration, ...writes.map(({ target }) => target)];
}
