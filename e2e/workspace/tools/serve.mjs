import { createServer } from 'node:http';
import { buildSync } from 'esbuild';

const { outputFiles } = buildSync({
  entryPoints: [`${process.argv[2]}/src/main.tsx`],
  bundle: true,
  write: false,
  define: { 'process.env.NODE_ENV': '"production"' },
});
const page =
  '<!doctype html><meta charset="utf-8"><title>Corner shop</title><div id="root"></div><script src="/main.js"></script>';

createServer((request, response) => {
  const script = request.url === '/main.js';
  response.setHeader('content-type', script ? 'text/javascript' : 'text/html');
  response.end(script ? outputFiles[0].text : page);
}).listen(process.env.APP_PORT ?? 4200, '127.0.0.1');
