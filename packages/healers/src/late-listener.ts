import { isPattern, type Consequence, type Failure, type Finding, type Text } from '@stably/contracts';
import { calleeName, descendants, parentOf, type Node } from '@stably/syntax';
import type { HealingContext } from './healer';
import { effectsOf } from './races/effects';
import { quoted, raceHealer, type Race } from './races/race';
import { namer } from './races/responses';
import { copyOf, splice } from './races/splice';
import { spotsAlong, type Spot } from './spots';
import { beside, statementsBefore } from './statements';
import type { Tracer } from './tracing';
import { declarationOf } from './tracing/scopes';

const EVENTS: Record<string, Consequence['event']> = {
  ...{ request: 'request', response: 'request', requestfinished: 'request' },
  ...{ popup: 'popup', page: 'popup', download: 'download' },
};

/** A wait for something that the action before it had already brought about. */
export const lateListener = raceHealer('late-listener', ({ errors, findings }, context) =>
  errors.flatMap((error) => hoisted(error, findings, context) ?? []),
);

function hoisted(
  { stack }: Failure,
  findings: Finding[],
  { tracer, edits }: HealingContext,
): Race | undefined {
  const [spot] = spotsAlong(tracer, stack);
  const subject = spot && /^waitFor(Response|Request|Event)$/.exec(calleeName(spot.call) ?? '')?.[1];
  if (!spot || !subject || parentOf(spot.call)?.type !== 'AwaitExpression') return undefined;
  const { module, call, statement, owner } = spot;
  if (!/^(ExpressionStatement|VariableDeclaration|ReturnStatement)$/.test(statement.type)) return undefined;
  const actsOf = (node: Node): Node[] =>
    effectsOf(tracer, { module, node }).flatMap((effect) => (effect.kind === 'act' ? effect.node : []));
  const action = statementsBefore(statement).findLast((node) => actsOf(node).length > 0);
  if (!action || actsOf(statement).length > 0 || needsLaterValues(call, action)) return undefined;

  // Listening during any other step could take its request for the one that this action no longer sends.
  const [cause, ...earlier] = actsOf(action).reverse();
  if (earlier.some((node) => calleeName(node) !== 'fill')) return undefined;
  const texts = textsIn(spot, tracer);
  const event = subject === 'Event' ? String(texts[0]) : subject.toLowerCase();
  const came = findings
    .filter(({ stack: [site], caused }) => caused && site && tracer.callAt(site)?.call === cause)
    .flatMap(({ caused = [] }) => caused)
    .filter((seen) => seen.event === EVENTS[event])
    .some(({ url = '' }) => subject === 'Event' || texts.some((text) => describes(text, url)));
  if (!came) return undefined;

  const name = namer(owner)(`${event}Promise`);
  return {
    stack,
    rootCause: `${quoted(module, call)} starts to listen after the ${event} has come`,
    edits: [
      beside(module, action, 'before', `const ${name} = ${copyOf(module, call, edits)};`),
      ...splice(module, call, [name]),
    ],
  };
}

function needsLaterValues(call: Node, action: Node): boolean {
  return descendants(call).some((node) => {
    const declaration = node.type === 'Identifier' && declarationOf(node);
    return declaration && declaration.start >= action.start && declaration.start < call.start;
  });
}

/** The strings and patterns of a glob, or of the predicate that stands in its place. */
function textsIn({ module, call }: Spot, tracer: Tracer): Text[] {
  return call.arguments
    .slice(0, 1)
    .flatMap(descendants)
    .flatMap((node) =>
      /^(Identifier|MemberExpression)$/.test(node.type) ? tracer.valueOf(module, node) : { node },
    )
    .flatMap(({ node }) => descendants(node))
    .flatMap((node): Text[] => {
      if (node.type === 'TemplateElement') return [node.value.raw];
      const value = node.type === 'Literal' ? node.value : undefined;
      if (value instanceof RegExp) return [{ regex: value.source, flags: value.flags }];
      return typeof value === 'string' ? [value] : [];
    });
}

/** Loosely: it only decides whether the guess is worth a run. */
function describes(text: Text, url: string): boolean {
  if (isPattern(text)) return new RegExp(text.regex, text.flags).test(url);
  const runs = text.replace(/\?.*/, '').split(/\*+|\{.*?\}/);
  return /\w/.test(runs.join('')) && runs.every((run) => url.includes(run));
}
