import type { Failure, Finding } from '@stably/contracts';
import { ancestorsOf, receiverOf, type Module, type Node } from '@stably/syntax';
import type { HealingContext } from './healer';
import { effectsOf } from './races/effects';
import { quoted, raceHealer, type Race } from './races/race';
import { readingAt } from './races/reading';
import { retrying } from './races/retrying';
import { splice } from './races/splice';
import { mannerOf, removal, statementOf, statementsBefore } from './statements';
import type { Tracer } from './tracing';

/** A sleep that ended before the page had what the next step needs. */
export const sleep = raceHealer('sleep', ({ errors, findings }, context) => [
  ...errors.flatMap((error) => beforeAssertion(error, context) ?? []),
  ...findings.flatMap((finding) => beforeEmptyList(finding, context) ?? []),
]);

function beforeAssertion(error: Failure, context: HealingContext): Race | undefined {
  const reading = readingAt(context.tracer, error);
  if (!reading) return undefined;
  const { module, holders, statement } = reading;
  const pause = sleepBefore(context.tracer, module, holders[0]?.statement ?? statement);
  const edits = pause && retrying(reading, context);
  return (
    edits && {
      stack: error.stack,
      rootCause: tooShort(module, pause),
      edits: [removal(module, pause), ...edits],
    }
  );
}

/** `await rows.all()` finds nothing and does not mind, and a later step fails for it. */
function beforeEmptyList({ kind, action, stack }: Finding, context: HealingContext): Race | undefined {
  const isList = kind === 'absent' && /^(all|count$)/.test(action);
  const found = isList && stack[0] ? context.tracer.callAt(stack[0]) : undefined;
  const statement = found && statementOf(found.call);
  const list = found && receiverOf(found.call);
  if (!found || !statement || !list) return undefined;
  const { module, call } = found;
  const pause = sleepBefore(context.tracer, module, statement);
  // Under a condition or an assertion, an empty list may be just what the test wants.
  const mayBeEmpty = ancestorsOf(call).some(
    ({ type, start }) => start >= statement.start && /^(If|While|Conditional|Logical|Expression)/.test(type),
  );
  if (!pause || mayBeEmpty) return undefined;
  const wait = ['await ', list, '.first().waitFor()', mannerOf(module, pause).stop];
  return { stack, rootCause: tooShort(module, pause), edits: splice(module, pause, wait, context.edits) };
}

function sleepBefore(tracer: Tracer, module: Module, statement: Node): Node | undefined {
  const node = statementsBefore(statement).at(-1);
  if (node?.type !== 'ExpressionStatement' || node.expression.type !== 'AwaitExpression') return undefined;
  const effects = effectsOf(tracer, { module, node });
  return effects.length > 0 && effects.every(({ kind }) => kind === 'sleep') ? node : undefined;
}

function tooShort(module: Module, pause: Node): string {
  return `${quoted(module, pause)} ends before the page is ready for the next step`;
}
