// Kills, a full disk and two commands at once, on the packed product. docs/safety.md says what must hold.
import { createHash } from 'node:crypto';
import { rmSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { installPacked, SHOP } from '../scratch.mjs';
import { kill } from './kills.mjs';
import { fullDisk, twoAtOnce } from './mishaps.mjs';
import { brokenWorkspace } from './workspace.mjs';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    kills: { type: 'string', default: '200' },
    seed: { type: 'string', default: '1' },
    show: { type: 'boolean' },
  },
});
const installed = installPacked(SHOP);
const hits = {};
let trials = 0;
let faulty = 0;

function note({ what, faults, output }) {
  trials++;
  faulty += Number(faults.length > 0);
  console.log(
    [
      `${faults.length > 0 ? 'FAULT' : 'ok   '} ${what}`,
      ...faults,
      ...(values.show && output ? [output] : []),
    ].join('\n      '),
  );
}

async function inWorkspace(use) {
  const workspace = await brokenWorkspace(installed);
  await use(workspace).finally(() => workspace.remove());
}

function randomFor(number) {
  let drawn = 0;
  return () =>
    createHash('sha256').update(`${values.seed} ${number} ${drawn++}`).digest().readUInt32BE() / 2 ** 32;
}

let next = 0;
async function killMany(workspace) {
  for (let number = ++next; number <= Number(values.kills); number = ++next) {
    const trial = await kill(workspace, number, randomFor(number));
    if (trial.hit) hits[trial.phase] = (hits[trial.phase] ?? 0) + 1;
    note({ ...trial, what: `${number}: ${trial.what}` });
  }
}

const each = (mishap) => () =>
  inWorkspace(async (workspace) => {
    for await (const trial of mishap(workspace)) note(trial);
  });
const PARTS = {
  kills: () => Promise.all([inWorkspace(killMany), inWorkspace(killMany)]),
  together: each(twoAtOnce),
  disk: each(fullDisk),
};

try {
  for (const name of positionals.length > 0 ? positionals : Object.keys(PARTS)) await PARTS[name]();
} finally {
  rmSync(installed, { recursive: true, force: true });
}
console.log(
  `${trials} trials, ${faulty} with faults. Kills that hit a running command: ${JSON.stringify(hits)}`,
);
process.exitCode = faulty > 0 ? 1 : 0;
