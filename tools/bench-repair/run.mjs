// The repair benchmark. README.md has the options and the format of a case.
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import PQueue from 'p-queue';
import { repository } from '../scratch.mjs';
import { check } from './check.mjs';
import { initTemplate, install, installPlugin, writeTemplate } from './install.mjs';
import { judge } from './judge.mjs';
import { loadCases } from './load-cases.mjs';
import { isMiss, meetsTargets, score } from './score.mjs';

const CHECK_BATCH = 16;

const { values: options, positionals: ids } = parseArgs({
  allowPositionals: true,
  options: {
    app: { type: 'string' },
    check: { type: 'boolean' },
    'held-out': { type: 'boolean' },
    jobs: { type: 'string', default: '2' },
    keep: { type: 'boolean' },
    model: { type: 'boolean' },
  },
});
const jobs = Number(options.jobs);
if (options.model && !process.env.ANTHROPIC_API_KEY) {
  console.error('--model needs ANTHROPIC_API_KEY. Set it, or leave the option out.');
  process.exit(2);
}

async function checkAll(cases, templates, scratch) {
  let invalid = 0;
  for (let start = 0; start < cases.length; start += CHECK_BATCH) {
    for (const [{ id }, problems] of await check(
      cases.slice(start, start + CHECK_BATCH),
      templates,
      scratch,
      jobs,
    )) {
      console.log([`${problems.length > 0 ? '✖' : '✔'} ${id}`, ...problems].join('\n    '));
      if (problems.length > 0) invalid += 1;
    }
  }
  console.log(JSON.stringify({ cases: cases.length, invalid }));
  return invalid === 0;
}

async function judgeAll(cases, templates) {
  installPlugin();
  await Promise.all(Object.values(templates).map(initTemplate));
  const folder = join(repository, 'tmp/bench-repair', new Date().toISOString().replaceAll(':', '-'));
  mkdirSync(folder, { recursive: true });
  console.log(`Misses go to ${folder}`);

  async function judgeOne(benchCase) {
    const { id, app, kind, heldOut } = benchCase;
    const started = Date.now();
    const { log, report, kept, ...outcome } = await judge(benchCase, templates[app], options);
    const seconds = Math.round((Date.now() - started) / 1000);
    const categories = `${outcome.reported.join('+')}${outcome.rightCategory === false ? ' (wrong category)' : ''}`;
    const mark = isMiss(outcome) ? '✖' : '✔';
    console.log(
      mark,
      outcome.verdict.padEnd(11),
      id.padEnd(36),
      `${seconds} s`.padStart(5),
      categories,
      kept ?? '',
    );
    if (isMiss(outcome)) {
      writeFileSync(join(folder, `${id}.log`), log);
      if (report) writeFileSync(join(folder, `${id}.report.json`), JSON.stringify(report, null, 2));
    }
    return { id, app, kind, heldOut, seconds, ...outcome };
  }

  const results = await new PQueue({ concurrency: jobs }).addAll(
    cases.map((benchCase) => () => judgeOne(benchCase)),
  );
  writeFileSync(join(folder, 'results.json'), JSON.stringify(results, null, 2));
  const counts = {
    all: score(results),
    development: score(results.filter(({ heldOut }) => !heldOut)),
    heldOut: score(results.filter(({ heldOut }) => heldOut)),
  };
  console.log(JSON.stringify(counts));
  return meetsTargets(counts.all);
}

const cases = (await loadCases()).filter(
  ({ id, app, heldOut }) =>
    (ids.length === 0 || ids.some((start) => id.startsWith(start))) &&
    (!options.app || app === options.app) &&
    (!options['held-out'] || heldOut),
);
if (cases.length === 0) throw new Error('No case matches');

install();
const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'stably-bench-')));
try {
  const templates = Object.fromEntries(cases.map(({ app }) => [app, join(scratch, app)]));
  for (const [app, folder] of Object.entries(templates)) writeTemplate(app, folder);
  const passed = options.check ? await checkAll(cases, templates, scratch) : await judgeAll(cases, templates);
  process.exitCode = passed ? 0 : 1;
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
