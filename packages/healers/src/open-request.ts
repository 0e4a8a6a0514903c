import type { Edit, Finding, Result, Site } from '@stably/contracts';
import { describeLocator } from '@stably/matcher';
import { parentOf, unwrap, type Node } from '@stably/syntax';
import type { Healer } from './healer';
import { effectsOf } from './races/effects';
import { raceHealer } from './races/race';
import { namesOf, recognisable, responseWaits } from './races/responses';
import { splice } from './races/splice';
import { pageAt, spotsAlong, type Spot } from './spots';
import { beside, mannerOf } from './statements';
import type { Tracer } from './tracing';

const NAME = 'open-request';

const guesser = raceHealer(NAME, (result, { tracer }) => {
  const starter = starterIn(result);
  const [edits] = starter ? waysFor(starter, tracer) : [];
  if (!starter?.caused || !edits) return [];
  const step = starter.caused[0]?.overtakenBy?.action;
  const rootCause = `\`${step}\` runs before ${namesOf(recognisable(starter.caused))} has been answered`;
  return [{ stack: starter.stack, rootCause, edits }];
});

/** A step that ran while a request of an earlier step was in flight, so that a later one failed. */
export const openRequest: Healer = {
  async diagnose(result, context) {
    const { caused, url = '' } = starterIn(result) ?? {};
    return ((await guesser.diagnose?.(result, context)) ?? []).map((guess) => ({ ...guess, caused, url }));
  },
  propose: (finding, { tracer }) => (finding.action === NAME ? waysFor(finding, tracer) : []),
};

/** The last step whose requests were overtaken, with those requests. One that writes comes before one that loads. */
function starterIn({ errors, findings }: Result): Finding | undefined {
  // The probe does not see a poll's timeout, which a wait before it would lengthen.
  if (errors.some(({ message }) => message.includes('waiting on the predicate'))) return undefined;
  // An action that failed went on trying after the response had come.
  const failed = (stack: Site[]): boolean =>
    errors.some((error) => JSON.stringify(error.stack[0]) === JSON.stringify(stack[0]));
  const starters = findings
    .map((finding) => ({
      ...finding,
      caused: (finding.caused ?? []).filter(({ overtakenBy }) => overtakenBy && !failed(overtakenBy.stack)),
    }))
    .filter(({ caused }) => recognisable(caused).length > 0);
  return starters.findLast(writes) ?? starters.at(-1);
}

function writes({ caused = [] }: Finding): boolean {
  return caused.some(({ method }) => method !== 'GET');
}

/** In place of a sleep if there is one, and else as near to the starting call as the other tests allow. */
function waysFor(starter: Finding, tracer: Tracer): Edit[][] {
  const places = spotsAlong(tracer, starter.stack).flatMap((spot, depth) => {
    const page = spot && isAwaitedAlone(spot) && pageAt(spot, depth === 0);
    return page ? { ...spot, page, ...placeToWait(spot, tracer) } : [];
  });
  places.sort((a, b) => Number(b.sleeps) - Number(a.sleeps));

  return places.flatMap((place) => {
    const { module, statement, page, last, sleeps } = place;
    const waits = responseWaits(tracer, place, recognisable(starter.caused ?? []));
    const listening = beside(module, statement, 'before', ...waits.map(({ listen }) => listen));
    return sequels(starter, place, tracer).map((sequel) => {
      const lines = [...waits.map(({ wait }) => wait), ...sequel.map((call) => `await ${page}.${call};`)];
      if (!sleeps) return [listening, beside(module, last, 'after', ...lines)];
      const { stop, newline } = mannerOf(module, last);
      return [listening, ...splice(module, last, [lines.join(newline).replace(/;(?=\r?$)/gm, stop)])];
    });
  });
}

/** What else to wait for, best first: the app has a response a moment before it has acted on it. */
function sequels(starter: Finding, { module }: Spot, tracer: Tracer): string[][] {
  const shown = starter.caused?.findLast((each) => each.shown)?.shown;
  if (shown)
    return [[`${describeLocator([shown], (text) => tracer.quote(module, text))}.first().waitFor()`], []];
  if (!writes(starter) || !starter.url.startsWith('http')) return [[]];
  // A form that was left too early never got to show where it leads.
  const { pathname } = new URL(starter.url);
  const isSteady =
    recognisable([{ method: 'GET', url: starter.url }])[0]?.path === pathname || pathname === '/';
  return isSteady ? [[], [`waitForURL((url) => url.pathname !== ${tracer.quote(module, pathname)})`]] : [[]];
}

function isAwaitedAlone({ statement, call }: Spot): boolean {
  const value = statement.type === 'ExpressionStatement' ? statement.expression : undefined;
  return value?.type === 'AwaitExpression' && unwrap(value.argument) === call;
}

/** After the assertions that follow the step, so that they get no more time and still see the page while it loads. */
function placeToWait({ module, statement }: Spot, tracer: Tracer): { last: Node; sleeps: boolean } {
  const block = parentOf(statement);
  const later =
    block?.type === 'BlockStatement' ? block.body.filter(({ start }) => start >= statement.end) : [];
  let last = statement;
  for (const node of later) {
    const kinds = new Set(effectsOf(tracer, { module, node }).map(({ kind }) => kind));
    if (kinds.size === 0 && node.type === 'VariableDeclaration') continue;
    if (kinds.size !== 1 || node.type !== 'ExpressionStatement') break;
    if (kinds.has('sleep')) return { last: node, sleeps: true };
    if (!kinds.has('wait')) break;
    last = node;
  }
  return { last, sleeps: false };
}
