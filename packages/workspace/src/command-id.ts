import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { digest } from './digest';

const NX_COMMAND = /bin\/nx(\.js)?(\s|$)/;

function describe(pid: string): { parent?: string; start?: string; command: string } {
  // Slim containers have no `ps`, and hand out the same pids every time.
  if (existsSync(`/proc/${pid}/stat`)) {
    const fields = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ').at(-1)?.split(' ');
    const command = readFileSync(`/proc/${pid}/cmdline`, 'utf8').replaceAll('\0', ' ');
    return { parent: fields?.[1], start: fields?.[19], command };
  }
  const { stdout } = spawnSync('ps', ['-ww', '-o', 'ppid=,lstart=,args=', '-p', pid], { encoding: 'utf8' });
  const [parent, ...words] = stdout?.match(/\S+/g) ?? [];
  return { parent, start: words.slice(0, 5).join(' '), command: words.slice(5).join(' ') };
}

/** Nx 21 and 22 do not tell a task their pid. A variable of our own would make the daemon rebuild its graph. */
function nearestNx(pid: string): string | undefined {
  const { parent, command } = describe(pid);
  return NX_COMMAND.test(command) ? pid : parent && nearestNx(parent);
}

/** The same for all the tasks of an Nx command, or workers of a Playwright run: they share its process, and its start tells it from an earlier one. */
export function commandId(env: NodeJS.ProcessEnv = process.env): string {
  const pid =
    env['NX_INVOCATION_ANCESTOR_PIDS']?.split(',').at(-1) ??
    env['NX_INVOCATION_ROOT_PID'] ??
    (env['NX_TASK_TARGET_PROJECT'] ? nearestNx(String(process.ppid)) : undefined) ??
    String(env['NX_TASK_TARGET_PROJECT'] || env['TEST_WORKER_INDEX'] ? process.ppid : process.pid);
  return digest(`${pid} ${describe(pid).start}`);
}

/** Where the processes of one command keep what they have spent on a model. */
export function ledgerFile(): string {
  return join(tmpdir(), `stably-spend-${commandId()}.json`);
}
