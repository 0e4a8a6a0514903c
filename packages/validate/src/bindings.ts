import { sourceOf, unwrap, type Node } from '@stably/syntax';
import { define, guardsOf, scopeOf, type Context } from './context';
import { evaluate, keyName } from './expressions';
import { propertyOf } from './members';
import { either, entriesOf, isUndefined, literal, object, term, termsIn, type Term } from './term';

/** Declares the variables of a pattern. */
export function bind(pattern: Node, value: Term, context: Context): void {
  const at = { module: context.module, node: pattern };
  switch (pattern.type) {
    case 'Identifier':
      return define(pattern.name, value, context.scope);
    case 'AssignmentPattern':
      return bind(pattern.left, isUndefined(value) ? evaluate(pattern.right, context) : value, context);
    case 'TSParameterProperty':
      return bind(pattern.parameter, value, context);
    case 'ArrayPattern':
      return bindAll(pattern.elements, value, context);
    case 'ObjectPattern': {
      const taken = new Set<string>();
      for (const property of pattern.properties) {
        if (property.type === 'RestElement') {
          const rest = entriesOf(value).filter(([name]) => !taken.has(name));
          bind(property.argument, value.kind === 'object' ? object(rest, at) : value, context);
        } else {
          const name = keyName(property, context);
          taken.add(name);
          bind(property.value, propertyOf(value, name, at, context), context);
        }
      }
    }
  }
}

export function bindAll(patterns: (Node | null)[], list: Term, context: Context): void {
  patterns.forEach((pattern, index) => {
    if (pattern?.type === 'RestElement') {
      bind(
        pattern.argument,
        list.kind === 'array' ? { ...list, parts: list.parts.slice(index) } : list,
        context,
      );
    } else if (pattern) {
      bind(pattern, propertyOf(list, String(index), list.at, context), context);
    }
  });
}

/** A list that is changed in place is no longer known item by item. */
export function forgetItems(list: Term, added: Term[]): void {
  const parts = [...list.parts, ...added.filter((item) => !termsIn(item).includes(list))];
  Object.assign(list, term('operation', 'collected', list.at, parts));
}

export function assign(pattern: Node, value: Term, context: Context): void {
  const node = unwrap(pattern);
  const at = { module: context.module, node };
  const certain = guardsOf(context).length === 0 || value.kind === 'instance';
  const merged = (old = literal(undefined, at)): Term => (certain ? value : either([old, value], at));
  if (node.type === 'Identifier') {
    const scope = scopeOf(node.name, context.scope) ?? context.scope;
    define(node.name, merged(scope.variables.get(node.name)?.()), scope);
  } else if (node.type !== 'MemberExpression') {
    bind(node, value, context);
  } else if (sourceOf(context.module, node) === 'module.exports') {
    define('default', value, context.scope);
  } else {
    const owner = evaluate(node.object, context);
    const name = keyName({ key: node.property, computed: node.computed }, context);
    const old = owner.fields?.get(name);
    if (owner.kind === 'array') forgetItems(owner, [value]);
    else if (owner.kind === 'instance' && (!old || isUndefined(old))) owner.fields?.set(name, value);
    else if (owner.kind === 'instance' || !termsIn(value).includes(owner))
      owner.fields?.set(name, merged(old));
  }
}
