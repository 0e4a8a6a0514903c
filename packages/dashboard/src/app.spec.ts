import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { API_KEY, samplePart, sampleResult, tempDashboard } from './temp-dashboard';

const bearer = { authorization: `Bearer ${API_KEY}` };
const attachments = [
  { kind: 'dom', file: 'p/é page#1.html' },
  { kind: 'trace', file: 'p/trace.zip' },
];
const STORE = {
  '.stably/runs/r/p/part.json': samplePart(1, [{ ...sampleResult('a', 'failed'), attachments }]),
  '.stably/runs/r/p/é page#1.html': '<p>recorded</p>',
  '.stably/runs/r/p/trace.zip': 'zip',
  '.stably/projects/@org/e2e/screenshots/a.png': 'png',
  '.stably/projects/e2e/report.html': 'report',
  '.stably/baselines/e2e.json': 'source text',
  'notes.txt': 'private',
  ...Object.fromEntries(
    ['@playwright/test', 'playwright', 'playwright-core'].map((name) => [
      `node_modules/${name}/package.json`,
      {},
    ]),
  ),
  'node_modules/playwright-core/lib/vite/traceViewer/index.html': 'their viewer',
};

async function session({ ask, token }) {
  const { headers } = await ask(`/?token=${token}`);
  return {
    cookie: headers['set-cookie'][0].split(';')[0],
    'x-stably-key': headers.location.split('#key=')[1],
  };
}

