// Scores the shipped screenshot judge on pairs that Chromium renders. See docs/screenshot-benchmark.md.
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { load } from '../load.mjs';
import { SETS } from './pages.mjs';
import { render } from './render.mjs';

function judgeAll(folder) {
  const judge = load('pixels/src/index.ts').judgeScreenshots;
  const read = (file) => readFileSync(join(folder, file));
  return JSON.parse(read('pairs.json'))
    .filter(({ change, rejected }) => change || rejected)
    .map(({ isReworded, unvouched, density, ...pair }) => {
      const verdictOf = (circumstances) => judge(read(pair.expected), read(pair.actual), circumstances);
      const alone = verdictOf({ density });
      if (isReworded) return { ...pair, alone, afterGreen: { isNoise: false, reason: 'its text changed' } };
      return { ...pair, alone, afterGreen: unvouched ? verdictOf({ density, unvouched }) : alone };
    });
}

const accepted = (pairs, when) => pairs.filter((pair) => pair[when].isNoise).length;
const tally = (pairs) => ({
  pairs: pairs.length,
  afterGreen: accepted(pairs, 'afterGreen'),
  alone: accepted(pairs, 'alone'),
});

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
for (const pair of noise.filter(({ afterGreen }) => !afterGreen.isNoise))
  console.log(`${pair.actual} (${pair.about}): declined ${pair.noise}, as ${pair.afterGreen.reason}`);
const passed = changes.filter(({ afterGreen, alone }) => afterGreen.isNoise || alone.isNoise);
for (const pair of passed)
  console.log(`${pair.actual} (${pair.about}): ACCEPTED ${pair.change}, under ${pair.noise ?? 'no noise'}`);
console.table(tallyBy(noise, (pair) => pair.noise));
console.table(tallyBy(changes, (pair) => pair.change.split(':')[0]));
console.log(
  JSON.stringify({
    noise: tally(noise),
    changes: tally(changes),
    changesWithNoise: tally(changes.filter((pair) => pair.noise)),
    changesThatPlaywrightPasses: tally(changes.filter(({ rejected }) => !rejected)),
  }),
);
process.exitCode = passed.length > 0 ? 1 : 0;
