// Serves apps/<app>, bundled at start-up, with the routes of apps/<app>-api under /api.
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { build } from 'esbuild';

const root = join(import.meta.dirname, '..');
const TYPES = {
  '.html': 'text/html',
  '.css': 'text/css',
  '.json': 'application/json',
  '.ico': 'image/x-icon',
};

const vue = {
  name: 'vue',
  setup: (builder) =>
    builder.onLoad({ filter: /\.vue$/ }, async ({ path }) => {
      const { parse, compileScript } = await import('@vue/compiler-sfc');
      const { descriptor } = parse(readFileSync(path, 'utf8'), { filename: path });
      return {
        contents: compileScript(descriptor, { id: path, inlineTemplate: true }).content,
        loader: 'ts',
      };
    }),
};

/** Each version of a UI package is installed as <name>-<version>, and package.json says which one is in use. */
function vendorFile(path) {
  const [name, ...rest] = path.split('/');
  const { dependencies } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
  return join(root, 'node_modules', `${name}-${dependencies[name]}`, ...rest);
}

export async function startServer(app, port) {
  const home = join(root, 'apps', app);
  const index = readFileSync(join(home, 'index.html'), 'utf8');
  const [, entry] = index.match(/type="module" src="(.+?)"/);
  const { outputFiles } = await build({
    entryPoints: [join(home, entry)],
    bundle: true,
    write: false,
    format: 'esm',
    jsx: 'automatic',
    define: { 'process.env.NODE_ENV': '"production"' },
    plugins: [vue],
  });
  const { routes } = await import(`../apps/${app}-api/src/routes.mjs`);

  async function answer(request) {
    const { pathname, searchParams } = new URL(request.url, 'http://127.0.0.1');
    if (pathname.startsWith('/api/')) {
      const [name, id] = pathname.slice('/api/'.length).split('/');
      const route = routes[`${request.method} /${name}${id ? '/:id' : ''}`];
      if (!route) return [404, '.json', '{"error":"Not found"}'];
      const body = JSON.parse((await text(request)) || '{}');
      const result = await route({
        id,
        body,
        query: Object.fromEntries(searchParams),
        headers: request.headers,
      });
      return [result.error ? result.code : 200, '.json', JSON.stringify(result)];
    }
    if (pathname === entry) return [200, '.js', outputFiles[0].contents];
    if (!extname(pathname)) return [200, '.html', index];
    const file = pathname.startsWith('/vendor/')
      ? vendorFile(pathname.slice('/vendor/'.length))
      : [join(home, pathname), join(home, 'public', pathname)].find(existsSync);
    return file && existsSync(file) ? [200, extname(file), readFileSync(file)] : [404, '.html', 'Not found'];
  }

  const server = createServer(async (request, response) => {
    const [status, extension, body] = await answer(request).catch(() => [
      500,
      '.json',
      '{"error":"Internal server error"}',
    ]);
    response
      .writeHead(status, { 'content-type': `${TYPES[extension] ?? 'text/javascript'}; charset=utf-8` })
      .end(body);
  });
  await once(server.listen(port, '127.0.0.1'), 'listening');
  return server;
}
