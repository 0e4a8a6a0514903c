// Scores the shipped screenshot judge on pairs that Chromium renders. See docs/screenshot-benchmark.md.
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { buildSync } from 'esbuild';
import { SETS } from './pages.mjs';
import { render } from './render.mjs';

const root = join(import.meta.dirname, '../..');

function loadJudge(folder) {
  const outfile = join(folder, 'judge.cjs');
  buildSync({
    entryPoints: [join(root, 'packages/pixels/src/index.ts')],
    bundle: true,
    platform: 'node',
    outfile,
  });
  return createRequire(import.meta.url)(outfile).judgeScreenshots;
}

function judgeAll(folder) {
  const judge = loadJudge(folder);
  const read = (file) => readFileSync(join(folder, file));
  return JSON.parse(read('pairs.json'))
    .filter(({ change, rejected }) => change || rejected)
    .map((pair) => ({ ...pair, ...judge(read(pair.expected), read(pair.actual), pair.density) }));
}

const tally = (pairs) => ({ pairs: pairs.length, accepted: pairs.filter(({ isNoise }) => isNoise).length });

function tallyBy(pairs, kindOf) {
  const kinds = [...new Set(pairs.map(kindOf))].sort();
  return Object.fromEntries(
    kinds.map((kind) => [kind, tally(pairs.filter((pair) => kindOf(pair) === kind))]),
  );
}

const [name = 'held-out', cache, ...extra] = process.argv.slice(2);
if (!Object.hasOwn(SETS, name) || extra.length > 0) {
  console.error(
    `Usage: npm run bench:screenshots -- [${Object.keys(SETS).join('|')}] [folder for the images]`,
  );
  process.exit(2);
}
// npm runs scripts from the package's root, wherever the command was typed.
const folder = cache
  ? resolve(process.env.INIT_CWD ?? '.', cache, name)
  : mkdtempSync(join(tmpdir(), 'stably-screenshots-'));
if (!cache) process.on('exit', () => rmSync(folder, { recursive: true }));
if (!existsSync(join(folder, 'pairs.json'))) await render(SETS[name], folder);

const judged = judgeAll(folder);
const noise = judged.filter(({ change }) => !change);
const changes = judged.filter(({ change }) => change);
for (const pair of noise.filter(({ isNoise }) => !isNoise))
  console.log(`${pair.actual} (${pair.about}): declined ${pair.noise}, as ${pair.reason}`);
for (const pair of changes.filter(({ isNoise }) => isNoise))
  console.log(`${pair.actual} (${pair.about}): ACCEPTED ${pair.change}, under ${pair.noise ?? 'no noise'}`);
console.table(tallyBy(noise, (pair) => pair.noise));
console.table(tallyBy(noise, (pair) => (pair.nativeCheckbox ? 'native checkbox' : 'styled checkbox')));
console.table(tallyBy(changes, (pair) => pair.change.split(':')[0]));
console.log(
  JSON.stringify({
    noise: tally(noise),
    changes: tally(changes),
    changesWithNoise: tally(changes.filter((pair) => pair.noise)),
    changesThatPlaywrightPasses: tally(changes.filter(({ rejected }) => !rejected)),
  }),
);
process.exitCode = tally(changes).accepted > 0 ? 1 : 0;
