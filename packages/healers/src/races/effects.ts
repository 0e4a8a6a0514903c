import {
  calleeName,
  childrenOf,
  descendants,
  isFunction,
  parentOf,
  receiverOf,
  sourceOf,
  unwrap,
  type Module,
  type Node,
} from '@stably/syntax';
import type { Tracer } from '../tracing';
import { assertionOf } from './assertion';

const READS =
  /^(count|all|allTextContents|allInnerTexts|textContent|innerText|innerHTML|inputValue|getAttribute|boundingBox|url|title|\$\$?|is(Visible|Hidden|Checked|Enabled|Disabled|Editable))$/;
const ACTIONS =
  /^(click|dblclick|tap|hover|fill|clear|type|press|pressSequentially|insertText|check|uncheck|setChecked|selectOption|selectText|setInputFiles|dragTo|dragAndDrop|dispatchEvent|focus|blur|goto|reload|goBack|goForward)$/;
const SCRIPTS = /^(evaluate|evaluateAll|\$\$?eval)$/;
const HARMLESS_IN_PAGE = /^(get|query|has|parse)|^(map|filter|from|trim|includes|Number|String)$/;

export interface Place {
  module: Module;
  node: Node;
}

/** A call into Playwright. Whatever is awaited and unknown counts as an `act`. */
export interface Effect extends Place {
  kind: 'read' | 'act' | 'sleep' | 'wait';
}

/** The user's own functions that a call may run. */
export function helpersOf(tracer: Tracer, { module, node }: Place): Place[] {
  if (node.type !== 'CallExpression') return [];
  return tracer.valueOf(module, node.callee).filter((value) => isFunction(value.node));
}

export function isAsync(node: Node | undefined): boolean {
  return !!node && 'async' in node && node.async;
}

export function isAction(node: Node): boolean {
  return !!receiverOf(node) && ACTIONS.test(calleeName(node) ?? '');
}

/** What a piece of code does to the page, itself or through its helpers. */
export function effectsOf(tracer: Tracer, { module, node }: Place, entered = new Set<Node>()): Effect[] {
  const helpers = helpersOf(tracer, { module, node });
  const kind = helpers.length === 0 ? kindOf(module, node) : undefined;
  const inHelpers = helpers
    .filter((helper) => !entered.has(helper.node) && entered.add(helper.node))
    .flatMap((helper) => effectsOf(tracer, helper, entered));
  const below = childrenOf(node).flatMap((child) => effectsOf(tracer, { module, node: child }, entered));
  return [...below, ...inHelpers, ...(kind ? [{ module, node, kind }] : [])];
}

function kindOf(module: Module, node: Node): Effect['kind'] | undefined {
  if (node.type !== 'CallExpression') return undefined;
  const name = calleeName(node) ?? '';
  const receiver = receiverOf(node);
  if (receiver && sourceOf(module, receiver) === 'Promise') return undefined;
  if (name === 'waitForTimeout' || (name === 'setTimeout' && !receiver)) return 'sleep';
  if (receiver && READS.test(name)) return 'read';
  if (SCRIPTS.test(name)) return onlyLooks(node.arguments) ? 'read' : 'act';
  if (name.startsWith('waitFor') || assertionOf(node)?.retries) return 'wait';
  return isAction(node) || parentOf(node)?.type === 'AwaitExpression' ? 'act' : undefined;
}

function onlyLooks(args: Node[]): boolean {
  const script = args.map(unwrap).find(isFunction);
  return (
    !!script &&
    descendants(script).every((node) =>
      node.type === 'CallExpression'
        ? HARMLESS_IN_PAGE.test(calleeName(node) ?? '')
        : !/^(Assignment|Update|New)Expression$/.test(node.type),
    )
  );
}
