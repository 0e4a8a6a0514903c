import { randomBytes } from 'node:crypto';
import { createRedactor } from '@stably/workspace';
import fc from 'fast-check';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { scrubTrace } from './scrub-trace';

const redactorOf = (env = {}) => createRedactor(import.meta.dirname, [], env);
const lines = (events) => events.map((event) => JSON.stringify(event)).join('\n');
const pack = (files) =>
  zipSync(
    Object.fromEntries(
      Object.entries({ 'test.trace': '', ...files }).map(([name, content]) => [
        name,
        typeof content === 'string' ? strToU8(content) : content,
      ]),
    ),
  );
const scrub = (files, env = {}) => unzipSync(scrubTrace(pack(files), redactorOf(env)));
const eventsOf = (bytes) =>
  strFromU8(bytes)
    .split('\n')
    .map((line) => JSON.parse(line));

const trace = (...events) => ({ '0-trace.trace': lines(events) });
const options = (options) => trace({ type: 'context-options', options });
const call = (method, params) => ({ type: 'before', callId: 'call@1', method, params });
const network = (snapshot) => ({ '0-trace.network': lines([{ type: 'resource-snapshot', snapshot }]) });
const resolved = (tag) => ({ type: 'log', callId: 'call@1', message: `  locator resolved to ${tag}` });

/** The one place that shows a value to be secret. */
const PLACES = {
  cookie: (value) => network({ request: { cookies: [{ name: 'a', value }] } }),
  header: (value) => network({ request: { headers: [{ name: 'Authorization', value: `Bearer ${value}` }] } }),
  apiKey: (value) => trace(call('fetch', { headers: [{ name: 'X-Api-Key', value }] })),
  credentials: (password) => options({ httpCredentials: { username: 'ada', password } }),
  proxy: (password) => options({ proxy: { server: 'http://proxy.test', password } }),
  extraHeader: (value) => options({ extraHTTPHeaders: [{ name: 'x-tenant', value }] }),
  laterHeader: (value) => trace(call('setExtraHTTPHeaders', { headers: [{ name: 'x-tenant', value }] })),
  storage: (value) => options({ storageState: { origins: [{ localStorage: [{ name: 'a', value }] }] } }),
  filled: (value) => trace(call('fill', { selector: '#a', value }), resolved('<input type="password"/>')),
  deadField: (value) => trace(call('fill', { selector: 'internal:label="Password"i', value })),
  keyboard: (text) => trace(call('keyboardType', { text })),
  snapshot: (value) =>
    trace({
      type: 'frame-snapshot',
      snapshot: { html: ['INPUT', { __playwright_value_: value, type: 'password' }] },
    }),
  evaluated: (s) => trace(call('evaluateExpression', { arg: { value: { o: [{ k: 'token', v: { s } }] } } })),
  jsonData: (password) => trace(call('fetch', { jsonData: JSON.stringify({ password }) })),
  response: (token) => ({ 'resources/a.json': JSON.stringify({ user: { access_token: token } }) }),
  form: (password) => ({ 'resources/a.dat': `${new URLSearchParams({ user: 'ada', password })}` }),
  multipart: (value) => ({
    'resources/a.dat': `--b\r\nContent-Disposition: form-data; name="password"\r\n\r\n${value}\r\n--b--`,
  }),
  environment: () => ({}),
};

