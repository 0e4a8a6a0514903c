import type { Finding } from '@stably/contracts';
import { calleeName, receiverOf, unwrap, type Node } from '@stably/syntax';
import type { HealingContext } from './healer';
import { quoted, raceHealer, type Race } from './races/race';
import { copyOf } from './races/splice';
import { isOnPage, pageAt, spotsAlong } from './spots';
import { beside } from './statements';

/** `if (await x.isVisible()) await x.click()`, where x showed a moment later and covered the page. */
export const lateOverlay = raceHealer('late-overlay', ({ findings }, context) => {
  const last = findings.findLast(({ kind, followed }) => kind !== 'absent' && !followed);
  if (last?.kind !== 'blocked' || last.received !== 'covered') return [];
  return findings.flatMap((finding) => handlerFor(finding, context) ?? []).reverse();
});

function handlerFor({ kind, action, stack }: Finding, { tracer, edits }: HealingContext): Race | undefined {
  const [spot] = kind === 'absent' && action === 'isVisible' ? spotsAlong(tracer, stack) : [];
  if (!spot || isOnPage(spot)) return undefined;
  const { module, call, statement } = spot;
  if (statement.type !== 'IfStatement' || statement.alternate || awaited(statement.test) !== call)
    return undefined;
  const { consequent } = statement;
  const [first, ...more] = consequent.type === 'BlockStatement' ? consequent.body : [consequent];
  const click = first?.type === 'ExpressionStatement' ? awaited(first.expression) : undefined;
  const [overlay, page] = [receiverOf(call), pageAt(spot, true)];
  if (!click || more.length > 0 || calleeName(click) !== 'click' || !overlay || !page) return undefined;

  const [target, dismissal] = [overlay, click].map((node) => copyOf(module, node, edits));
  // Once only, and only if it has not shown yet: an overlay that keeps coming back is the app's fault.
  const handler = `else await ${page}.addLocatorHandler(${target}, () => ${dismissal}, { times: 1 });`;
  return {
    stack,
    rootCause: `${quoted(module, call)} is asked before the element shows, and it then covers the page`,
    edits: [beside(module, statement, 'after', handler)],
  };
}

function awaited(node: Node): Node | undefined {
  return node.type === 'AwaitExpression' ? unwrap(node.argument) : undefined;
}
