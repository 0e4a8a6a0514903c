import { once } from 'node:events';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { json } from 'node:stream/consumers';
import { expect, it, onTestFinished } from 'vitest';
import { Stream } from './stream';

async function streamTo(answer, env = {}) {
  const batches = [];
  const server = createServer(async (request, response) => {
    batches.push({ path: request.url, key: request.headers.authorization, ...(await json(request)) });
    answer(response, batches.length);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  const said = [];
  const STABLY_URL = `http://127.0.0.1:${server.address().port}/`;
  const stream = Stream.open({ STABLY_URL, STABLY_API_KEY: 'k', ...env }, 'j', {}, (line) => said.push(line));
  return { stream, batches, said };
}

it('sends again what was not taken, brings back guidance, and ends with the plan', async () => {
  const { stream, batches, said } = await streamTo((response, count) =>
    response.writeHead(count === 1 ? 503 : 200).end('{"guidance":["Use the menu"]}'),
  );
  stream.add('one');
  await expect.poll(() => stream.guidance, { timeout: 10_000 }).toEqual(['Use the menu']);
  stream.add('two');
  await stream.close(tmpdir(), 'plan');
  expect(batches.slice(1)).toMatchObject([
    { path: '/v1/jobs/j', key: 'Bearer k', offset: 0, entries: ['one'] },
    { offset: 1, entries: ['two'], plan: 'plan' },
  ]);
  expect(said).toEqual(['The dashboard at STABLY_URL is not following this run: it answered 503.']);
});

it('does not wait for a dashboard that has never answered', async () => {
  const { stream, batches } = await streamTo(() => {});
  await expect.poll(() => batches).toHaveLength(1);
  expect(
    await Promise.race([
      stream.close(tmpdir(), 'plan'),
      new Promise((resolve) => setImmediate(resolve, 'waited')),
    ]),
  ).toBeUndefined();
});

it.each([
  [{ STABLY_URL: 'ftp://127.0.0.1' }, 'STABLY_URL is neither https nor loopback'],
  [{ STABLY_API_KEY: '' }, 'STABLY_API_KEY is not set'],
])('sends nothing with %o', async (env, cause) => {
  const { stream, said } = await streamTo(() => {}, env);
  expect([stream, said]).toEqual([undefined, [`Nothing is sent to the dashboard: ${cause}.`]]);
});
