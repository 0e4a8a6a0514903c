import { spawnSync } from 'node:child_process';
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { build } from 'esbuild';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { parse } from 'yaml';

const action = parse(readFileSync(join(import.meta.dirname, '../../../../action.yml'), 'utf8'));
const [step] = action.runs.steps;
const home = realpathSync(mkdtempSync(join(tmpdir(), 'stably é ')));

const STAND_IN = `import { writeFileSync } from 'node:fs';
writeFileSync('call.json', JSON.stringify({ argv: process.argv.slice(2), env: process.env }));
process.stdout.write(process.env.PRINTS);
process.exitCode = Number(process.env.CODE);`;

beforeAll(async () => {
  await build({
    entryPoints: [join(import.meta.dirname, 'main.ts')],
    outfile: join(home, 'dist/action.js'),
    bundle: true,
    format: 'esm',
    platform: 'node',
    mainFields: ['module', 'main'],
    banner: { js: "const require = (await import('node:module')).createRequire(import.meta.url);" },
  });
  writeFileSync(join(home, 'package.json'), '{ "type": "module" }');
  writeFileSync(join(home, 'dist/cli.js'), STAND_IN);
});
afterAll(() => rmSync(home, { recursive: true, force: true }));

/** Runs the step's script as a runner does. */
function run(inputs, { prints = '', code = 0, path = home } = {}) {
  const cwd = mkdtempSync(join(home, 'job '));
  const env = { PATH: process.env.PATH, GITHUB_ACTION_PATH: path, GITHUB_OUTPUT: join(cwd, 'output') };
  for (const [name, expression] of Object.entries(step.env)) {
    const [, input] = /.*inputs\.(\w+)/.exec(expression);
    env[name] = inputs[input] ?? action.inputs[input].default;
  }
  writeFileSync(env.GITHUB_OUTPUT, '');
  const { status, stderr } = spawnSync('bash', ['--noprofile', '--norc', '-eo', 'pipefail', '-c', step.run], {
    cwd,
    env: { ...env, PRINTS: prints, CODE: String(code) },
    encoding: 'utf8',
  });
  const called = join(cwd, 'call.json');
  const call = existsSync(called) ? JSON.parse(readFileSync(called, 'utf8')) : undefined;
  return {
    cwd,
    status,
    stderr,
    call,
    outputs: readFileSync(env.GITHUB_OUTPUT, 'utf8').trim().replaceAll('\n', ' '),
  };
}

function report(tests, categories = [], repairs = 'none') {
  return {
    ...{
      version: 1,
      project: 'a',
      command: 'fix',
      success: true,
      startedAt: '',
      durationMs: 0,
      notes: [],
      repairs,
    },
    tests: { passed: 0, repaired: 0, failing: 0, skipped: 0, ...tests },
    issues: categories.map((category) => ({
      ...{
        id: 'a',
        category,
        status: 'flagged',
        tests: [],
        rootCause: '',
        evidence: [],
        diff: '',
        outcome: '',
      },
    })),
  };
}
const GREEN = report({ passed: 2 });
const REPAIRED = report({ repaired: 1 }, ['ui_change'], 'applied');
const BUG = report({ failing: 1 }, ['unstable', 'actual_bug']);

it.each([
  ['fix', 0, [GREEN], 'triage=passed verified=false passed=true healed=false'],
  ['fix', 0, [GREEN, REPAIRED], 'triage=ui_change verified=true passed=false healed=true'],
  [
    'fix',
    0,
    [{ ...REPAIRED, repairs: 'dry-run' }],
    'triage=ui_change verified=true passed=false healed=false',
  ],
  ['fix', 1, [REPAIRED, BUG], 'triage=actual_bug verified=false passed=false healed=true'],
  ['fix', 1, [GREEN, report({})], 'triage=miscellaneous verified=false passed=false healed=false'],
  ['fix', 0, [], 'triage= verified=false passed=false healed=false'],
  ['triage', 0, [GREEN, BUG], 'triage=actual_bug verified=false passed=false healed=false'],
  ['test', 0, [], 'triage=passed verified=false passed=true healed=false'],
  ['test', 1, [], 'triage= verified=false passed=false healed=false'],
  ['pr', 0, [], 'triage= verified=false passed=false healed=false'],
])('%#: %s that exits with %i', (command, code, reports, outputs) => {
  const prints = JSON.stringify({ version: 1, success: code === 0, reports });
  expect(run({ command }, { prints, code })).toMatchObject({ status: code, outputs });
});

it.each([
  [0, 1],
  [2, 2],
])('is red, with outputs, where fix exits with %i and no report', (code, status) => {
  expect(run({}, { prints: 'Killed', code })).toMatchObject({
    status,
    stderr: 'stably fix ended without a report.\nKilled\n',
    outputs: 'triage= verified=false passed=false healed=false',
  });
});

it('passes inputs as arguments, unexpanded', () => {
  const { call, cwd } = run({
    command: 'test',
    env: "l'été",
    args: `-g "it's $(id) $HOME; *"\n--project='夜 a'`,
  });
  expect(call.argv).toEqual([
    'test',
    '--no-autofix',
    "--env=l'été",
    '-g',
    "it's $(id) $HOME; *",
    '--project=夜 a',
  ]);
  expect(call.env.PATH.split(delimiter)[0]).toBe(join(cwd, 'node_modules/.bin'));
  expect(step.run).not.toContain('${{');
});

it.each([
  [{}, ['fix', '--json'], []],
  [{ command: 'test' }, ['test', '--no-autofix'], []],
  [{ command: 'pr' }, ['pr'], ['GITHUB_TOKEN']],
])('with %j runs %j, and gives the token as %j', (inputs, argv, names) => {
  const { call } = run({ ...inputs, token: 'a-token' });
  expect(call.argv).toEqual(argv);
  expect(Object.keys(call.env).filter((name) => call.env[name] === 'a-token')).toEqual(names);
});

it.each([
  [{ command: 'npx playwright test' }, 'Unknown command "npx playwright test"'],
  [{ args: "-g it's" }, 'A quote is not closed in the input `args`'],
])('starts nothing for %j', (inputs, title) => {
  const { status, stderr, call } = run(inputs);
  expect([status, stderr.split('\n')[0], call]).toEqual([1, title, undefined]);
});

it('declares each output that it sets', () => {
  const names = run({ command: 'test' }).outputs.match(/\w+(?==)/g);
  expect(Object.entries(action.outputs).map(([name, { value }]) => [name, value])).toEqual(
    names.map((name) => [name, `\${{ steps.${step.id}.outputs.${name} }}`]),
  );
});

it('says when it is not built', () => {
  const path = join(home, 'clone');
  mkdirSync(path);
  expect(run({}, { path })).toMatchObject({ status: 1, stderr: expect.stringContaining('is not built') });
});

it('is shipped, beside the CLI that it starts', () => {
  const manifest = JSON.parse(readFileSync(join(import.meta.dirname, '../../../../package.json'), 'utf8'));
  expect(manifest.files).toContain('action.yml');
  expect(manifest.bin).toEqual({ stably: 'dist/cli.js' });
});
