import { unique, type Edit, type Site } from '@stably/contracts';
import { descendants, sourceOf, type Module, type Node } from '@stably/syntax';
import { effectsOf, isAsync } from './races/effects';
import { raceHealer } from './races/race';
import { mannerOf, pointAt, splice, statementOf, statementsBefore } from './races/splice';
import type { Tracer } from './tracing';
import { functionAround } from './tracing/scopes';

const MOST_REQUESTS = 3;
/** An id, a hash or a token: it differs from run to run. */
const VARYING_SEGMENT = /\/(\d+|[^/]*\d[^/]*\d[^/]*\d[^/]*|[^/]{24,})(?=\/|$)/;

interface Request {
  method: string;
  path: string;
}

/** A step that ran out of time while the response that it depends on was still on its way. */
export const slowResponse = raceHealer('slow-response', async ({ errors, findings }, context) => {
  const { pending = [], stack = [] } =
    findings.findLast(({ kind, followed }) => kind !== 'absent' && !followed) ?? {};
  const requests = unique(pending.map(({ method, url }) => ({ method, path: steadyPath(url) })));
  // Waiting cannot give a test more time than it has.
  const outOfTime = errors.some(({ message }) => /Test timeout of/.test(message));
  if (outOfTime || requests.length === 0 || requests.length > MOST_REQUESTS) return [];
  if (requests.some(({ path }) => path.length <= 1)) return [];
  if ((await context.recentHunks()).some(({ logic }) => logic)) return [];

  const edits = stack.map((site) => waitAt(site, requests, context.tracer)).find(Boolean);
  const names = requests.map(({ method, path }) => `${method} ${path}`).join(' and ');
  return edits
    ? [{ stack, rootCause: `${names} takes longer than the step that depends on it waits`, edits }]
    : [];
});

function steadyPath(url: string): string {
  const { pathname } = new URL(url);
  const varying = VARYING_SEGMENT.exec(pathname);
  return varying ? pathname.slice(0, varying.index + 1) : pathname;
}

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
  const page = action && pageIn(module, owner, action);
  if (!action || !page) return undefined;

  const { stop, newline } = mannerOf(module, action);
  const taken = descendants(owner).flatMap((node) => (node.type === 'Identifier' ? node.name : []));
  const waits = requests.map(({ method, path }) => {
    const name = freeName(path, taken);
    taken.push(name);
    const ofMethod =
      method === 'GET' ? '' : ` && response.request().method() === ${tracer.quote(module, method)}`;
    const matches = `(response) => response.url().includes(${tracer.quote(module, path)})${ofMethod}`;
    return { listen: `const ${name} = ${page}.waitForResponse(${matches})`, wait: `await ${name}` };
  });
  const before = (node: Node, lines: string[]): Edit[] =>
    splice(
      module,
      pointAt(node.start),
      lines.map((line) => `${line}${stop}${newline}`),
    );
  return [
    ...before(
      action,
      waits.map(({ listen }) => listen),
    ),
    ...before(
      step,
      waits.map(({ wait }) => wait),
    ),
  ];
}

function pageIn(module: Module, owner: Node, action: Node): string | undefined {
  const names = [action, owner].flatMap(descendants).filter((node) => node.start < action.end);
  return names.map((node) => sourceOf(module, node)).find((code) => /^(this\.)?page$/.test(code));
}

function freeName(path: string, taken: string[]): string {
  const word =
    path
      .match(/[a-z]+/gi)
      ?.at(-1)
      ?.toLowerCase() ?? 'slow';
  let name = `${word}Response`;
  for (let count = 2; taken.includes(name); count++) name = `${word}Response${count}`;
  return name;
}
