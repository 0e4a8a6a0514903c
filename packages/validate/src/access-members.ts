import { HOLE } from '@stably/contracts';
import { calleeName, descendants, isFunction, parentOf, sourceOf, unwrap, type Node } from '@stably/syntax';
import {
  HTTP_VERBS,
  POWERFUL_MEMBERS,
  POWERFUL_OPTIONS,
  ruleIn,
  TAKES_ADDRESS,
  TAKES_FILE_NAME,
  TAKES_PATH,
} from './access-names';
import { argumentsTo, memberOn, outer, useOf, type Names } from './access-scope';
import { isLocal, isWholeAddress } from './access-urls';
import { ENVIRONMENT, use, type Access } from './access-use';
import { runsInPage } from './hazards';

const BUILDS_TEXT =
  /^(join|concat|reverse|replace(All)?|fromCharCode|fromCodePoint|atob|decodeURI(Component)?)$/;
const CLIENT = /request(context)?\b|\b(http(client)?|axios|ky)\b|\.newContext\(/i;

/** What a member, an option or an assignment reaches for, whatever it belongs to. */
export function memberAccesses(names: Names, node: Node): Access[] {
  if (node.type === 'AssignmentExpression') return assignmentAccesses(names, node.left, node.right);
  const name = names.keyOf(node);
  if (name === undefined) return [];
  if (parentOf(node)?.type === 'ObjectExpression')
    return POWERFUL_OPTIONS.has(name) ? [use(names, 'system-access', node)] : [];
  const rule = name.includes(HOLE)
    ? isTrick(names, node, name) && 'dynamic-code'
    : ruleIn(POWERFUL_MEMBERS, name);
  if (rule) return [use(names, rule, useOf(node))];

  const owner = node.type === 'MemberExpression' ? unwrap(node.object) : undefined;
  const ownerName = owner && (names.keyOf(owner) ?? sourceOf(names.module, owner));
  if (
    TAKES_ADDRESS.has(name) ||
    (owner && HTTP_VERBS.has(name) && isClient(names, owner)) ||
    (ownerName === 'location' && /^(assign|replace)$/.test(name))
  )
    return requestAccesses(names, node);

  const args = argumentsTo(node);
  const found = (kind: Access['rule'], refused: boolean): Access[] =>
    refused ? [use(names, kind, useOf(node))] : [];
  const given = (): Node[] => names.reach(args ?? []).flatMap(descendants);
  const hasOption = (option: string): boolean =>
    given().some((at) => at.type === 'Property' && [option, HOLE].includes(names.keyOf(at) ?? ''));
  if (runsInPage(name)) {
    const code = args?.[name.startsWith('$') ? 1 : 0];
    return found('dynamic-code', !code || !isFunction(names.definitionOf(code)));
  }
  if (TAKES_PATH.has(name)) return found('system-access', hasOption('path'));
  if (TAKES_FILE_NAME.has(name))
    return found(
      'system-access',
      given().some((at) => at.type === 'Literal' && /^[/\\.]|^\w:|\.\./.test(String(at.value))),
    );
  if (name === 'continue') return found('network-access', hasOption('url'));
  if (name === 'createElement')
    return found(
      'dynamic-code',
      !!args?.[0] && /^(script|iframe|object|embed)$/i.test(names.textOf(args[0])),
    );
  return found('dynamic-code', ownerName === 'document' && name.startsWith('write'));
}

/** A call that sends a request to its first argument. */
export function requestAccesses(names: Names, callee: Node): Access[] {
  const args = argumentsTo(callee);
  if (!args) return [use(names, 'network-access', parentOf(outer(callee)) ?? callee)];
  const call = parentOf(outer(callee)) ?? callee;
  const [address] = args;
  const sent = use(names, 'environment-access', call, args);
  const text = address ? names.textOf(address) : '';
  return [
    ...(isLocal(text) || isWholeAddress(text) ? [] : [use(names, 'network-access', call, args.slice(0, 1))]),
    ...(ENVIRONMENT.test(sent.key) ? [sent] : []),
  ];
}

function isClient(names: Names, owner: Node): boolean {
  const declared = names.resolve(owner)?.id;
  const pattern = declared && parentOf(declared);
  const spellings = [owner, names.definitionOf(owner), pattern?.type === 'Property' ? pattern : declared];
  return spellings.some(
    (at) =>
      at &&
      CLIENT.test(at.type === 'MemberExpression' ? (names.keyOf(at) ?? '') : sourceOf(names.module, at)),
  );
}

function assignmentAccesses(names: Names, target: Node, value: Node): Access[] {
  const text = names.textOf(value);
  const name = sourceOf(names.module, target);
  const navigates =
    /^((window|document)\.)?location(\.(href|host\w*|port|protocol))?$/.test(name) && !names.resolve(target);
  const loads =
    /\.(src|srcset|href|action)$/.test(name) &&
    (isBuilt(names, value) || ENVIRONMENT.test(use(names, 'network-access', value).key));
  const stays = (isLocal(text) && !/\.(host\w*|port|protocol)$/.test(name)) || isWholeAddress(text);
  return (navigates || loads) && !stays ? [use(names, 'network-access', parentOf(target) ?? target)] : [];
}

function isBuilt(names: Names, node: Node): boolean {
  return names
    .reach([node])
    .some((value) => descendants(value).some((at) => BUILDS_TEXT.test(calleeName(at) ?? '')));
}

/** `prices[id]` is ordinary. A key that is pieced together, or a member that is then called, could be `constructor`. */
function isTrick(names: Names, node: Node, name: string): boolean {
  if (/[^a-zA-Z_\uFFFC]/.test(name)) return false;
  if (node.type === 'Property') return true;
  if (node.type !== 'MemberExpression') return false;
  const pieced = name.split(HOLE).some((piece) => piece && 'constructor'.includes(piece));
  return (
    pieced ||
    isBuilt(names, node.property) ||
    isFunction(names.definitionOf(node.object)) ||
    isCalled(names, node) ||
    [...names.references].some(
      (reference) => isCalled(names, reference) && names.definitionOf(reference) === node,
    )
  );
}

function isCalled(names: Names, node: Node): boolean {
  const member = memberOn(node);
  return !!argumentsTo(node) || (!!member && /^(call|apply|bind)$/.test(names.keyOf(member) ?? ''));
}
