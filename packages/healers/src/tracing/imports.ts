import { parentOf, sourceOf, type Node } from '@stably/syntax';
import type { Flow } from './flow';
import { member } from './members';
import { absent, at, orElse, unknown, type Ref } from './ref';
import { namesIn } from './scopes';
import { isJson } from './suite';
import { received } from './variables';

function nameOf(node: Node): string {
  return node.type === 'Identifier' ? node.name : String(node.type === 'Literal' && node.value);
}

/** The module that a specifier names, as its `Program`. */
export function namespaceOf(flow: Flow, ref: Ref, specifier: Node): Ref {
  const module = specifier.type === 'Literal' && flow.suite.imported(ref.module, nameOf(specifier));
  return module ? { ...at(ref, module.program), module } : unknown(ref);
}

function assignedTo(namespace: Ref, targets: string[]): Ref | undefined {
  const { module } = namespace;
  const found = module.nodes.findLast(
    (node) => node.type === 'AssignmentExpression' && targets.includes(sourceOf(module, node.left)),
  );
  return found && at(namespace, found);
}

/** The one value that a JSON or CommonJS module is, if it is one. */
function wholeOf(namespace: Ref): Ref | undefined {
  const { file, program } = namespace.module;
  for (const node of program.body) {
    if (node.type === 'TSExportAssignment' || (node.type === 'ExpressionStatement' && isJson(file))) {
      return at(namespace, node.expression);
    }
  }
  return assignedTo(namespace, ['module.exports']);
}

export function required(flow: Flow, ref: Ref, specifier: Node): Ref[] {
  const namespace = namespaceOf(flow, ref, specifier);
  return flow.resolve((!namespace.gap && wholeOf(namespace)) || namespace);
}

/** What an import specifier brings in. */
export function importedBy(flow: Flow, ref: Ref): Ref[] {
  const { node } = ref;
  if (
    node.type === 'TSImportEqualsDeclaration' &&
    node.moduleReference.type === 'TSExternalModuleReference'
  ) {
    return required(flow, ref, node.moduleReference.expression);
  }
  const declaration = parentOf(node);
  if (declaration?.type !== 'ImportDeclaration') return [unknown(ref)];
  const namespace = namespaceOf(flow, ref, declaration.source);
  if (node.type === 'ImportNamespaceSpecifier') return [namespace];
  return member(flow, namespace, node.type === 'ImportSpecifier' ? nameOf(node.imported) : 'default');
}

function exportedBy(flow: Flow, ref: Ref, name: string): Ref[] {
  const { node } = ref;
  if (node.type === 'ExportDefaultDeclaration' && name === 'default')
    return flow.resolve(at(ref, node.declaration));
  if (node.type === 'ExportAllDeclaration' && node.exported && nameOf(node.exported) === name) {
    return [namespaceOf(flow, ref, node.source)];
  }
  if (node.type !== 'ExportNamedDeclaration') return [];
  const declared = namesIn(node).find((candidate) => candidate.name === name);
  if (declared) return received(flow, at(ref, declared));
  const local = node.specifiers.find(({ exported }) => nameOf(exported) === name)?.local;
  if (!local) return [];
  if (!node.source) return flow.resolve(at(ref, local));
  return member(flow, namespaceOf(flow, ref, node.source), nameOf(local));
}

function commonJsExport(flow: Flow, namespace: Ref, name: string): Ref[] {
  const named = assignedTo(namespace, [`exports.${name}`, `module.exports.${name}`]);
  if (named) return flow.resolve(named);
  const whole = wholeOf(namespace);
  if (name === 'default') return flow.resolve(whole ?? namespace);
  return whole ? flow.resolve(whole).flatMap((owner) => member(flow, owner, name)) : [absent(namespace)];
}

/** An export of a module or of a TypeScript namespace, whose statements are `body`. */
export function exportOf(flow: Flow, namespace: Ref, body: readonly Node[], name: string): Ref[] {
  return flow.guarded(namespace, () => {
    const own = body.flatMap((statement) => exportedBy(flow, at(namespace, statement), name));
    if (own.length > 0) return own;
    const passedOn = body
      .flatMap((node) => (node.type === 'ExportAllDeclaration' && !node.exported ? node.source : []))
      .flatMap((source) => member(flow, namespaceOf(flow, namespace, source), name))
      .filter((value) => !value.gap);
    return passedOn.length > 0
      ? passedOn
      : orElse(commonJsExport(flow, namespace, name), () => [unknown(namespace)]);
  });
}
