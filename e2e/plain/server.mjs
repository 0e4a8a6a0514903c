import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';

createServer((_, response) => {
  response.setHeader('content-type', 'text/html');
  response.end(readFileSync('src/index.html'));
}).listen(process.env.APP_PORT, '127.0.0.1');
