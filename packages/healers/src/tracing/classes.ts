import { ancestorsOf, descendants, parentOf, receiverOf, type Node, type NodeOf } from '@stably/syntax';
import { framesAbove, returnsOf } from './calls';
import type { Flow } from './flow';
import { callAt, nodesAt, type Frame } from './frames';
import { laidOut } from './lists';
import { keyOf, plainName } from './members';
import { at, bind, inRows, unknown, type Ref } from './ref';
import { functionAround, namesIn, paramsOf } from './scopes';
import { received } from './variables';

function isClass(node: Node): boolean {
  return node.type === 'ClassDeclaration' || node.type === 'ClassExpression';
}

function isSelf(node: Node): boolean {
  return node.type === 'ThisExpression' || node.type === 'Super';
}

function membersOf(node: Node): Node[] {
  return node.type === 'ClassDeclaration' || node.type === 'ClassExpression' ? node.body.body : [];
}

function isStatic(node: Node): boolean {
  return 'static' in node && node.static;
}

export function constructorOf(node: Node): Node | undefined {
  return membersOf(node)
    .flatMap((member) =>
      member.type === 'MethodDefinition' && member.kind === 'constructor' ? member.value : [],
    )
    .find(({ body }) => body !== null);
}

function ancestry(flow: Flow, named: Ref, self: Ref, args?: Ref[]): Ref[] {
  const found = flow.resolve(named).find((value) => !value.gap && isClass(value.node));
  if (!found) return [];
  const constructor = constructorOf(found.node);
  const withSelf = bind(found, found.node, [self]);
  const own = constructor && args ? bind(withSelf, constructor, args) : withSelf;
  const parent = 'superClass' in found.node && found.node.superClass;
  if (!parent) return [own];
  const superCall = (constructor ? descendants(constructor) : []).find(
    (node): node is NodeOf<'CallExpression'> =>
      node.type === 'CallExpression' && node.callee.type === 'Super',
  );
  const passed = superCall ? laidOut(flow, own, superCall.arguments) : args;
  const inherited = flow.guarded(found, () => ancestry(flow, at(own, parent), self, passed));
  return [own, ...inherited.filter((ancestor) => !ancestor.gap)];
}

/** The class of an instance and those that it extends, each with `this` and its constructor's arguments. */
export function lineageOf(flow: Flow, self: Ref): Ref[] {
  const { node } = self;
  if (self.gap) return [];
  if (node.type === 'NewExpression') {
    return ancestry(flow, at(self, node.callee), self, laidOut(flow, self, node.arguments));
  }
  const owner = isSelf(node) ? ancestorsOf(node).find(isClass) : node;
  return owner && isClass(owner) ? ancestry(flow, at(self, owner), self) : [];
}

/** The `new` expression or the receiver that a frame enters. */
function subjectAt(frame: Frame): Node | undefined {
  const [node, parent] = nodesAt(frame);
  if (node?.type === 'NewExpression') return node;
  if (parent?.type === 'MemberExpression' && parent.property === node) return parent.object;
  const call = callAt(frame);
  return call && receiverOf(call);
}

function instanceOnStack(flow: Flow, ref: Ref, owner: Node): Ref[] {
  for (const frame of framesAbove(flow, at(ref, owner))) {
    const subject = subjectAt(frame);
    if (!subject || isSelf(subject)) continue;
    const instances = flow
      .resolve({ ...at(ref, subject), module: frame.module })
      .filter((self) => !isClass(self.node) && lineageOf(flow, self).some(({ node }) => node === owner));
    if (instances.length > 0) return instances;
  }
  return [];
}

/** A `this` that stays as it is stands for any instance of its class. */
export function thisOf(flow: Flow, ref: Ref): Ref[] {
  const holder = ancestorsOf(ref.node).find((node) =>
    ['FunctionExpression', 'FunctionDeclaration', 'PropertyDefinition'].includes(node.type),
  );
  const member = holder?.type === 'FunctionExpression' ? parentOf(holder) : holder;
  const [body, owner] = member ? ancestorsOf(member) : [];
  if (body?.type === 'ObjectExpression') return [at(ref, body)];
  if (!member || !owner || !isClass(owner)) return [unknown(ref)];
  const known = ref.bound.get(owner)?.map((self) => inRows(self, ref));
  if (isStatic(member)) return known ?? [at(ref, owner)];
  const instances = known ?? instanceOnStack(flow, ref, owner);
  return instances.length > 0 ? instances : [ref];
}

function assigns(node: Node, key: string): boolean {
  const target = node.type === 'AssignmentExpression' && node.left;
  if (!target || target.type !== 'MemberExpression' || target.computed) return false;
  return target.object.type === 'ThisExpression' && plainName(target.property) === key;
}

function declared(flow: Flow, owner: Ref, members: Node[], key: string): Ref[] {
  return members.flatMap((node) => {
    if (node.type === 'MethodDefinition' && node.kind === 'constructor') {
      return paramsOf(node.value)
        .filter((param) => param.type === 'TSParameterProperty')
        .flatMap(namesIn)
        .flatMap((param) => (param.name === key ? received(flow, at(owner, param)) : []));
    }
    if (keyOf(flow, at(owner, node)) !== key) return [];
    if (node.type === 'PropertyDefinition') return node.value ? flow.resolve(at(owner, node.value)) : [];
    if (node.type !== 'MethodDefinition' || node.kind === 'set' || !node.value.body) return [];
    return node.kind === 'get' ? returnsOf(flow, at(owner, node.value)) : at(owner, node.value);
  });
}

function inherit(flow: Flow, lineage: Ref[], self: Ref, key: string): Ref[] {
  const [owner, ...ancestors] = lineage;
  if (!owner) return [];
  const members = membersOf(owner.node).filter((node) => isStatic(node) === isClass(self.node));
  const writes = members.flatMap(descendants).filter((node) => assigns(node, key));
  const values = declared(flow, owner, members, key);
  const isOwn =
    values.length > 0 || writes.some((write) => functionAround(write) === constructorOf(owner.node));
  return [
    ...(isOwn ? values : inherit(flow, ancestors, self, key)),
    ...writes.flatMap((write) => flow.resolve(at(owner, write))),
  ];
}

/** A member of an instance, or a static member of a class. */
export function classMember(flow: Flow, self: Ref, key: string, lineage = lineageOf(flow, self)): Ref[] {
  const values = inherit(flow, lineage, self, key);
  return values.length > 0 ? values : [unknown(self)];
}

export function superMember(flow: Flow, ref: Ref, key: string): Ref[] {
  const owner = ancestorsOf(ref.node).find(isClass);
  if (!owner) return [unknown(ref)];
  return thisOf(flow, ref).flatMap((self) =>
    classMember(flow, self, key, ancestry(flow, at(ref, owner), self).slice(1)),
  );
}
