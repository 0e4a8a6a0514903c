import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { applyEnvironment } from './environments';
import { createRedactor } from './redaction';
import { tempWorkspace } from './temp-workspace';

function applied({ env = {}, files = [], staging = undefined, name = staging && 'staging' }) {
  const root = tempWorkspace(Object.fromEntries(files.map((text, at) => [`vars-${at}`, text])));
  const paths = files.map((_, at) => join(root, `vars-${at}`));
  applyEnvironment(env, { files: paths, name, environments: staging && { staging } });
  return { env, redact: createRedactor(root, [], env).text };
}

describe('env files', () => {
  const text = `\uFEFFA=1\r\n# why\r\nexport B="é #2"\r\n\r\nC='x y' # note\r\nD=\r\nE = 5\r\n`;
  it.each([
    ['UTF-8', Buffer.from(text)],
    ['UTF-16 LE', Buffer.from(text, 'utf16le')],
    ['UTF-16 BE', Buffer.from(text, 'utf16le').swap16()],
  ])('are read in %s', (_, bytes) => {
    expect(applied({ files: [bytes] }).env).toEqual({
      ...{ A: '1', B: 'é #2', C: 'x y', D: '', E: '5' },
      STABLY_REDACT: 'A,B,C,D,E',
    });
  });

  it.each(['A=1\n  \nB=2', 'A=1\n  # why\nB=2', 'A=1\nstray words\nB=2', '\tA=1\n\tB=2', '# why\rA=1\rB=2'])(
    'lose no variable in %j',
    (text) => {
      expect(applied({ files: [text] }).env).toEqual({ A: '1', B: '2', STABLY_REDACT: 'A,B' });
    },
  );

  it('are refused where a value would be garbled', () => {
    const files = [Buffer.from('# café\nA=1\nB=Zoë', 'latin1')];
    expect(() => applied({ files })).toThrow('is not saved as UTF-8.\nB has a letter');
  });

  it('yield to later files, the environment and --env, in that order', () => {
    const files = ['A=1\nB=1\nC=1\nD=1', 'B=2\nC=2\nD=2'];
    const { env } = applied({ files, env: { C: '3', D: '3' }, staging: { D: '4' } });
    expect(env).toMatchObject({ A: '1', B: '2', C: '3', D: '4' });
  });

  it('must exist', () => {
    const files = [join(tempWorkspace({}), 'missing')];
    expect(() => applyEnvironment({}, { files })).toThrow('There is no such file.');
  });
});

describe('environments', () => {
  it('has what files and references gave redacted, whatever its name', () => {
    const { env, redact } = applied({
      env: { WHO: 'marmot', HEADER: 'otter$&', PORT: '4300' },
      files: ['PHRASE=quokka\nSITE=http://localhost:3000'],
      staging: {
        LOGIN: '${WHO}:${PHRASE}',
        HEADER: 'Key ${HEADER}',
        URL: 'http://localhost:${PORT}',
        SHOP: 'corner',
      },
    });
    expect(env).toMatchObject({
      LOGIN: 'marmot:quokka',
      HEADER: 'Key otter$&',
      URL: 'http://localhost:4300',
    });
    expect(redact('marmot quokka otter$& corner http://localhost:3000 4300')).toBe(
      '[redacted] [redacted] [redacted] corner http://localhost:3000 4300',
    );
  });

  it.each([
    { PASSWORD: '${A}' },
    { AUTHORIZATION: 'Bearer ${A}' },
    { DATABASE: 'postgres://me:${A}@localhost/shop' },
    { USE_TOKEN: 'true', TOKEN_URL: 'http://localhost/token' },
  ])('accepts %j', (staging) => {
    expect(Object.keys(applied({ env: { A: 'a' }, staging }).env)).toEqual(
      expect.arrayContaining(Object.keys(staging)),
    );
  });

  it.each([
    [{ A: '${MISSING}' }, 'MISSING is not set.'],
    [{ A: '${EMPTY}' }, 'EMPTY is empty.'],
    [{ A: '${B:-hunter2}' }, 'environments.staging.A in stably.yaml has a reference that cannot be read.'],
    [{ PASSWORD: 'hunter2' }, 'environments.staging.PASSWORD in stably.yaml looks like a secret.'],
    [
      { A: 'postgres://me:hunter2@localhost/shop' },
      'environments.staging.A in stably.yaml looks like a secret.',
    ],
  ])('refuses %j without showing it', (staging, title) => {
    expect(() => applied({ env: { EMPTY: '' }, staging })).toThrow(
      expect.objectContaining({ title, message: expect.not.stringContaining('hunter2') }),
    );
  });

  it('names the environments that there are', () => {
    expect(() => applied({ staging: {}, name: 'constructor' })).toThrow('stably.yaml has staging.');
  });
});
