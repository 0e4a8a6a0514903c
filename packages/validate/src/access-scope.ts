import { groupBy, HOLE, memoize } from '@stably/contracts';
import {
  ancestorsOf,
  descendants,
  isFunction,
  parentOf,
  unwrap,
  type Module,
  type Node,
} from '@stably/syntax';

const BLOCK = /^(Program|BlockStatement|StaticBlock|For(In|Of)?Statement|SwitchStatement|TSModuleBlock)$/;
/** The TypeScript nodes that hold code. All others hold only types. */
const RUNS =
  /^TS(As|Satisfies|NonNull|Instantiation)Expression$|^TS(TypeAssertion|Enum|Module|ParameterProperty|ExportAssignment|ImportEquals|ExternalModule)/;

export interface Binding {
  id: Node;
  /** The declarator, import, function, class or catch clause. */
  declaration: Node;
  scope: Node | undefined;
}

export function isErased(node: Node): boolean {
  return [node, ...ancestorsOf(node)].some(
    (at) =>
      (at.type.startsWith('TS') && !RUNS.test(at.type)) ||
      ('declare' in at && at.declare) ||
      ('importKind' in at && at.importKind === 'type') ||
      ('exportKind' in at && at.exportKind === 'type'),
  );
}

function roleOf(node: Node): string | undefined {
  const fields = Object.entries(parentOf(node) ?? {});
  return fields.find(([, value]) => value === node || (Array.isArray(value) && value.includes(node)))?.[0];
}

function bindingOf(id: Node, node = id): Binding | undefined {
  const [parent, role] = [parentOf(node), roleOf(node)];
  if (!parent) return undefined;
  if (role === 'params' || role === 'param') return { id, declaration: parent, scope: parent };
  if (role === 'id' || (role === 'local' && parent.type.startsWith('Import'))) {
    const scope = /Expression$|EnumMember/.test(parent.type)
      ? parent
      : ancestorsOf(parent).find(({ type }) => BLOCK.test(type));
    return { id, declaration: parent, scope };
  }
  const inPattern =
    /^(Property value|ObjectPattern properties|ArrayPattern elements|AssignmentPattern left|RestElement argument|TSParameterProperty parameter)$/;
  return inPattern.test(`${parent.type} ${role}`) ? bindingOf(id, parent) : undefined;
}

function isLabel(node: Node): boolean {
  const parent = parentOf(node) as Node & { computed?: boolean };
  const role = roleOf(node) ?? '';
  if (parent.type === 'ExportSpecifier') return true;
  return /^(label|imported|exported|meta)$/.test(role) || (/^(key|property)$/.test(role) && !parent.computed);
}

/** What the names in a module stand for. */
export class Names {
  /** The identifiers that read or write a variable. */
  readonly references = new Set<Node>();
  private readonly bindings: Map<string, Binding[]>;
  private readonly assignments: Node[];

  constructor(readonly module: Module) {
    const bindings: [string, Binding][] = [];
    for (const node of module.nodes) {
      if (node.type !== 'Identifier' || isErased(node) || isLabel(node)) continue;
      const binding = bindingOf(node);
      if (binding) bindings.push([node.name, binding]);
      else this.references.add(node);
    }
    const byName = groupBy(bindings, ([name]) => name);
    this.bindings = new Map([...byName].map(([name, all]) => [name, all.map(([, binding]) => binding)]));
    this.assignments = module.nodes.filter(({ type }) => type === 'AssignmentExpression');
  }

  readonly resolve = memoize((node: Node): Binding | undefined => {
    const named = (node.type === 'Identifier' && this.bindings.get(node.name)) || [];
    return ancestorsOf(node).flatMap((scope) => named.filter((binding) => binding.scope === scope))[0];
  });

  /** The expressions that a variable, or a field of `this`, is given. */
  readonly valuesOf = memoize((node: Node): Node[] => {
    const field = fieldOf(node);
    const binding = this.references.has(node) ? this.resolve(node) : undefined;
    if (!field && !binding) return [];
    const first = this.module.nodes.flatMap((at) => {
      if (at === binding?.declaration && at.type === 'VariableDeclarator') return at.init ?? [];
      if (at === binding?.declaration && at.type === 'FunctionDeclaration' && at.id === binding.id) return at;
      return at.type === 'PropertyDefinition' && 'name' in at.key && at.key.name === field
        ? (at.value ?? [])
        : [];
    });
    const later = this.assignments.filter(
      (at) => 'left' in at && (field ? fieldOf(at.left) === field : this.resolve(at.left) === binding),
    );
    return [...first, ...later];
  });

  /** The expressions, and all in this module that their values are made from. */
  reach(nodes: Node[]): Node[] {
    const found = new Set(nodes);
    for (const node of found) for (const value of descendants(node).flatMap(this.valuesOf)) found.add(value);
    return [...found];
  }

  /** The one expression that a name stands for, or else the node itself. */
  definitionOf(node: Node, depth = 0): Node {
    const bare = unwrap(node);
    const [value, another] = this.valuesOf(bare);
    const parent = value && parentOf(value);
    const whole =
      parent?.type === 'VariableDeclarator'
        ? parent.id.type === 'Identifier'
        : value?.type !== 'AssignmentExpression';
    return value && !another && whole && depth < 8 ? this.definitionOf(value, depth + 1) : bare;
  }

  /** A string as far as it is known, with a HOLE for each part that is not. */
  textOf(given: Node, depth = 0): string {
    const node = this.definitionOf(given);
    const part = (inner: Node | undefined): string => (inner ? this.textOf(inner, depth + 1) : '');
    if (depth > 12 || isFunction(node)) return HOLE;
    if (node.type === 'Literal' && !('regex' in node)) return String(node.value);
    if (node.type === 'BinaryExpression' && node.operator === '+') return part(node.left) + part(node.right);
    if (node.type !== 'TemplateLiteral') return HOLE;
    return node.quasis
      .map(({ value }, index) => (value.cooked ?? value.raw) + part(node.expressions[index]))
      .join('');
  }

  /** The name of a member or a property, as far as it is known. */
  keyOf(node: Node): string | undefined {
    if (node.type !== 'MemberExpression' && node.type !== 'Property') return undefined;
    const key = node.type === 'Property' ? node.key : node.property;
    const named = !node.computed && (key.type === 'Identifier' || key.type === 'PrivateIdentifier');
    return named ? key.name : this.textOf(key);
  }
}

function fieldOf(node: Node): string | undefined {
  const own = node.type === 'MemberExpression' && node.object.type === 'ThisExpression' && !node.computed;
  return own ? node.property.name : undefined;
}

/** The node with any type assertions around it. */
export function outer(node: Node): Node {
  const parent = parentOf(node);
  return parent && unwrap(parent) === unwrap(node) ? outer(parent) : node;
}

/** The member that is read from a node. */
export function memberOn(node: Node): Node | undefined {
  const parent = parentOf(outer(node));
  return parent?.type === 'MemberExpression' && parent.object === outer(node) ? parent : undefined;
}

/** The arguments, if the node is called. */
export function argumentsTo(node: Node): Node[] | undefined {
  const parent = parentOf(outer(node));
  if (parent?.type === 'TaggedTemplateExpression' && parent.tag === outer(node)) return [parent.quasi];
  return parent && 'callee' in parent && parent.callee === outer(node) ? parent.arguments : undefined;
}

/** The whole chain of members and calls that begins with a node. */
export function useOf(node: Node): Node {
  const next = memberOn(node) ?? (argumentsTo(node) && parentOf(outer(node)));
  return next ? useOf(next) : node;
}
