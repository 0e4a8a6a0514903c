import { spawnSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import {
  cpSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import type { Part } from '@stably/contracts';
import { createRedactor, listStored, storedPath } from '@stably/workspace';
import { unzipSync, zipSync } from 'fflate';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { findRun } from './find';
import { mergeParts } from './merge';
import { samplePart, sampleResult } from './store-samples';

const SECRET = 'correct-horse-battery';
const COMMIT = 'ab'.repeat(20);
const APP = 'apps/shop-e2e';
const SPEC = `${APP}/src/cart.spec.ts`;
const SOURCES = {
  [`${APP}/playwright.config.ts`]: `export default {
    testDir: 'src', retries: 1, workers: 2, projects: [{ name: 'one' }, { name: 'two' }], use: { trace: 'on-first-retry' },
    captureGitInfo: { commit: false, diff: false }, metadata: { ci: { commitHash: '${COMMIT}', branch: 'main' } },
    reporter: [['blob'], ['json', { outputFile: 'results.json' }]],
  };`,
  [`${APP}/src/steps.ts`]: `export function pay() {
    throw new Error('Refused ' + process.env.SHOP_PASSWORD + ' in ' + __filename);
  }`,
  [SPEC]: `import { expect, test } from '@playwright/test';
    import { writeFileSync } from 'node:fs';
    import { pay } from './steps';
    test.describe('cart', () => test.describe(() => {
      test('pays', async ({}, info) => {
        console.log('Using ' + process.env.SHOP_PASSWORD);
        writeFileSync(info.outputPath('shot.png'), 'pixels');
        info.attachments.push({ name: 'screenshot', contentType: 'image/png', path: info.outputPath('shot.png') });
        expect.soft(1).toBe(2);
        pay();
      });
    }));
    test('passes', () => {});
    test.skip('is skipped', () => {});
    test.describe.serial('in order', () => {
      test('fails on purpose', () => { test.fail(); throw new Error('known'); });
    });`,
};
const configs = [{ project: 'shop-e2e', config: `${APP}/playwright.config.ts` }];

type Files = Record<string, string | Uint8Array>;
const top = realpathSync(mkdtempSync(join(tmpdir(), 'stably é ')));
let [there, blob, jsonl, json] = ['', Buffer.of(), '', ''];

function workspace(files: Files = {}) {
  const root = mkdtempSync(join(top, 'w'));
  for (const [file, content] of Object.entries({ ...SOURCES, ...files })) {
    mkdirSync(dirname(join(root, file)), { recursive: true });
    writeFileSync(join(root, file), content);
  }
  return root;
}

async function imported(root: string, wanted: string) {
  const redactor = createRedactor(root, [], { SHOP_PASSWORD: SECRET });
  const found = await findRun(root, { wanted, configs, redactor });
  return found?.run ?? expect.unreachable();
}

const importedFile = (name: string, content: Files[string]) => imported(workspace({ [name]: content }), name);
const blobOf = (events: string, files: Files = {}) =>
  Buffer.from(
    zipSync(
      Object.fromEntries(
        Object.entries({ 'report.jsonl': events, ...files }).map(([name, text]) => [name, Buffer.from(text)]),
      ),
    ),
  );
const essence = ([part]: Part[]) =>
  part?.results
    .map((result) => ({ ...result, attachments: [], durationMs: 0 }))
    .sort((a, b) => a.test.id.localeCompare(b.test.id));
const original = async () => essence((await importedFile('report.zip', blob)).parts);

beforeAll(() => {
  there = workspace();
  const modules = resolve(import.meta.dirname, '../../../node_modules');
  symlinkSync(modules, join(there, 'node_modules'));
  spawnSync(process.execPath, [join(modules, '@playwright/test/cli.js'), 'test'], {
    cwd: join(there, APP),
    env: { SHOP_PASSWORD: SECRET, PLAYWRIGHT_BLOB_OUTPUT_FILE: join(there, 'blobs/report.zip') },
  });
  blob = readFileSync(join(there, 'blobs/report.zip'));
  jsonl = Buffer.from(unzipSync(blob)['report.jsonl'] ?? []).toString();
  json = readFileSync(join(there, APP, 'results.json'), 'utf8');
}, 60_000);
afterAll(() => rmSync(top, { recursive: true }));

describe('a report from another machine', () => {
  it('is stored with our paths and statuses, its attachments and no secret', async () => {
    const root = workspace({ 'in/report.zip': blob });
    const { id, parts } = await imported(root, 'in');
    expect(parts).toMatchObject([
      { ...configs[0], tree: { commit: COMMIT, uncommitted: {} }, branch: 'main' },
    ]);
    const results = parts[0]?.results.filter(({ test }) => test.project === 'one') ?? [];
    expect(results.map(({ test, status }) => [test.file, test.line, test.title, status])).toEqual([
      [SPEC, 5, 'cart › pays', 'failed'],
      [SPEC, 13, 'passes', 'passed'],
      [SPEC, 14, 'is skipped', 'skipped'],
      [SPEC, 16, 'in order › fails on purpose', 'passed'],
    ]);
    expect(results.map(({ serial }) => serial)).toEqual([false, false, false, true]);
    expect(results[0]?.errors[1]).toEqual({
      message: `Error: Refused [redacted] in ${APP}/src/steps.ts`,
      stack: [
        { file: `${APP}/src/steps.ts`, line: 2, column: 11 },
        { file: SPEC, line: 10, column: 9 },
      ],
    });
    const stored = new Map(
      results[0]?.attachments.map(({ kind, file }) => [
        kind,
        readFileSync(storedPath(root, `runs/${id}/${file}`)),
      ]),
    );
    expect([String(stored.get('screenshot')), String(stored.get('log'))]).toEqual([
      'pixels',
      'Using [redacted]\n',
    ]);
    const trace = Buffer.concat(Object.values(unzipSync(stored.get('trace') ?? Buffer.of()))).toString();
    expect(trace).toContain('Using [redacted]');
    expect([trace, ...stored.values(), JSON.stringify(parts)].join()).not.toContain(SECRET);
  });

  const onWindows = (text: string) =>
    text
      .replaceAll(new RegExp(`${there}([\\w/.@-]*)`, 'g'), (_, rest) =>
        `D:/a/my shop (1)${rest}`.replaceAll('/', '\\\\'),
      )
      .replace('"../playwright', '"..\\\\playwright');

  it.each<[string, () => Files[string]]>([
    ['plain.json', () => json],
    ['bom-crlf.json', () => `\uFEFF${json.replaceAll('\n', '\r\n')}`],
    ['powershell.json', () => Buffer.from(`\uFEFF${json}`, 'utf16le')],
    ['npm-output.json', () => `\n> e2e\n> playwright test\n\n${json}\nnpm error code 1\n`],
    ['windows.json', () => onWindows(json)],
    ['windows.zip', () => blobOf(onWindows(jsonl))],
    ['esm.zip', () => blobOf(jsonl.replaceAll(`(${there}`, `(file://${encodeURI(there)}`))],
    ['container.zip', () => blobOf(jsonl.replaceAll(there, '/app'))],
    ['ci-config.zip', () => blobOf(jsonl.replace('playwright.config', 'playwright.ci.config'))],
  ])('gives the same results as %s', async (name, content) => {
    expect(essence((await importedFile(name, content())).parts)).toEqual(await original());
  });

  it('has no tree unless CI made it', async () => {
    const { parts } = await importedFile(
      'r.json',
      json.replace('"ci": {', `"gitCommit": { "hash": "${COMMIT}",`),
    );
    expect(parts.map(({ tree, branch }) => [tree, branch])).toEqual([[undefined, 'main']]);
  });

  it('brings the attachments that lie beside a JSON report', async () => {
    const root = workspace({ 'in/results.json': json });
    const { outputDir } = JSON.parse(json).config.projects[0];
    cpSync(outputDir, join(root, 'in/test-results'), { recursive: true });
    const { parts } = await imported(root, 'in');
    expect(parts[0]?.results.flatMap(({ attachments }) => attachments.map(({ kind }) => kind))).toEqual(
      expect.arrayContaining(['screenshot', 'trace']),
    );
  });

  it('is one run with the other files of its folder, the same each time', async () => {
    const shard = (current: number) =>
      blobOf(jsonl.replace('"version":2,', `$&"shard":{"current":${current},"total":4},`));
    const result = {
      ...sampleResult('other', 'failed'),
      attachments: [{ kind: 'log' as const, file: 'p/out.log' }],
    };
    result.test.file = SPEC;
    const root = workspace({
      'in/a/report-1.zip': shard(1),
      'in/a/results.json': json.replace('"shard": null', '"shard": { "current": 1, "total": 4 }'),
      'in/again/report-1.zip': shard(1),
      'in/b/c/report-2.zip': shard(2),
      'in/.stably/runs/r/p/part.json': JSON.stringify(
        samplePart({ ...configs[0], shard: { current: 4, total: 4 }, results: [result] }),
      ),
      'in/.stably/runs/r/p/out.log': SECRET,
      'in/.stably/last-run.json': '{"version":1,"id":"r"}',
    });
    const run = await imported(root, 'in');
    expect(run.parts.map(({ shard }) => shard?.current).sort()).toEqual([1, 2, 4]);
    expect(mergeParts(run, 'shop-e2e')?.missingShards).toEqual(['3/4']);
    const log = run.parts[0]?.results[0]?.attachments[0]?.file;
    expect(readFileSync(storedPath(root, `runs/${run.id}/${log}`), 'utf8')).toBe('[redacted]');
    expect(await imported(root, join(root, 'in'))).toEqual(run);
    expect(listStored(root, 'runs')).toEqual([run.id]);
  });

  it('is not imported again from the store that it was downloaded into', async () => {
    const root = workspace({ '.stably/runs/report.zip': blob });
    const run = await imported(root, '.stably/runs');
    expect(await imported(root, '.stably/runs')).toEqual(run);
  });

  it('may have 5,000 failures', async () => {
    const report = JSON.parse(json);
    const [spec] = report.suites[0].suites[0].suites[0].specs;
    const tests = [{ ...spec.tests[0], results: spec.tests[0].results.slice(0, 1) }];
    const specs = Array.from({ length: 5000 }, (_, n) => ({
      ...spec,
      id: `id${n}`,
      title: `test ${n}`,
      tests,
    }));
    report.suites = [{ ...report.suites[0], suites: [], specs }];
    const run = await importedFile('big.json', JSON.stringify(report));
    expect(mergeParts(run, 'shop-e2e')?.results.filter(({ status }) => status === 'failed')).toHaveLength(
      5000,
    );
  });
});

describe('bad input', () => {
  const part = (fields: object) => JSON.stringify({ ...samplePart(configs[0]), ...fields });
  const attaching = (file: string) => {
    const { test, ...result } = sampleResult('a', 'failed');
    return part({
      results: [{ ...result, test: { ...test, file: SPEC }, attachments: [{ kind: 'log', file }] }],
    });
  };
  const shotAt = (text: string, path: string) => text.replace(/("path": ?")[^"]*\.png"/, `$1${path}"`);
  const declaring = (size: number) => {
    const zip = blobOf(jsonl, { 'resources/video.webm': randomBytes(size / 1000) });
    zip.writeUInt32LE(size, zip.lastIndexOf('PK\x01\x02') + 24);
    return zip;
  };

  it.each<[string, () => Files[string], string]>([
    ['cut.zip', () => blob.subarray(0, -100), 'is not a whole zip file'],
    [
      'cut-events.zip',
      () => blobOf(jsonl.slice(0, jsonl.indexOf('{"method":"onEnd"'))),
      'the end of its run is missing',
    ],
    ['cut.json', () => json.slice(0, -100), 'is not whole JSON'],
    ['cut-early.json', () => json.slice(0, 40), 'is not whole JSON'],
    ['empty.json', () => '', 'is not whole JSON'],
    ['other-app.json', () => json.replaceAll('shop-e2e', 'blog-e2e'), 'is not from this workspace'],
    [
      'other-specs.zip',
      () => blobOf(jsonl.replaceAll('cart.spec', 'post.spec')),
      'is not from this workspace',
    ],
    ['newer.zip', () => blobOf(jsonl.replace('"version":2', '"version":3')), 'has format version 3'],
    ['escaping.zip', () => blobOf(jsonl, { '../out.txt': 'x' }), 'leads outside'],
    ['huge.zip', () => declaring(600_000_000), 'The limit is 500 MB'],
    ['artifact.zip', () => zipSync({ 'report-1.zip': blob }), 'Unpack it'],
    ['outside.zip', () => blobOf(shotAt(jsonl, '../shot.png')), 'leads outside'],
    ['outside.json', () => shotAt(json, join(top, 'shot.png')), 'leads outside'],
    ['denied.json', () => shotAt(json, join(there, '.env')), 'denylist'],
    ['escaping/part.json', () => attaching('p/../../out.log'), 'leads outside'],
    ['denied/part.json', () => attaching('p/.env'), 'denylist'],
    ['newer/part.json', () => part({ version: 2 }), 'has format version 2'],
    ['damaged/part.json', () => part({ results: 1 }), 'At results'],
    ['foreign/part.json', () => part({ config: 'blog/playwright.config.ts' }), 'is not from this workspace'],
  ])('%s beside a good report stores nothing', async (name, content, cause) => {
    const root = workspace({ 'in/a.zip': blob, [`in/${name}`]: content() });
    await expect(imported(root, 'in')).rejects.toThrow(new RegExp(`${name}.*${cause}`, 's'));
    expect(readdirSync(root)).not.toContain('.stably');
  });

  it.each([
    ['in/jest.json', '{"numFailedTests":1}', 'in/jest.json', 'is not a Playwright blob or JSON report'],
    ['in/junit.xml', '<testsuites/>', 'in/junit.xml', 'is not a Playwright blob or JSON report'],
    ['in/notes.txt', '', 'in', 'holds no report'],
  ])('%s is no report', async (name, content, wanted, cause) => {
    await expect(imported(workspace({ [name]: content }), wanted)).rejects.toThrow(cause);
  });

  it('follows no link out of a part', async () => {
    const root = workspace({ 'in/p/part.json': attaching('p/out.log'), 'private.txt': 'private' });
    symlinkSync(join(root, 'private.txt'), join(root, 'in/p/out.log'));
    await expect(imported(root, 'in')).rejects.toThrow('leads outside');
  });
});
