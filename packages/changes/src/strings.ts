import { ancestorsOf, calleeName, childrenOf, isFunction, parentOf, unwrap, type Node } from '@stably/syntax';
import { domName } from './attributes';
import { withoutStrings } from './code';
import { expressionOf, guardOf, keyName, piecesOf, stringValue, type Script } from './expressions';
import { declaredName } from './markup';
import { emptyDraft, stringAt, type Attribute, type Draft, type Expression } from './reading';

const TRANSLATORS = /^(\$?t|\$?_|tr|translate|instant|gettext|formatMessage)$/;
const NOT_SHOWN = /^(require|log|debug|warn|info|trace)$/;
const COMPARERS =
  /^(includes|has|startsWith|endsWith|indexOf|(get|set|remove)Item|addEventListener|\$?emit)$/;
const STATE_NAME =
  /(status|state|kind|mode|type|role|method|currency|phase|sortBy|sortOrder|direction)(es|s)?$/i;

function isNamingCode(node: Node, parent: Node): boolean {
  if (
    /^(Import|ExportAll|ExportNamed|TSLiteralType|TSImport|TSExternal|ExpressionStatement)/.test(parent.type)
  ) {
    return true;
  }
  if (parent.type === 'Property') {
    return node === parent.key || /^(styles?|styleUrls?|templateUrl)$/.test(keyName(parent.key));
  }
  if (node.type === 'TaggedTemplateExpression') return keyName(node.tag) !== '$localize';
  const callee = calleeName(parent) ?? '';
  return parent.type === 'TaggedTemplateExpression' || TRANSLATORS.test(callee) || NOT_SHOWN.test(callee);
}

function isCompared(node: Node): boolean {
  const parent = parentOf(node);
  if (parent?.type === 'BinaryExpression') return parent.operator !== '+';
  if (parent?.type === 'CallExpression') {
    return node === parent.arguments[0] && COMPARERS.test(calleeName(parent) ?? '');
  }
  return ['SwitchCase', 'TSLiteralType', 'MemberExpression'].includes(parent?.type ?? '');
}

function holderOf(script: Script, node: Node): string {
  for (const ancestor of ancestorsOf(node)) {
    if (ancestor.type === 'TSEnumMember') continue;
    if (ancestor.type === 'AssignmentExpression') return script.codeOf(ancestor.left);
    const name = calleeName(ancestor) ?? declaredName(ancestor);
    if (name) return name;
  }
  return '';
}

/** Tells the strings that code acts on from those that it shows. */
export function stateFinder(script: Script): (node: Node) => boolean {
  const compared = new Set(script.module.nodes.filter(isCompared).map(stringValue));
  return (node) => {
    const value = stringValue(node);
    if (value === undefined) return false;
    if (isCompared(node) || (compared.has(value) && !value.startsWith('/'))) return true;
    if (!/^([a-z][\w-]*|[A-Z_]+)$/.test(value)) return false;
    // A hyphen marks a test id or a class, as in `emptyState: 'empty-state'`.
    const holder = holderOf(script, node);
    return STATE_NAME.test(holder) && (!value.includes('-') || /^(set|use)[A-Z]/.test(holder));
  };
}

function isRecord(node: Node): boolean {
  return node.type === 'ObjectExpression' && parentOf(node)?.type === 'ArrayExpression';
}

function callStep(script: Script, call: Node & { callee: Node; arguments: Node[] }, child: Node): string {
  const others = call.arguments.map((argument, at) => {
    if (argument === child) return '_';
    const isAttributeName = at === 0 && calleeName(call) === 'setAttribute';
    return isAttributeName ? script.codeOf(argument) : withoutStrings(script.codeOf(argument));
  });
  return `${child === call.callee ? '' : withoutStrings(script.codeOf(call.callee))} ( ${others.join(' , ')} )`;
}

/** Beyond the nearest function only names count, so that an edit nearby does not move the string. */
function placeOf(script: Script, node: Node): string {
  const steps: string[] = [];
  let child = node;
  let isNear = true;
  for (const parent of ancestorsOf(node)) {
    isNear &&= !isFunction(parent);
    if (isNear && (parent.type === 'CallExpression' || parent.type === 'NewExpression')) {
      steps.push(callStep(script, parent, child));
    } else if (parent.type === 'AssignmentExpression' || parent.type === 'AssignmentPattern') {
      steps.push(withoutStrings(script.codeOf(parent.left)));
    } else if (parent.type === 'JSXAttribute') {
      steps.push(script.codeOf(parent.name));
    } else if (isRecord(parent)) {
      const [first] = childrenOf(parent);
      steps.push(first && first !== child ? script.codeOf(first) : '');
    } else {
      steps.push(guardOf(script, parent, child), calleeName(parent) ?? declaredName(parent));
    }
    child = parent;
  }
  return steps.filter(Boolean).reverse().join(' / ');
}

/** The strings that markup has not taken. An object in a list, such as a route or a menu entry, is read as one. */
export function readStrings(script: Script, isState: (node: Node) => boolean): Draft[] {
  const plain: Script = { ...script, markupIn: () => [] };
  const read = (node: Node): Expression => {
    const expression = expressionOf(plain, node);
    const state = isState(unwrap(node));
    return { ...expression, literals: expression.literals.map((literal) => ({ ...literal, state })) };
  };
  const fieldsOf = (node: Node): Attribute[] =>
    childrenOf(node).flatMap((field) =>
      field.type === 'Property' && !/^(Array|Object)Expression$/.test(field.value.type)
        ? [
            {
              name: domName(keyName(field.key)),
              parts: [read(field.value)],
              line: script.lineAt(field.start),
            },
          ]
        : [],
    );
  return script.module.nodes.flatMap((node) => {
    const parent = parentOf(node);
    if (isRecord(node)) {
      return [
        { ...emptyDraft(placeOf(script, node), script.lineAt(node.start)), attributes: fieldsOf(node) },
      ];
    }
    if (!parent || script.taken.has(node) || node !== unwrap(node) || !piecesOf(node)) return [];
    if (isNamingCode(node, parent)) return [];
    return [stringAt(placeOf(script, node), script.lineAt(node.start), [read(node)])];
  });
}
