import { isPattern, type Pattern } from '@stably/contracts';
import { childrenOf, descendants, unwrap, type Node, type NodeOf } from '@stably/syntax';
import { assign } from './bindings';
import { evaluateCall } from './calls';
import { condition, guarded, scopeOf, type Context } from './context';
import { defineClass, propertyOf } from './members';
import { nameOf } from './suite';
import { either, entriesOf, keyOf, literal, object, term, truthOf, type Place, type Term } from './term';

/** Works out what it can of an expression's value, and records the steps that the expression takes. */
export function evaluate(wrapped: Node, context: Context): Term {
  const node = unwrap(wrapped);
  const at = { module: context.module, node };
  switch (node.type) {
    case 'Literal':
      if ('regex' in node) return literal(pattern(node.regex.pattern, node.regex.flags), at);
      return literal(typeof node.value === 'bigint' ? Number(node.value) : node.value, at);
    case 'Identifier':
    case 'ThisExpression':
    case 'Super': {
      const name = node.type === 'Identifier' ? node.name : node.type === 'Super' ? 'super' : 'this';
      if (name === 'undefined') return literal(undefined, at);
      return scopeOf(name, context.scope)?.variables.get(name)?.() ?? term('name', name, at);
    }
    case 'TemplateLiteral': {
      const parts = node.quasis.flatMap((quasi, index) => {
        const hole = node.expressions[index];
        return [
          literal(quasi.value.cooked ?? quasi.value.raw, at),
          ...(hole ? [evaluate(hole, context)] : []),
        ];
      });
      return template(parts, at);
    }
    case 'ArrayExpression': {
      const items = evaluateAll(node.elements, context);
      return term(items.some((item) => item.name === '...') ? 'operation' : 'array', '', at, items);
    }
    case 'ObjectExpression':
      return evaluateObject(node, context);
    case 'ArrowFunctionExpression':
    case 'FunctionExpression':
    case 'FunctionDeclaration':
      return { ...term('function', tokensOf(node), at), closure: context.scope };
    case 'ClassDeclaration':
    case 'ClassExpression':
      return defineClass(node, context);
    case 'MemberExpression': {
      const owner = evaluate(node.object, context);
      const key = node.computed ? evaluate(node.property, context) : literal(nameOf(node.property), at);
      if (key.value === undefined) return term('operation', 'index', at, [owner, key]);
      return propertyOf(owner, String(key.value), at, context);
    }
    case 'CallExpression':
    case 'NewExpression':
      return evaluateCall(node, context);
    case 'AwaitExpression':
      return awaited(evaluate(node.argument, context));
    case 'ConditionalExpression': {
      const test = evaluate(node.test, context);
      const known = truthOf(test);
      if (known !== undefined) return evaluate(known ? node.consequent : node.alternate, context);
      const yes = evaluate(node.consequent, guarded(context, condition('if', test, at)));
      const no = evaluate(node.alternate, guarded(context, condition('else', test, at)));
      return { ...either([yes, no], at), receiver: test };
    }
    case 'LogicalExpression': {
      const left = evaluate(node.left, context);
      const known = truthOf(left);
      if (known === undefined) {
        const guard = condition(node.operator === '&&' ? 'if' : 'else', left, at);
        return term('operation', node.operator, at, [left, evaluate(node.right, guarded(context, guard))]);
      }
      const goesOn = { '&&': known, '||': !known, '??': !known && (left.value ?? null) === null };
      return goesOn[node.operator] ? evaluate(node.right, context) : left;
    }
    case 'BinaryExpression':
      return combine(node.operator, evaluate(node.left, context), evaluate(node.right, context), at);
    case 'UnaryExpression': {
      const operand = evaluate(node.argument, context);
      if (node.operator === '!' && truthOf(operand) !== undefined) return literal(!truthOf(operand), at);
      if (node.operator === '-' && typeof operand.value === 'number') return literal(-operand.value, at);
      return term('operation', node.operator, at, [operand]);
    }
    case 'UpdateExpression':
    case 'AssignmentExpression': {
      const target = node.type === 'UpdateExpression' ? node.argument : node.left;
      const value =
        node.operator === '='
          ? evaluate(node.right, context)
          : term('operation', node.operator, at, evaluateAll(childrenOf(node), context));
      assign(target, value, context);
      return value;
    }
    default:
      return term('operation', node.type, at, evaluateAll(childrenOf(node), context));
  }
}

export function evaluateAll(nodes: (Node | null)[], context: Context): Term[] {
  return nodes.flatMap((node) => {
    if (node?.type !== 'SpreadElement') return node ? [evaluate(node, context)] : [];
    const list = evaluate(node.argument, context);
    return list.kind === 'array' ? list.parts : [term('operation', '...', list.at, [list])];
  });
}

export function awaited(value: Term): Term {
  return value.kind === 'call' ? { ...value, awaited: true } : value;
}

export function keyName({ key, computed }: { key: Node; computed: boolean }, context: Context): string {
  if (!computed) return nameOf(key);
  const name = evaluate(key, context);
  return name.value === undefined ? keyOf(name) : String(name.value);
}

/** Slashes are escaped in one way, so that a literal and `new RegExp` agree. */
export function pattern(source: string, flags: string): Pattern {
  return { regex: source.replace(/\\.|\//gs, (token) => (token === '/' ? '\\/' : token)), flags };
}

function evaluateObject(node: NodeOf<'ObjectExpression'>, context: Context): Term {
  const result = object([], { module: context.module, node });
  for (const property of node.properties) {
    if (property.type === 'Property') {
      result.fields?.set(keyName(property, context), evaluate(property.value, context));
      continue;
    }
    const source = evaluate(property.argument, context);
    if (source.kind !== 'literal') result.parts.push(...(source.kind === 'object' ? source.parts : [source]));
    for (const [name, value] of entriesOf(source)) result.fields?.set(name, value);
  }
  return result;
}

function template(pieces: Term[], at: Place): Term {
  const parts = pieces.flatMap((piece) => (piece.kind === 'template' ? piece.parts : [piece]));
  const known = parts.every((part) => part.kind === 'literal' && !isPattern(part.value));
  const value = known ? parts.map((part) => String(part.value)).join('') : undefined;
  return parts.length === 1 ? literal(value, at) : { ...term('template', '', at, parts), value };
}

function combine(operator: string, left: Term, right: Term, at: Place): Term {
  const [a, b] = [left.value, right.value];
  if (typeof a === 'number' && typeof b === 'number') {
    const result = { '+': a + b, '-': a - b, '*': a * b, '/': a / b }[operator];
    if (result !== undefined) return literal(result, at);
  }
  if (/^[=!]==$/.test(operator) && left.kind === 'literal' && right.kind === 'literal') {
    return literal((a === b) === (operator === '==='), at);
  }
  const joins = [left, right].some((side) => side.kind === 'template' || typeof side.value === 'string');
  return operator === '+' && joins
    ? template([left, right], at)
    : term('operation', operator, at, [left, right]);
}

/** A function's code without its layout, quotes and comments. */
function tokensOf(root: Node): string {
  return descendants(root)
    .map((node) => {
      if (node.type === 'TemplateElement') return node.value.cooked;
      return nameOf(node) || ('operator' in node ? node.operator : node.type);
    })
    .join(' ');
}
