import { rmSync } from 'node:fs';

/** The seconds that a command takes. It must end with the given exit code. */
export async function seconds(start, expected = 0) {
  const startedAt = performance.now();
  const { code, output } = await start();
  if (code !== expected) throw new Error(`Exit code ${code}, not ${expected}:\n${output.slice(-3000)}`);
  return (performance.now() - startedAt) / 1000;
}

/** Runs the measurements in turn, round after round, and gives the median of each. */
export async function medians(rounds, measurements) {
  const times = measurements.map(() => []);
  for (let round = 0; round < rounds; round++)
    for (const [index, measure] of measurements.entries()) times[index].push(await measure());
  return times.map((own) => own.sort((a, b) => a - b)[Math.floor(rounds / 2)]);
}

export function playwright(workspace, ...args) {
  return workspace.start('playwright', ['test', '-c', 'apps/shop-e2e', '--reporter=dot', ...args]).done;
}

export function forget(workspace) {
  rmSync(workspace.path('.stably'), { recursive: true, force: true });
}

/** `fix` with no cache, record or fingerprint. */
export function coldFix(workspace) {
  forget(workspace);
  return seconds(() => workspace.nx('run shop-e2e:fix --skipNxCache'));
}
