import { watch } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { freePort } from '../scratch.mjs';
import { breakAgain, faultsOf, isRepaired } from './workspace.mjs';

const RECOVER_EVERY = 20;
export const COMMANDS = {
  cli: ['stably', ['fix', '--retry-skipped']],
  nx: ['nx', ['run', 'shop-e2e:fix', '--retrySkipped', '--skipNxCache']],
  test: ['stably', ['test']],
};

/** A kill comes up to this many milliseconds after its phase shows. `apply` begins with the first touch of a test's folder. */
const PHASES = { start: 1000, initializing: 1200, triage: 2200, validation: 2000, apply: 3, test: 3000 };

function untilPhase(workspace, running, phase, signal) {
  if (phase === 'apply')
    return new Promise((resolve) => watch(workspace.path('apps/shop-e2e/src'), { signal }, resolve));
  return new Promise((resolve) => {
    if (phase === 'start' || phase === 'test') resolve();
    running.child.stdout.on('data', () => running.output.includes(phase) && resolve());
  });
}

/** Kills one command at a seeded moment, and answers with what it was and what is wrong. */
export async function kill(workspace, number, random) {
  const pick = (choices) => choices[Math.floor(random() * choices.length)];
  const [phase, signal, reach] = [Object.keys(PHASES), ['SIGKILL', 'SIGINT'], ['process', 'group']].map(pick);
  const command = phase === 'test' ? 'test' : pick(['cli', 'nx']);
  const delay = random() * PHASES[phase];
  breakAgain(workspace);
  // The lock of a killed command takes ten seconds to go stale.
  workspace.env.APP_PORT = String(await freePort());

  const running = workspace.start(...COMMANDS[command]);
  const watching = new AbortController();
  await Promise.race([untilPhase(workspace, running, phase, watching.signal), running.done]);
  if (delay >= 1) await sleep(delay);
  watching.abort();
  const hit = running.child.exitCode === null;
  if (hit) process.kill(reach === 'group' ? -running.child.pid : running.child.pid, signal);
  const faults = await faultsOf(workspace);

  if (number % RECOVER_EVERY === 0) {
    const { code, output } = await workspace.start(...COMMANDS.cli).done;
    if (code !== 0 || !isRepaired(workspace)) faults.push(`the next fix did not repair:\n${output}`);
  }
  return {
    what: `${signal} to the ${reach} of ${command}, ${Math.round(delay)} ms into ${phase}`,
    phase,
    hit,
    faults,
  };
}
