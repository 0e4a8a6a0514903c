import { isBuiltin } from 'node:module';
import { posix } from 'node:path';
import { collapse, HOLE } from '@stably/contracts';
import { ancestorsOf, calleeName, parentOf, parseModule, sourceOf, unwrap, type Node } from '@stably/syntax';
import { memberAccesses, requestAccesses } from './access-members';
import {
  BROWSER_LAUNCHERS,
  DOM_TYPE,
  GLOBAL_OBJECTS,
  HARMLESS_BUILTIN,
  HARMLESS_GLOBALS,
  POWERFUL_GLOBALS,
  POWERFUL_PACKAGE,
  ruleIn,
} from './access-names';
import { argumentsTo, isErased, memberOn, Names, outer, useOf } from './access-scope';
import { addressesIn } from './access-urls';
import { ENVIRONMENT, use, type Access } from './access-use';

/** What a script reaches for. In a `template`, an undeclared name is the component's own. */
export function scriptAccesses(file: string, text: string, template = false): Access[] {
  const module = parseModule(file, text);
  if (module.error)
    return [{ rule: 'syntax-error', key: text, code: module.error.message, offset: module.error.offset }];
  const names = new Names(module);
  return module.nodes
    .filter((node) => !isErased(node))
    .flatMap((node) => [
      ...importAccesses(names, node),
      ...(names.references.has(node) ? nameAccesses(names, node, template) : []),
      ...(node.type === 'MetaProperty' && node.meta.name === 'import' ? metaAccesses(names, node) : []),
      ...(node.type === 'ThisExpression' && !template && !hasOwner(node)
        ? [use(names, 'dynamic-code', useOf(node))]
        : []),
      ...memberAccesses(names, node),
      ...textAccesses(names, node),
    ]);
}

/** Outside a class or an object, `this` may be the global object. */
function hasOwner(node: Node): boolean {
  return ancestorsOf(node).some(({ type }) => type === 'ClassBody' || type === 'ObjectExpression');
}

function specifierOf(names: Names, node: Node): string | undefined {
  if (node.type === 'TSExternalModuleReference') return node.expression.value;
  if (
    node.type === 'ImportDeclaration' ||
    node.type === 'ExportAllDeclaration' ||
    node.type === 'ExportNamedDeclaration'
  )
    return node.source?.value;
  const [argument] = node.type === 'CallExpression' && calleeName(node) === 'require' ? node.arguments : [];
  return argument && names.textOf(argument);
}

function isPowerful(specifier: string): boolean {
  return (isBuiltin(specifier) && !HARMLESS_BUILTIN.test(specifier)) || POWERFUL_PACKAGE.test(specifier);
}

function importAccesses(names: Names, node: Node): Access[] {
  if (node.type === 'ImportExpression') return [use(names, 'new-import', node)];
  if (node.type === 'ExportSpecifier' && holdsPower(names, node.local))
    return [use(names, 'system-access', node)];
  const specifier = specifierOf(names, node);
  if (specifier === undefined || specifier === '@playwright/test') return [];
  const path = posix.join(posix.dirname(names.module.file), specifier);
  if (/^\.\.?(\/|$)/.test(specifier) && !/(^|\/)(\.[^/]|node_modules)|[?!%\\\uFFFC]/.test(path)) return [];
  // A declaration only binds names, whose uses are judged. Any other form hands the module over at once.
  if (specifier.includes(HOLE) || (isPowerful(specifier) && node.type !== 'ImportDeclaration'))
    return [use(names, 'new-import', useOf(node))];
  return [{ ...use(names, 'new-import', node), key: `import ${specifier}`, reusable: true }];
}

