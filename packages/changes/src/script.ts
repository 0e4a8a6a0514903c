import {
  ancestorsOf,
  calleeName,
  isFunction,
  parentOf,
  parseModule,
  receiverOf,
  unwrap,
  type Node,
} from '@stably/syntax';
import { keyName, scriptOf, stringValue, type Script } from './expressions';
import { readLogic } from './logic';
import { declaredName, markupIn } from './markup';
import { readOther } from './other';
import type { Definition, Reading } from './reading';
import { readStrings, stateFinder } from './strings';

function valueOf(node: Node): Node | null | undefined {
  if (node.type === 'VariableDeclarator') return node.init;
  if (node.type === 'Property') return isFunction(node.value) ? node.value : undefined;
  if (node.type === 'MethodDefinition' || node.type === 'PropertyDefinition') return node.value;
  return node.type === 'FunctionDeclaration' ? node : undefined;
}

function definitionsOf(script: Script, node: Node): Definition[] {
  const name = declaredName(node);
  const value = name ? valueOf(node) : undefined;
  const body = value && isFunction(value) && 'body' in value ? (value.body as Node | null) : value;
  const own = body ? [{ name, code: script.codeOf(body) }] : [];
  if (!isFunction(node) || !('params' in node)) return own;
  const callee = calleeName(parentOf(node) ?? node) ?? '';
  const parameters = node.params.map((param, at) => ({ name: keyName(param), code: `${callee} #${at}` }));
  return [...own, ...parameters.filter((parameter) => parameter.name)];
}

/** The id, test id or class by which a call looks an element up. */
function targetOf(node: Node): string | undefined {
  const [selector] = node.type === 'CallExpression' ? node.arguments : [];
  if (!selector || !/^(getElementById|querySelector|\$)$/.test(calleeName(node) ?? '')) return undefined;
  return /([\w-]+)['"\]]*$/.exec(stringValue(selector) ?? '')?.[1];
}

function listenersOf(script: Script): Definition[] {
  const { nodes } = script.module;
  const variables = new Map(
    nodes.flatMap((node) => {
      const target = targetOf(node);
      const holder = target && ancestorsOf(node).find((ancestor) => unwrap(ancestor) !== node);
      return holder && declaredName(holder) ? [[declaredName(holder), target] as const] : [];
    }),
  );
  return nodes.flatMap((node) => {
    const receiver = calleeName(node) === 'addEventListener' ? receiverOf(node) : undefined;
    const name = receiver && (targetOf(receiver) ?? variables.get(keyName(receiver)));
    const handler = node.type === 'CallExpression' ? node.arguments[1] : undefined;
    return name && handler ? [{ name, code: script.codeOf(handler) }] : [];
  });
}

export function readScript(file: string, text: string, firstLine = 1): Partial<Reading> {
  const module = parseModule(file, text);
  if (module.error && module.program.body.length === 0) return readOther(text, firstLine);
  const script = scriptOf(module, firstLine, markupIn);
  const markup = script.markupIn(module.program).flatMap((found) => found.drafts);
  const isState = stateFinder(script);
  return {
    markup,
    strings: readStrings(script, isState),
    logic: readLogic(script, isState),
    definitions: module.nodes.flatMap((node) => definitionsOf(script, node)),
    listeners: listenersOf(script),
  };
}
