import { descendants, type Node } from '@stably/syntax';
import { invoke } from './calls';
import { define, nested, type Context } from './context';
import { evaluate, keyName } from './expressions';
import { isPlaywrightMethod } from './locators';
import { nameOf } from './suite';
import { isUndefined, literal, term, type Place, type Term } from './term';

type ClassNode = Extract<Node, { superClass: unknown }>;

type Member = Extract<Node, { static: boolean; value: unknown }>;

function membersOf(node: Node): Member[] {
  return (node as ClassNode).body.body.filter((member) => 'value' in member);
}

function addMembers(owner: Term, node: Node, statics: boolean, context: Context): void {
  define('this', owner, context.scope);
  for (const member of membersOf(node)) {
    if (member.static !== statics || !member.value) continue;
    const value = evaluate(member.value, context);
    const getter = 'kind' in member && member.kind === 'get';
    owner.fields?.set(
      keyName(member, context),
      getter ? term('operation', 'getter', value.at, [value]) : value,
    );
  }
}

export function defineClass(node: ClassNode, context: Context): Term {
  const value: Term = {
    ...term('class', node.id?.name ?? '', { module: context.module, node }),
    receiver: node.superClass ? evaluate(node.superClass, context) : undefined,
    closure: context.scope,
    fields: new Map(),
  };
  const inner = nested(context);
  if (node.id) define(node.id.name, value, inner.scope);
  addMembers(value, node, true, inner);
  return value;
}

export function instantiate(type: Term, args: Term[] | undefined, context: Context): Term {
  const instance = { ...term('instance', type.name, type.at), fields: new Map<string, Term>() };
  if (!context.stack.some(({ node }) => node === type.at.node)) construct(instance, type, args, context);
  return instance;
}

function construct(instance: Term, type: Term, args: Term[] | undefined, outer: Context): void {
  const { module, node } = type.at;
  const context = nested({
    ...outer,
    module,
    scope: type.closure ?? outer.scope,
    stack: [...outer.stack, type.at],
  });
  const base = type.receiver;
  const constructor = membersOf(node).find((member) => nameOf(member.key) === 'constructor')?.value;
  // The base class is set up first, with the arguments of `super(…)` still unknown. That call runs its constructor again.
  if (base?.kind === 'class') construct(instance, base, constructor ? undefined : args, outer);
  const inherited = new Map(instance.fields);
  define('super', { ...instance, fields: inherited }, context.scope);
  if (constructor && 'params' in constructor) {
    (constructor.params as Node[]).forEach((parameter, index) => {
      if (parameter.type !== 'TSParameterProperty') return;
      const name = nameOf(descendants(parameter).find(({ type }) => type === 'Identifier') ?? parameter);
      instance.fields?.set(name, args?.[index] ?? term('name', name, type.at));
    });
  }
  addMembers(instance, node, false, context);
  const own = instance.fields?.get('constructor');
  if (constructor && own) invoke(own, args, context);
}

export function propertyOf(owner: Term, name: string, at: Place, context: Context): Term {
  if (owner.kind === 'namespace') return context.suite.imported(name, owner.name, owner.at);
  const field = (owner.fields ?? guessOwner(owner, name, context)?.fields)?.get(name);
  if (field?.name === 'getter' && field.parts[0]) return invoke(field.parts[0], [], context);
  if (field) return field;
  if (owner.kind === 'array' && name === 'length') return literal(owner.parts.length, at);
  if (owner.kind === 'array' && /^\d+$/.test(name))
    return owner.parts[Number(name)] ?? literal(undefined, at);
  const closed = owner.kind === 'object' && owner.parts.length === 0;
  return isUndefined(owner) || closed
    ? literal(undefined, at)
    : { ...term('member', name, at), receiver: owner };
}

/** Where it is not known what an object is, a page object with such a member is taken: a namesake if there is one. */
function guessOwner(owner: Term, name: string, context: Context): Term | undefined {
  const builtIn = /^(page|context|browser|request|test|testInfo|expect|process|console|[A-Z]\w*)$/;
  if (owner.kind !== 'name' || builtIn.test(owner.name) || isPlaywrightMethod(name)) return undefined;
  const types = context.suite
    .valuesIn((text) => text.includes('class ') && text.includes(name))
    .filter(({ kind, at }) => kind === 'class' && membersOf(at.node).some(({ key }) => nameOf(key) === name));
  const type = types.find((each) => each.name.toLowerCase().includes(owner.name.toLowerCase())) ?? types[0];
  return type && instantiate(type, undefined, context);
}
