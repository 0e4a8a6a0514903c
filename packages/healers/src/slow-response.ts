import type { Edit, Site } from '@stably/contracts';
import { effectsOf, isAsync } from './races/effects';
import { raceHealer } from './races/race';
import { namesOf, recognisable, responseWaits, type Request } from './races/responses';
import { pageInScope } from './spots';
import { beside, statementOf, statementsBefore } from './statements';
import type { Tracer } from './tracing';
import { functionAround } from './tracing/scopes';

/** A step that ran out of time while the response that it depends on was still on its way. */
export const slowResponse = raceHealer('slow-response', async ({ errors, findings }, context) => {
  const { pending = [], stack = [] } =
    findings.findLast(({ kind, followed }) => kind !== 'absent' && !followed) ?? {};
  const requests = recognisable(pending);
  // Waiting cannot give a test more time than it has.
  const outOfTime = errors.some(({ message }) => /Test timeout of/.test(message));
  if (outOfTime || requests.length === 0) return [];
  if ((await context.recentHunks()).some(({ logic }) => logic)) return [];

  const edits = stack.map((site) => waitAt(site, requests, context.tracer)).find(Boolean);
  const names = namesOf(requests);
  return edits
    ? [{ stack, rootCause: `${names} takes longer than the step that depends on it waits`, edits }]
    : [];
});

/** Listens from before the last action, and waits just before the step at `site`. */
function waitAt(site: Site, requests: Request[], tracer: Tracer): Edit[] | undefined {
  const found = tracer.callAt(site);
  const step = found && statementOf(found.call);
  const owner = step && functionAround(step);
  if (!found || !step || !owner || !isAsync(owner)) return undefined;
  const { module } = found;
  const action = statementsBefore(step).findLast((node) =>
    effectsOf(tracer, { module, node }).some(({ kind }) => kind === 'act'),
  );
  const page = action && pageInScope(module, action);
  if (!action || !page) return undefined;

  const waits = responseWaits(tracer, { module, owner, page }, requests);
  return [
    beside(module, action, 'before', ...waits.map(({ listen }) => listen)),
    beside(module, step, 'before', ...waits.map(({ wait }) => wait)),
  ];
}
