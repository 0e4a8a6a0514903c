import type { Context, MiddlewareHandler } from 'hono';
import { getCookie, setCookie } from 'hono/cookie';
import { Refusal } from './faults';
import { isSecure } from './hosts';
import type { Keys } from './keys';

export const NO_TOKEN = [
  'This dashboard needs a token.',
  '',
  'Open the link that `stably dashboard` printed, or send "Authorization: Bearer $STABLY_API_KEY".',
] as const;

/** Dashboards on two ports of one host share their cookies. */
function cookieName({ req }: Context): string {
  return `stably-${new URL(req.url).port || 'session'}`;
}

export function hasToken(c: Context, keys: Keys): boolean {
  return keys.accepts(/^Bearer +(.+)$/i.exec(c.req.header('authorization') ?? '')?.[1] ?? '');
}

/**
 * A browser sends the cookie to every port of the host, and so to the app under test. Alone, it opens only the page's
 * own code. Data and actions also take a key that the page keeps in its origin's storage.
 */
export function hasCookie(c: Context, keys: Keys): boolean {
  return keys.opens('cookie', getCookie(c, cookieName(c)));
}

export function only(isAllowed: (c: Context) => boolean): MiddlewareHandler {
  return async (c, next) => {
    if (!isAllowed(c)) throw new Refusal(401, ...NO_TOKEN);
    await next();
  };
}

/** Trades a token for a session, and sends the browser to the same page without the token. */
export function signIn(c: Context, keys: Keys, token: string): Response {
  if (!keys.accepts(token))
    throw new Refusal(401, 'That token does not open this dashboard.', 'Each start prints a new link.');
  setCookie(c, cookieName(c), keys.for('cookie'), {
    httpOnly: true,
    sameSite: 'Lax',
    secure: isSecure(c.req),
  });
  const url = new URL(c.req.url);
  url.searchParams.delete('token');
  return c.redirect(`${url.pathname.replace(/^\/+/, '/')}${url.search}#key=${keys.for('page')}`, 303);
}