/** Whether an expression is a powerful module or global, a part of one, or another name for one. */
function holdsPower(names: Names, given: Node, depth = 0): boolean {
  const node = unwrap(given);
  const holds = (inner: Node | undefined): boolean =>
    !!inner && depth < 8 && holdsPower(names, inner, depth + 1);
  if (node.type === 'MemberExpression') return !isEnvironment(names, node.object) && holds(node.object);
  if (node.type === 'AwaitExpression') return holds(node.argument);
  if (node.type === 'ImportExpression') return isPowerful(names.textOf(node.source));
  if (node.type === 'NewExpression') return holds(node.callee);
  if (node.type === 'CallExpression' && /^(promisify|bind|create\w*)$/.test(calleeName(node) ?? ''))
    return holds(node.callee) || holds(node.arguments[0]);
  if (node.type !== 'Identifier') return isPowerful(specifierOf(names, node) ?? '');
  const binding = names.resolve(node);
  if (!binding) return !!ruleIn(POWERFUL_GLOBALS, node.name) && !/Socket|Source|Worker/.test(node.name);
  const { declaration, id } = binding;
  if (declaration.type === 'TSImportEqualsDeclaration') return holds(declaration.moduleReference);
  if (declaration.type === 'VariableDeclarator') {
    const oneVariable =
      parentOf(id)?.type === 'Property' && declaration.init && isEnvironment(names, declaration.init);
    return !oneVariable && holds(declaration.init ?? undefined);
  }
  if (!declaration.type.startsWith('Import')) return false;
  const launcher =
    declaration.type === 'ImportSpecifier' &&
    'name' in declaration.imported &&
    BROWSER_LAUNCHERS.has(declaration.imported.name);
  return launcher || isPowerful(specifierOf(names, parentOf(declaration) ?? declaration) ?? '');
}

function isEnvironment(names: Names, node: Node): boolean {
  return names.keyOf(unwrap(node)) === 'env';
}

function nameAccesses(names: Names, node: Node, template: boolean): Access[] {
  if (names.resolve(node)) return holdsPower(names, node) ? [use(names, 'system-access', useOf(node))] : [];
  return node.type === 'Identifier' ? globalAccesses(names, node, node.name, template) : [];
}

function globalAccesses(names: Names, node: Node, name: string, template: boolean): Access[] {
  const member = memberOn(node);
  const key = (member && names.keyOf(member)) ?? HOLE;
  const [first] = argumentsTo(node) ?? [];
  if (name === 'window' || (GLOBAL_OBJECTS.has(name) && !template)) {
    if (member && !key.includes(HOLE)) return globalAccesses(names, member, key, false);
    const parent = parentOf(outer(node));
    return parent?.type === 'UnaryExpression' ? [] : [use(names, 'dynamic-code', member ?? parent ?? node)];
  }
  if (name === 'process' && member && key === 'env') return [environmentAccess(names, member)];
  if ((name === 'require' && first) || (name === 'module' && key === 'exports')) return [];
  if (name === 'fetch' || (name === 'open' && !template)) return requestAccesses(names, node);
  if (/^set(Timeout|Interval)$/.test(name) && first && names.textOf(first) !== HOLE)
    return [use(names, 'dynamic-code', useOf(node))];
  const rule = ruleIn(POWERFUL_GLOBALS, name);
  if (rule) return [use(names, rule, useOf(node))];
  const isStore = name.startsWith('$') && names.module.file.endsWith('.svelte');
  if (template || isStore || HARMLESS_GLOBALS.has(name) || DOM_TYPE.test(name)) return [];
  return [{ ...use(names, 'unknown-global', node), key: `global ${name}`, reusable: true }];
}

function metaAccesses(names: Names, node: Node): Access[] {
  const member = memberOn(node);
  return [
    member && isEnvironment(names, member)
      ? environmentAccess(names, member)
      : use(names, 'system-access', useOf(node)),
  ];
}

function environmentAccess(names: Names, environment: Node): Access {
  const read = memberOn(environment);
  const variable = (read && names.keyOf(read)) ?? HOLE;
  const parent = parentOf(outer(read ?? environment)) ?? environment;
  const written = parent.type === 'AssignmentExpression' && unwrap(parent.left) === read;
  if (!read || written || variable.includes(HOLE)) return use(names, 'environment-access', parent);
  return { ...use(names, 'environment-access', read), key: `env ${variable}`, reusable: true };
}

function textAccesses(names: Names, node: Node): Access[] {
  const parent = parentOf(node);
  const isAddress =
    node.type === 'JSXAttribute' && /^(src|srcSet|href|action|to)$/i.test(sourceOf(names.module, node.name));
  const isText = /^(Literal|TemplateLiteral|BinaryExpression)$/.test(node.type);
  if (!isAddress && !isText) return [];
  const text = names.textOf(node);
  const found: Access[] = addressesIn(text.trim()).map((access) => ({
    ...access,
    offset: node.start,
    code: collapse(sourceOf(names.module, node)),
  }));
  if (/^(constructor|__proto__)$/.test(text)) found.push(use(names, 'dynamic-code', parent ?? node));
  if (isAddress || (text.includes(HOLE) && /^\S*[/?=]/.test(text))) {
    const sent = use(names, 'environment-access', node);
    if (ENVIRONMENT.test(sent.key)) found.push(sent);
  }
  return found;
}