describe('scrubTrace', () => {
  test('hides a secret from any place in every other place and spelling', () => {
    const text = fc.string({ unit: fc.constantFrom(...'aZ9&"\\<%+/=é字'), minLength: 1, maxLength: 12 });
    const property = fc.property(fc.constantFrom(...Object.keys(PLACES)), text, (place, middle) => {
      const secret = `Qx7v${middle}Kj4w`;
      const files = {
        ...PLACES[place](secret),
        'test.trace': lines([
          { type: 'before', callId: 'step@1', title: `Sign in with ${secret}` },
          { type: 'stdout', base64: Buffer.from(`said ${secret}`).toString('base64') },
          { type: 'console', args: [{ value: { [secret]: 1, file: secret } }] },
          { type: 'error', message: `at /in?as=${encodeURIComponent(secret)} too` },
        ]),
        'src/a.ts': `const word = ${JSON.stringify(secret)};`,
        'resources/a.html': `<p>${secret.replaceAll('&', '&amp;').replaceAll('<', '&lt;')}</p>`,
      };
      const scrubbed = scrub(files, place === 'environment' ? { API_TOKEN: secret } : {});
      expect(Object.keys(scrubbed).sort()).toEqual(Object.keys(files).sort());
      expect(
        Object.values(scrubbed)
          .map((bytes) => strFromU8(bytes))
          .join(),
      ).not.toMatch(/Qx7v|Kj4w/);
      expect(eventsOf(scrubbed['test.trace'])).toEqual([
        { type: 'before', callId: 'step@1', title: 'Sign in with [redacted]' },
        { type: 'stdout', base64: btoa('said [redacted]') },
        { type: 'console', args: [{ value: { '[redacted]': 1, file: '[redacted]' } }] },
        { type: 'error', message: 'at /in?as=[redacted] too' },
      ]);
    });
    fc.assert(property, { seed: 5, numRuns: 400 });
  });

  test('hides a short password where it was typed, and keeps what other fields got', () => {
    const other = { ...call('fill', { selector: '#name', value: 'Ada Lovelace' }), callId: 'call@2' };
    const scrubbed = scrub({
      ...trace(call('fill', { selector: '#a', value: 'log' }), resolved('<input type="password"/>'), other),
      'test.trace': lines([
        { type: 'before', callId: 'call@1', title: 'Fill "log"', params: { value: 'log' } },
      ]),
    });
    expect(eventsOf(scrubbed['0-trace.trace'])).toEqual([
      call('fill', { selector: '#a', value: '[redacted]' }),
      resolved('<input type="password"/>'),
      other,
    ]);
    expect(eventsOf(scrubbed['test.trace'])).toEqual([
      { type: 'before', callId: 'call@1', title: 'Fill "[redacted]"', params: { value: '[redacted]' } },
    ]);
  });

  test('follows a cookie from its header, but not a short one', () => {
    const headers = [{ name: 'set-cookie', value: 'sid=0123456789; Path=/long/enough' }];
    const scrubbed = scrub({
      ...network({ response: { headers, cookies: [{ name: 'theme', value: 'dark' }] } }),
      'resources/a.html': 'dark 0123456789 /long/enough',
    });
    expect(strFromU8(scrubbed['resources/a.html'])).toBe('dark [redacted] /long/enough');
    expect(eventsOf(scrubbed['0-trace.network'])[0].snapshot.response).toEqual({
      headers: [{ name: 'set-cookie', value: '[redacted]' }],
      cookies: [{ name: 'theme', value: '[redacted]' }],
    });
  });

  test('keeps images, and empties what it cannot read', () => {
    const jpeg = Uint8Array.of(0xff, 0xd8, 0xff, 0, 1);
    const scrubbed = scrub({
      'resources/a.jpeg': jpeg,
      'resources/b': new Uint8Array(Buffer.from('x', 'utf16le')),
    });
    expect([scrubbed['resources/a.jpeg'], scrubbed['resources/b']]).toEqual([jpeg, new Uint8Array()]);
  });

  const huge = Buffer.from(zipSync({ 'a.trace': randomBytes(300_000) }));
  huge.writeUInt32LE(201 * 2 ** 20, huge.lastIndexOf('PK\x01\x02') + 24);
  const tokens = Array.from({ length: 1001 }, (_, index) => ({ token: `long-enough-${index}` }));

  test.each([
    ['It is not a whole zip file.', pack({}).subarray(0, 40)],
    ['It is not a Playwright trace.', zipSync({ 'a.txt': strToU8('a') })],
    ['Its entry ../a leads out of it.', pack({ '../a': 'a' })],
    ['It unpacks to more than 200 MB.', huge],
    ['It holds more than 1000 secrets.', pack({ 'resources/a.json': JSON.stringify(tokens) })],
  ])('refuses: %s', (detail, zip) => {
    expect(() => scrubTrace(zip, redactorOf())).toThrow(
      expect.objectContaining({ name: 'StablyError', detail }),
    );
  });
});
