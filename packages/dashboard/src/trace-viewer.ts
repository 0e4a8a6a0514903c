import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { orDamage } from '@stably/contracts';
import { findConfigs } from '@stably/workspace';
import { Hono, type Context } from 'hono';
import { only } from './access';
import { Refusal } from './faults';
import { hasFileKey, linksOf, sendEvidence, sendStatic } from './files';
import { viewerOrigin } from './hosts';
import type { Keys } from './keys';

/** Older viewers have inline scripts. Nothing may come from another host. */
const VIEWER_POLICY =
  "default-src 'self' data: blob:; script-src 'self' 'unsafe-inline'; style-src 'self' 'unsafe-inline'; frame-ancestors 'self'";

/** Step by step, since pnpm hoists none of them. */
function coreOf(file: string): string {
  return ['@playwright/test', 'playwright', 'playwright-core'].reduce(
    (from, name) => createRequire(from).resolve(`${name}/package.json`),
    file,
  );
}

function viewerFolder(root: string): string {
  for (const file of [...findConfigs(root), 'package.json']) {
    const { value: core } = orDamage(() => coreOf(join(root, file)));
    if (core) return join(dirname(core), 'lib/vite/traceViewer');
  }
  throw new Refusal(
    404,
    'Playwright is not installed.',
    "The trace viewer comes from the workspace's own copy.",
    "Install the workspace's dependencies.",
  );
}

/** Where no viewer can run, the browser gets the trace itself. */
export function openTrace(c: Context, keys: Keys, file: string): Response {
  const origin = viewerOrigin(c.req);
  const path = linksOf(keys).file(file);
  if (!origin) return c.redirect(path);
  const query = new URLSearchParams({ trace: origin + path });
  return c.redirect(`${origin}/viewer/${keys.for('viewer')}/index.html?${query}`);
}

/** All that the viewer's origin serves. No cookie or token of the dashboard counts here. */
export function traceViewer(root: string, keys: Keys): Hono {
  let folder: string | undefined;
  return new Hono()
    .get(
      '/viewer/:key/:file{.+}',
      only((c) => keys.opens('viewer', c.req.param('key'))),
      (c) => {
        const response = sendStatic(c, (folder ??= viewerFolder(root)), c.req.param('file'));
        response.headers.set('Content-Security-Policy', VIEWER_POLICY);
        return response;
      },
    )
    .get(
      '/files/:key/:file{.+}',
      only((c) => hasFileKey(c, keys)),
      (c) => sendEvidence(c, root, c.req.param('file')),
    )
    .use(only(() => false));
}
