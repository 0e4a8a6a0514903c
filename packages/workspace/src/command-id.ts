import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { digest } from './digest';

function startOf(pid: string): string | undefined {
  const stat = `/proc/${pid}/stat`;
  // Slim containers have no `ps`, and hand out the same pids every time.
  return existsSync(stat)
    ? readFileSync(stat, 'utf8').split(') ').at(-1)?.split(' ')[19]
    : spawnSync('ps', ['-o', 'lstart=', '-p', pid], { encoding: 'utf8' }).stdout;
}

/** The same for all the tasks of an Nx command: they share its process, and its start tells it from an earlier one. */
export function commandId(env: NodeJS.ProcessEnv = process.env): string {
  const pid =
    env['NX_INVOCATION_ANCESTOR_PIDS']?.split(',').at(-1) ??
    env['NX_INVOCATION_ROOT_PID'] ??
    String(process.ppid);
  return digest(`${pid} ${startOf(pid)}`);
}