describe('tokens', () => {
  it('serves nothing without one', async () => {
    const { ask } = await tempDashboard(STORE);
    const paths = [
      '/',
      '/?token=',
      '/?token=wrong',
      '/runs/r',
      '/assets/main.js',
      '/assets/report.css',
      '/api/runs',
    ];
    for (const path of [
      ...paths,
      '/v1/projects/e2e/runs/r',
      '/files/k/runs/r/p/trace.zip',
      '/traces/k/a',
      '/other',
    ]) {
      for (const headers of [{}, { authorization: 'Bearer wrong' }, { authorization: 'Bearer ' }])
        expect([path, (await ask(path, headers)).status]).toEqual([path, 401]);
    }
    for (const path of ['/v1/projects/e2e/runs', '/v1/jobs/1', '/api/schedules'])
      expect([path, (await ask(path, {}, '{}')).status]).toEqual([path, 401]);
  });

  it('takes the printed token as the bearer where no key is set', async () => {
    const { ask, token } = await tempDashboard({}, { env: { STABLY_API_KEY: '' } });
    expect((await ask('/api/runs', { authorization: `Bearer ${token}` })).status).toBe(200);
    expect((await ask('/?token=')).status).toBe(401);
  });

  it('trades a token for a cookie that is no token, and keeps the rest of the address', async () => {
    const { ask, token } = await tempDashboard();
    const { status, headers } = await ask(`/?q=a&token=${token}`);
    expect([status, headers.location]).toEqual([303, expect.stringMatching(/^\/\?q=a#key=\w{40}$/)]);
    expect(headers['set-cookie']).toEqual([
      expect.stringMatching(/^stably-\d+=\w{40}; Path=\/; HttpOnly; SameSite=Lax$/),
    ]);
    expect(JSON.stringify(headers)).not.toContain(token);
    const typed = await ask('/flaky', { 'x-forwarded-proto': 'https' }, `token=${API_KEY}`);
    expect([typed.status, typed.headers['set-cookie']]).toEqual([303, [expect.stringContaining('Secure')]]);
  });

  it("gives the cookie alone, which the app under test also receives, only the page's code", async () => {
    const dashboard = await tempDashboard(STORE);
    const both = await session(dashboard);
    const statuses = (headers) =>
      Promise.all(
        ['/', '/assets/main.js', '/api/runs', '/files/k/runs/r/p/trace.zip', '/v1/projects/e2e/runs/r'].map(
          async (path) => (await dashboard.ask(path, headers)).status,
        ),
      );
    expect(await statuses({ cookie: both.cookie })).toEqual([200, 200, 401, 401, 401]);
    expect(await statuses({ 'x-stably-key': both['x-stably-key'] })).toEqual([401, 401, 401, 401, 401]);
    expect(await statuses(both)).toEqual([200, 200, 200, 401, 401]);
  });
});

it.each([
  [{ host: 'localhost:9' }, 200],
  [{ host: 'stably.test' }, 200],
  [{ host: 'stably.test', origin: 'https://stably.test' }, 200],
  [{ origin: 'https://stably.test' }, 200],
  [{ host: 'other.test' }, 403],
  [{ host: 'localhost.other.test' }, 403],
  [{ host: 'stably.test', origin: 'https://stably.test:4200' }, 403],
  [{ origin: 'http://127.0.0.1:4200' }, 403],
  [{ origin: 'null' }, 403],
])('answers the headers %o with %i', async (headers, status) => {
  const { ask } = await tempDashboard({}, { allowedHosts: ['Stably.test'] });
  expect((await ask('/api/runs', { ...bearer, ...headers })).status).toBe(status);
});

describe('files', () => {
  it('serves a recorded page with no origin and no script', async () => {
    const dashboard = await tempDashboard(STORE);
    const [page] = (await dashboard.json('/api/runs/r')).failures[0].files;
    const { text, headers } = await dashboard.ask(page.url, { cookie: (await session(dashboard)).cookie });
    expect(text).toBe('<p>recorded</p>');
    expect(headers['content-security-policy']).toMatch(/^sandbox; default-src 'none'/);
    expect((await dashboard.ask(page.url)).status).toBe(401);
  });

  it('serves only evidence, by its real path', async () => {
    const { ask, root } = await tempDashboard(STORE);
    symlinkSync(join(root, 'notes.txt'), join(root, '.stably/runs/r/p/out.txt'));
    symlinkSync(join(root, '.stably/baselines/e2e.json'), join(root, '.stably/runs/r/p/in.txt'));
    const refused = [
      'runs/r/p/out.txt',
      'runs/r/p/in.txt',
      'runs/r/p/part.json',
      'baselines/e2e.json',
      'runs/r',
    ];
    for (const file of [
      ...refused,
      'projects/e2e/report.html',
      'runs%2F..%2F..%2Fnotes.txt',
      'runs/a%00.txt',
    ])
      expect([file, (await ask(`/files/k/${file}`, bearer)).status]).toEqual([file, 404]);
    expect((await ask('/assets/..%2Fnotes.txt', bearer)).status).toBe(404);
    expect((await ask('/files/k/projects/@org/e2e/screenshots/a.png', bearer)).text).toBe('png');
  });

  it("opens a trace in the workspace's own viewer, on an origin that has nothing else", async () => {
    const { ask, json } = await tempDashboard(STORE);
    const { viewer } = (await json('/api/runs/r')).failures[0].files[1];
    const { hostname, host, pathname, searchParams } = new URL((await ask(viewer, bearer)).headers.location);
    expect(hostname).toBe('traces.localhost');
    const page = await ask(pathname, { host });
    expect(page.text).toBe('their viewer');
    expect(page.headers['content-security-policy']).toMatch(/^default-src 'self' data: blob:;/);
    const trace = new URL(searchParams.get('trace')).pathname;
    expect((await ask(trace, { host })).text).toBe('zip');
    for (const path of ['/', '/api/runs', '/viewer/k/index.html', trace.replace('trace.zip', 'other.zip')])
      expect([path, (await ask(path, { ...bearer, host })).status]).toEqual([path, 401]);
  });

  it.each([
    ['https', /^https:\/\/traces\.stably\.test\/viewer\//],
    ['http', /^\/files\/\w+\/runs\/r\/p\/trace\.zip$/],
  ])('behind a proxy on %s, leads to %s', async (proto, location) => {
    const { ask } = await tempDashboard(STORE, { allowedHosts: ['stably.test'] });
    const proxied = { ...bearer, host: 'stably.test', 'x-forwarded-proto': proto };
    expect((await ask('/traces/k/runs/r/p/trace.zip', proxied)).headers.location).toMatch(location);
  });
});

describe('starting', () => {
  it.each([
    [{ port: 'abc' }, '--port "abc" is not a port.'],
    [{ port: '70000' }, '--port "70000" is not a port.'],
    [{ port: '' }, '--port "" is not a port.'],
    [{ host: '' }, '--host "" is not a host name.'],
    [{ allowedHosts: ['https://a.test'] }, '--allow-host "https://a.test" is not a host name.'],
  ])('refuses %o', async (options, title) => {
    await expect(tempDashboard({}, options)).rejects.toMatchObject({ title });
  });

  it('says that a port is taken', async () => {
    const { port } = new URL((await tempDashboard()).url);
    await expect(tempDashboard({}, { port })).rejects.toMatchObject({ title: `Port ${port} is taken.` });
  });
});
