import { unique } from '@stably/contracts';
import { descendants, type Module, type Node } from '@stably/syntax';
import type { Tracer } from '../tracing';

const MOST_REQUESTS = 3;
/** An id, a hash or a token: it differs from run to run. */
const VARYING_SEGMENT = /\/(\d+|[^/]*\d[^/]*\d[^/]*\d[^/]*|[^/]{24,})(?=\/|$)/;

export interface Request {
  method: string;
  path: string;
}

/** The requests as a test can tell them on every run. None where they are too many, or cannot be told from others. */
export function recognisable(seen: { method?: string; url?: string }[]): Request[] {
  const requests = unique(
    seen.flatMap(({ method, url }) => (method && url ? { method, path: steadyPath(url) } : [])),
  );
  return requests.length > MOST_REQUESTS || requests.some(({ path }) => path.length <= 1) ? [] : requests;
}

function steadyPath(url: string): string {
  const { pathname } = new URL(url);
  const varying = VARYING_SEGMENT.exec(pathname);
  return varying ? pathname.slice(0, varying.index + 1) : pathname;
}

export function namesOf(requests: Request[]): string {
  return requests.map(({ method, path }) => `${method} ${path}`).join(' and ');
}

/** For each request, the statement that starts to listen and the one that waits, for use in the function `owner`. */
export function responseWaits(
  tracer: Tracer,
  { module, owner, page }: { module: Module; owner: Node; page: string },
  requests: Request[],
): { listen: string; wait: string }[] {
  const freeName = namer(owner);
  return requests.map(({ method, path }) => {
    const word = path.match(/[a-z]+/gi)?.at(-1) ?? 'slow';
    const name = freeName(`${word.toLowerCase()}Response`);
    const ofMethod =
      method === 'GET' ? '' : ` && response.request().method() === ${tracer.quote(module, method)}`;
    const matches = `(response) => response.url().includes(${tracer.quote(module, path)})${ofMethod}`;
    return { listen: `const ${name} = ${page}.waitForResponse(${matches});`, wait: `await ${name};` };
  });
}

/** Gives out names that the function does not use yet. */
export function namer(owner: Node): (wanted: string) => string {
  const taken = descendants(owner).flatMap((node) => (node.type === 'Identifier' ? node.name : []));
  return (wanted) => {
    let name = wanted;
    for (let count = 2; taken.includes(name); count++) name = `${wanted}${count}`;
    taken.push(name);
    return name;
  };
}
