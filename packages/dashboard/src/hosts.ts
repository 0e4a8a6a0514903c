import { isIP } from 'node:net';
import { StablyError } from '@stably/contracts';
import type { HonoRequest, MiddlewareHandler } from 'hono';
import { Refusal } from './faults';

const LOOPBACK = ['localhost', '127.0.0.1', '[::1]'];
const EVERY_ADDRESS = ['0.0.0.0', '[::]'];
const TRACES = 'traces.';

/** A name or an address, as a URL spells it. */
export function hostNameOf(flag: string, value: string): string {
  const url = `http://${isIP(value) === 6 ? `[${value}]` : value}`;
  const isBare = isIP(value) || /^[\p{L}\p{N}_.-]+$/u.test(value);
  if (isBare && URL.canParse(url)) return new URL(url).hostname;
  throw new StablyError(
    `${flag} ${JSON.stringify(value)} is not a host name.`,
    'It takes a name or an IP address, with no scheme, port or path.',
    'Give one such as stably.example.com or 127.0.0.1.',
  );
}

function isAddress(hostname: string): boolean {
  return isIP(hostname.replace(/^\[|\]$/g, '')) !== 0;
}

export function reachableName(bound: string): string {
  return EVERY_ADDRESS.includes(bound) ? '127.0.0.1' : bound;
}

export function isSecure(request: HonoRequest): boolean {
  return request.header('x-forwarded-proto') === 'https';
}

/**
 * Where the trace viewer is. Its snapshots are recorded pages in a frame of its own origin, so that origin is not
 * the dashboard's. Undefined where a browser would refuse the service worker that it needs.
 */
export function viewerOrigin(request: HonoRequest): string | undefined {
  const url = new URL(request.url);
  const isLocal = LOOPBACK.includes(url.hostname);
  if (!isLocal && (isAddress(url.hostname) || !isSecure(request))) return undefined;
  url.hostname = TRACES + (isLocal ? 'localhost' : url.hostname);
  return `${isSecure(request) ? 'https' : 'http'}://${url.host}`;
}

export class Hosts {
  readonly #names: string[];

  constructor(
    private readonly bound: string,
    private readonly allowed: string[],
  ) {
    this.#names = [...LOOPBACK, bound, ...allowed];
  }

  isViewer(url: string): boolean {
    const { hostname } = new URL(url);
    return !this.#names.includes(hostname) && this.#names.some((name) => TRACES + name === hostname);
  }

  /** Refuses a name that someone else points at this machine, and a request from any other origin's page. */
  readonly guard: MiddlewareHandler = async ({ req }, next) => {
    const { hostname, host } = new URL(req.url);
    const isOwnAddress = EVERY_ADDRESS.includes(this.bound) && isAddress(hostname);
    if (!this.#names.includes(hostname) && !isOwnAddress && !this.isViewer(req.url)) {
      const remedy = 'If the name is yours, start the dashboard with --allow-host and that name.';
      throw new Refusal(403, `This dashboard does not answer to ${hostname}.`, '', remedy);
    }
    const origin = req.header('origin');
    const from = origin && URL.canParse(origin) ? new URL(origin).host : '';
    if (origin !== undefined && from !== host && !this.allowed.includes(from))
      throw new Refusal(403, 'The request comes from a page of another origin.');
    await next();
  };
}
