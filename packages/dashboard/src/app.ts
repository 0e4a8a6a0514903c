import { StablyError } from '@stably/contracts';
import { REPORT_STYLES } from '@stably/report';
import { createRedactor } from '@stably/workspace';
import { Hono, type Context } from 'hono';
import { hasCookie, hasToken, only, signIn } from './access';
import { atMost, Refusal } from './faults';
import { hasFileKey, sendEvidence, sendStatic } from './files';
import type { Hosts } from './hosts';
import { pageApi } from './page-api';
import { faultPage, PAGE_POLICY, SHELL } from './pages';
import { runApi } from './run-api';
import type { Services } from './services';
import { streamApi } from './stream';
import { openTrace, traceViewer } from './trace-viewer';

const HEADERS = {
  'Content-Security-Policy': PAGE_POLICY,
  'Cache-Control': 'no-store',
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Resource-Policy': 'same-origin',
  'Referrer-Policy': 'same-origin',
  'X-Content-Type-Options': 'nosniff',
};

const PAGES = ['/', '/runs/:id', '/jobs/:id', '/flaky', '/heals', '/schedules'];

/** The frame of one origin: its checks, its headers and its errors. */
function origin({ root, onFault }: Services, hosts: Hosts, canSignIn: (c: Context) => boolean): Hono {
  return new Hono()
    .use((c, next) => {
      for (const [name, value] of Object.entries(HEADERS)) c.header(name, value);
      return next();
    })
    .use(hosts.guard)
    .notFound(() => {
      throw new Refusal(404, 'There is nothing at this address.');
    })
    .onError(async (error, c) => {
      const isKnown = error instanceof StablyError;
      const status = error instanceof Refusal ? error.status : isKnown ? 409 : 500;
      if (!isKnown) onFault(error);
      const { title, detail, remedy } = isKnown
        ? error
        : { title: 'stably failed unexpectedly.', detail: '', remedy: "See the dashboard's terminal." };
      // Redaction reads the env files, which a request with no token must not be able to ask for.
      const told = { title, detail, remedy };
      const fault = status === 401 || status === 403 ? told : createRedactor(root, []).record(told);
      if (status === 401) c.header('WWW-Authenticate', 'Bearer');
      return c.req.header('accept')?.includes('text/html')
        ? c.html(await faultPage(fault, status === 401 && canSignIn(c)), status)
        : c.json({ version: 1, error: fault }, status);
    });
}

export function createApp(services: Services, hosts: Hosts, assets: string): Hono['fetch'] {
  const { root, keys } = services;
  const orCookie = (isAlso: (c: Context) => boolean): ReturnType<typeof only> =>
    only((c) => hasToken(c, keys) || (hasCookie(c, keys) && isAlso(c)));
  const toFile = orCookie((c) => hasFileKey(c, keys));

  const dashboard = origin(services, hosts, (c) => !/^\/(files|traces|assets|api|v1)\//.test(c.req.path))
    .on('GET', PAGES, async (c, next) => {
      const token = c.req.query('token');
      return token === undefined ? next() : signIn(c, keys, token);
    })
    .on('POST', PAGES, atMost(1), async (c) =>
      signIn(c, keys, new URLSearchParams(await c.req.text()).get('token')?.trim() ?? ''),
    )
    .use(orCookie(() => true))
    .use(
      '/v1/*',
      only((c) => hasToken(c, keys)),
    )
    .route('/v1', runApi(services))
    .route('/v1', streamApi(root))
    .use(
      '/api/*',
      orCookie((c) => keys.opens('page', c.req.header('x-stably-key'))),
    )
    .route('/api', pageApi(services))
    .get('/files/:key/:file{.+}', toFile, (c) => sendEvidence(c, root, c.req.param('file')))
    .get('/traces/:key/:file{.+}', toFile, (c) => openTrace(c, keys, c.req.param('file')))
    .get('/assets/report.css', (c) => c.body(REPORT_STYLES, 200, { 'Content-Type': 'text/css' }))
    .get('/assets/:file', (c) => sendStatic(c, assets, c.req.param('file')))
    .on('GET', PAGES, (c) => c.html(SHELL));

  const viewer = origin(services, hosts, () => false).route('/', traceViewer(root, keys));
  return (request, ...rest) => (hosts.isViewer(request.url) ? viewer : dashboard).fetch(request, ...rest);
}
