import { unique, type Edit, type Failure, type Result, type Site } from '@stably/contracts';
import {
  ancestorsOf,
  calleeName,
  childrenOf,
  descendants,
  isFunction,
  offsetAt,
  parentOf,
  positionAt,
  receiverOf,
  sourceOf,
  unwrap,
  type Node,
} from '@stably/syntax';
import type { HealingContext } from './healer';
import { assertionOf } from './races/assertion';
import { effectsOf, helpersOf, isAction, isAsync, type Place } from './races/effects';
import { quoted, raceHealer, type Race } from './races/race';
import { behind, readingAt } from './races/reading';
import { retrying } from './races/retrying';
import { pointAt, splice } from './races/splice';
import type { Tracer } from './tracing';
import { functionAround } from './tracing/scopes';

const WAITS = /^waitFor(URL|Selector|LoadState|Function)?$/;
const CUT_OFF = /Test ended|has been closed/;
/** These miss an event that came before them, so the step ahead of one is left running on purpose. */
const LISTENS = /\.waitFor(Event|Response|Request|Navigation)\(/;

/** A step that the test starts and does not wait for, or a promise that it takes for a value. */
export const missingAwait = raceHealer('missing-await', (result, context) => [
  ...floatingSteps(result, context.tracer),
  ...result.errors.flatMap((error) => promisedValue(error, context) ?? []),
]);

/** Whether any step in these files is left running. It is much quicker than asking of each test. */
export function hasStepsRunning(files: string[], tracer: Tracer): boolean {
  return files.some((file) => {
    const module = tracer.module(file);
    return module?.nodes.some((node) => node.type === 'CallExpression' && floats(tracer, { module, node }));
  });
}

export function leavesStepsRunning(test: Site, tracer: Tracer): boolean {
  const body = bodyOf(test, tracer);
  return !!body && floatingOf(body, tracer).length > 0;
}

function floatingSteps({ test, errors }: Result, tracer: Tracer): Race[] {
  const found = bodyOf(test, tracer);
  if (!found) return [];
  const { module, node: body } = found;
  const failures = errors
    .filter(({ message }) => !CUT_OFF.test(message))
    .flatMap(({ stack }) => stack.filter(({ file }) => file === module.file))
    .map((site) => offsetAt(module.text, site))
    .filter((offset) => body.start <= offset && offset < body.end);
  const isLater = ({ module: own, node }: Place): boolean =>
    own === module && node.end <= body.end && failures.length > 0 && node.start > Math.max(...failures);
  const floating = floatingOf(found, tracer);
  const culprit = floating.find((place) => !isLater(place));
  if (!culprit) return [];
  const rootCause = `${quoted(culprit.module, culprit.node)} is not awaited, so the test goes on without it`;
  return [{ stack: [siteOf(culprit)], rootCause, edits: floating.flatMap(awaiting) }];
}

function bodyOf(test: Site, tracer: Tracer): Place | undefined {
  const declared = tracer.callAt(test);
  const node = declared?.call.arguments.findLast(isFunction);
  return declared && node && { module: declared.module, node };
}

/** In the test, its `beforeEach` hooks and their helpers. */
function floatingOf({ module, node: body }: Place, tracer: Tracer): Place[] {
  const hooks = ancestorsOf(body)
    .flatMap(childrenOf)
    .flatMap((node) => (node.type === 'ExpressionStatement' ? node.expression : []))
    .filter((node) => calleeName(node) === 'beforeEach')
    .flatMap((node) => childrenOf(node).filter(isFunction));
  const entered = new Set<Node>();
  return unique(
    [...hooks, body].flatMap((node) => floatingIn(tracer, { module, node }, entered)),
    ({ node }) => node,
  ).filter((place) => !tracer.isOptedOut([siteOf(place)]));
}

function floatingIn(tracer: Tracer, { module, node: owner }: Place, entered: Set<Node>): Place[] {
  if (entered.has(owner)) return [];
  entered.add(owner);
  return descendants(owner).flatMap((node) => {
    if (node.type !== 'CallExpression') return [];
    const place = { module, node };
    const inHelpers = helpersOf(tracer, place).flatMap((helper) => floatingIn(tracer, helper, entered));
    const around = functionAround(node);
    const inSequence = around === owner || calleeName((around && parentOf(around)) ?? node) === 'step';
    return inSequence && floats(tracer, place) ? [place, ...inHelpers] : inHelpers;
  });
}

function floats(tracer: Tracer, place: Place): boolean {
  return isLeftRunning(place) && isAsync(functionAround(place.node)) && isPromise(tracer, place);
}

function isLeftRunning({ module, node }: Place): boolean {
  const statement = parentOf(node);
  const block = statement && parentOf(statement);
  if (statement?.type !== 'ExpressionStatement') return false;
  const next = block?.type === 'BlockStatement' && block.body.find(({ start }) => start >= statement.end);
  return !next || !LISTENS.test(sourceOf(module, next));
}

function isPromise(tracer: Tracer, place: Place): boolean {
  const { module, node } = place;
  const name = calleeName(node) ?? '';
  const helpers = helpersOf(tracer, place);
  if (helpers.length > 0) {
    const effects = effectsOf(tracer, place);
    const listens = effects.some((effect) => LISTENS.test(sourceOf(effect.module, effect.node)));
    const returned = tracer
      .valueOf(module, node)
      .some((value) => value.node !== node && isAction(value.node));
    const acts = effects.some(({ kind }) => kind === 'act');
    return returned || (helpers.every((helper) => isAsync(helper.node)) && (acts || !listens));
  }
  const receiver = receiverOf(node);
  const isCollection =
    receiver &&
    tracer.valueOf(module, receiver).some((value) => /^(New|Array)Expression$/.test(value.node.type));
  return (
    (isAction(node) && !isCollection) || WAITS.test(name) || name === 'step' || !!assertionOf(node)?.retries
  );
}

function promisedValue(error: Failure, context: HealingContext): Race | undefined {
  const reading = readingAt(context.tracer, error);
  if (!reading) return undefined;
  const { module, assertion, holders } = reading;
  const node = behind(reading, assertion.subject);
  const written = [assertion.subject, ...holders.map(({ value }) => value)];
  const isRead =
    reading.reads.some((read) => read.node === node) ||
    helpersOf(context.tracer, { module, node }).length > 0;
  const isSynchronous = reading.reads.every((read) => calleeName(read.node) === 'url');
  if (!isRead || isSynchronous || written.some((each) => unwrap(each).type === 'AwaitExpression'))
    return undefined;
  return {
    stack: error.stack,
    rootCause: `${quoted(module, node)} is not awaited, so the assertion gets a promise`,
    edits: retrying(reading, context) ?? awaiting({ module, node }),
  };
}

function awaiting({ module, node }: Place): Edit[] {
  return splice(module, pointAt(node.start), ['await ']);
}

function siteOf({ module, node }: Place): Site {
  return { file: module.file, ...positionAt(module.text, node.start) };
}
