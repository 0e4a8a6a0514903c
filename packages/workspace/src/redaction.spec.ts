import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { createRedactor } from './redaction';
import { tempWorkspace } from './temp-workspace';

const redactor = (env = {}, files = {}) => createRedactor(tempWorkspace(files), ['e2e', 'missing'], env);

describe('by value', () => {
  it.each([
    ['API_TOKEN', 'abc123', true],
    ['dbPassword', 'hunter', true],
    ['CARD_PIN', '4821', true],
    ['AWS_SECRET_ACCESS_KEY', '/aB3dE/fG5h', true],
    ['BUILD_LABEL', 'q8Zr2LmX0pWv', false],
    ['PWD', '/home/ann/shop', false],
    ['SSH_AUTH_SOCK', '/tmp/agent', false],
    ['GIT_AUTHOR_NAME', 'Ann Lee', false],
    ['TOKEN_URL', 'https://id.example.test/token', false],
    ['MAX_TOKENS', '4096', false],
    ['USE_TOKEN', 'true', false],
    ['E2E_PASSWORD', 'password', false],
  ])('%s=%s in the environment', (name, value, hidden) => {
    expect(redactor({ [name]: value }).text(`(${value})`)).toBe(hidden ? '([redacted])' : `(${value})`);
  });

  it.each([
    ['q8Zr2LmX0pWv', true],
    ['ann@example.test', true],
    ['https://hooks.example.test/T1/q8Zr2LmX0pWvq8Zr2LmX0pWv', true],
    ['true', false],
    ['4200', false],
    ['development', false],
    ['Café du Nord', false],
    ['http://localhost:4200/api', false],
    ['./dist/apps/shop-e2e', false],
  ])('%s under a plain name in an env file', (value, hidden) => {
    expect(redactor({}, { '.env': `THING="${value}"` }).text(value)).toBe(hidden ? '[redacted]' : value);
  });

  it('reads the env files of the root and the folders, however they were saved', () => {
    const { text } = redactor(
      {},
      {
        '.env.local': '\uFEFFPASS=first\r\nKEY=second\r\n',
        'e2e/.e2e.env': Buffer.from('\uFEFFTOKEN=third\r\n', 'utf16le'),
        '.env.example': 'TOKEN=sample',
        'other/.env': 'TOKEN=other',
      },
    );
    expect(text('first second third sample other firstly')).toBe(
      '[redacted] [redacted] [redacted] sample other firstly',
    );
  });

  it('hides a secret in each encoding', () => {
    const root = tempWorkspace({});
    const secrets = fc.string({ unit: 'grapheme', minLength: 8 }).map((middle) => `s3${middle}cr`);
    const encodings = fc.constantFrom(
      String,
      encodeURIComponent,
      (s) => JSON.stringify(s).slice(1, -1),
      (s) => Buffer.from(s).toString('base64'),
    );
    const property = fc.property(secrets, encodings, (secret, encode) => {
      expect(createRedactor(root, [], { SECRET: secret }).text(`a ${encode(secret)} b`)).toBe(
        'a [redacted] b',
      );
    });
    fc.assert(property, { seed: 1 });
  });

  it('hides a secret with an accent that a browser has encoded', () => {
    expect(redactor({ PASSWORD: 'sésame ouvre' }).text(btoa('sésame ouvre'))).toBe('[redacted]');
  });

  it.each(['a:', 'an:', 'ann:'])('hides a secret after %s in base64', (prefix) => {
    const encoded = Buffer.from(`${prefix}correct horse battery!`).toString('base64');
    expect(redactor({ PASSWORD: 'correct horse battery' }).text(encoded)).toMatch(
      /^.{3,6}\[redacted\].{0,5}$/,
    );
  });
});

describe('by shape', () => {
  it.each([
    ['Authorization: Bearer abc', 'Authorization: Bearer [redacted]'],
    ['sent Bearer a1b2c3d4e5 twice', 'sent Bearer [redacted] twice'],
    ['Basic YW5uOmh1bnRlcg==', 'Basic [redacted]'],
    ['x-api-key: a1b2c3d4e5', 'x-api-key: [redacted]'],
    ['  - cookie: sid="a"; b=2\r\nnext', '  - cookie: [redacted]\r\nnext'],
    ['{"set-cookie":"sid=1; Path=/","a":"b"}', '{"set-cookie":"[redacted]","a":"b"}'],
    ['jwt eyJhbGciOiJub25lIn0.eyJhIjoxfQ.c2ln', 'jwt [redacted]'],
    ['postgres://ann:p@ss@db/shop', 'postgres://ann:[redacted]@db/shop'],
    ['/cb?page=2&access_token=abc&q=x', '/cb?page=2&access_token=[redacted]&q=x'],
    ['a -----BEGIN RSA PRIVATE KEY-----\nAAAA\n-----END RSA PRIVATE KEY----- b', 'a [redacted] b'],
    [`ghp_${'aB1'.repeat(12)}.`, '[redacted].'],
    [`sk-ant-${'aB1'.repeat(12)}`, '[redacted]'],
  ])('hides %j', (input, expected) => {
    const { text } = redactor();
    expect([text(input), text(expected)]).toEqual([expected, expected]);
  });

  it.each([
    `await page.getByLabel('Password').fill(password);`,
    '<ul data-testid="token-list" class="sk-fading-circle-container">',
    'commit 3f786850e387550fdab836ed7e6dc881de23001b',
    'headers: { Authorization: `Bearer ${token}` }',
    'page.goto(`/reset?token=${token}&code=SAVE10`)',
    'Basic information, Basic Plan, and Bearer authentication',
    'Cookie: we use cookies',
    'http://localhost:4200/@vite/client',
    'npm_config_user_agent_of_this_run',
  ])('leaves %s', (input) => {
    expect(redactor().text(input)).toBe(input);
  });

  it.each([
    'a',
    ' ',
    'eyJ',
    'eyJa.',
    '://a:',
    '?token',
    'cookie:',
    'cookie:"a=',
    'Basic A',
    'sk-',
    'x-',
    '-----BEGIN PRIVATE KEY',
  ])('is quick on a megabyte of %j', (unit) => {
    const { text } = redactor({ TOKEN: 'aaaaaaaab' });
    const started = performance.now();
    text(unit.repeat(1_000_000 / unit.length));
    expect(performance.now() - started).toBeLessThan(10_000);
  });
});

it('redacts a record deeply and keeps it valid', () => {
  const record = {
    status: 'fixed',
    count: 1,
    notes: ['fixed it'],
    tests: [{ file: 'fixed.ts', title: 'fixed', url: null }],
  };
  expect(redactor({ PASSWORD: 'fixed' }).record(record)).toEqual({
    status: 'fixed',
    count: 1,
    notes: ['[redacted] it'],
    tests: [{ file: 'fixed.ts', title: '[redacted]', url: null }],
  });
});
