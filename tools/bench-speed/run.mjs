// The speed benchmark. docs/speed-benchmark.md has the method and the options.
import { rmSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { installPacked, SHOP } from '../scratch.mjs';
import * as overheads from './overheads.mjs';
import * as repairs from './repairs.mjs';
import * as scale from './scale.mjs';
import { suiteOf } from './workspace.mjs';

const CASES = { ...repairs, ...overheads, ...scale };
const MOST_MEGABYTES = 500;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { seed: { type: 'string', default: '1' }, keep: { type: 'boolean' } },
});
const unknown = positionals.find((name) => !(name in CASES));
if (unknown || !/^\d+$/.test(values.seed)) {
  console.error(
    `${unknown ?? values.seed} is no case or seed. The cases are ${Object.keys(CASES).join(', ')}.`,
  );
  process.exit(2);
}

function verdictOn({ ours, theirs, ratio, least, most, added, within, megabytes }) {
  if (least) return [`${ratio.toFixed(1)}x faster`, `at least ${least}x`, ratio >= least];
  if (most) return [`${ratio.toFixed(2)}x`, `at most ${most}x`, ratio <= most];
  if (added) return [`${(ours - theirs).toFixed(2)} s added`, `at most ${added} s`, ours - theirs <= added];
  return [
    `${megabytes} MB`,
    `${within} s, ${MOST_MEGABYTES} MB`,
    ours <= within && megabytes <= MOST_MEGABYTES,
  ];
}

const installed = installPacked(SHOP);
const made = [];
const suite = async (options) => {
  made.push(await suiteOf(installed, { ...options, seed: Number(values.seed) }));
  return made.at(-1);
};
const time = (value) => (value === undefined ? '' : `${value.toFixed(value < 10 ? 2 : 1)} s`);
try {
  console.log('| Work | stably | Against | Result | Target | Met |\n| --- | --- | --- | --- | --- | --- |');
  for (const name of positionals.length > 0 ? positionals : Object.keys(CASES)) {
    for (const row of await CASES[name](suite)) {
      const [result, target, met] = verdictOn(row);
      console.log(
        `| ${[row.work, time(row.ours), time(row.theirs), result, target, met ? 'yes' : 'no'].join(' | ')} |`,
      );
      if (!met) process.exitCode = 1;
    }
  }
} finally {
  if (values.keep) console.log(made.map(({ root }) => root).join('\n'));
  else
    for (const folder of [installed, ...made.map(({ home }) => home)])
      rmSync(folder, { recursive: true, force: true });
}
