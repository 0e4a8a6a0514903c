import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { connect } from 'node:net';
import { join, sep } from 'node:path';
import type { Project } from '@stably/contracts';

interface Listener {
  pid: string;
  cwd: string;
  args: string[];
  /** The Nx project whose task started it. */
  project?: string;
}

export function localPort(address: string | undefined): number | undefined {
  if (!address || !URL.canParse(address)) return undefined;
  const { hostname, port, protocol } = new URL(address);
  if (!/^((.+\.)?localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/.test(hostname)) return undefined;
  return Number(port) || (protocol === 'https:' ? 443 : 80);
}

export async function isListening(port: number): Promise<boolean> {
  const attempts = ['127.0.0.1', '::1'].map(async (host) => {
    const socket = connect(port, host);
    await once(socket, 'connect');
    socket.destroy();
  });
  return (await Promise.allSettled(attempts)).some((attempt) => attempt.status === 'fulfilled');
}

/** Whether the process on a port is the project's own app, another app of this workspace, or can't be told. */
export function ownerOf(
  port: number,
  root: string,
  project: Project,
): { verdict: 'own' | 'other' | 'unknown'; description: string } {
  const listener = process.platform === 'linux' ? fromProc(port) : fromLsof(port);
  if (!listener) return { verdict: 'unknown', description: 'A process that stably cannot identify' };
  const description = `Process ${listener.pid} (${listener.project ?? listener.args[0]}, in ${listener.cwd})`;
  const isIn = (folder: string, path: string): boolean => `${path}${sep}`.startsWith(join(root, folder, sep));
  if (!isIn('.', listener.cwd)) return { verdict: 'unknown', description };

  const apps = [project, ...project.dependencies];
  if (listener.project) {
    return { verdict: apps.some((app) => app.name === listener.project) ? 'own' : 'other', description };
  }
  const paths = [
    listener.cwd,
    ...listener.args.slice(1).map((arg) => (isIn('.', arg) ? arg : join(listener.cwd, arg))),
  ];
  const own = apps.some((app) =>
    app.root === '.' ? listener.cwd === root : paths.some((path) => isIn(app.root, path)),
  );
  return { verdict: own ? 'own' : listener.cwd === root ? 'unknown' : 'other', description };
}

/** Processes end, and other users' are closed to us. */
function orNothing<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

function fromProc(port: number): Listener | undefined {
  const LISTEN = '0A';
  const sockets = ['tcp', 'tcp6']
    .flatMap((table) => orNothing(() => readFileSync(`/proc/net/${table}`, 'utf8').split('\n')) ?? [])
    .map((row) => row.trim().split(/\s+/))
    .filter(([, local = '', , state]) => state === LISTEN && parseInt(local.slice(-4), 16) === port)
    .map((columns) => `socket:[${columns[9]}]`);
  const pid = readdirSync('/proc').find((pid) =>
    orNothing(() => readdirSync(`/proc/${pid}/fd`))?.some((fd) =>
      sockets.includes(orNothing(() => readlinkSync(`/proc/${pid}/fd/${fd}`)) ?? ''),
    ),
  );
  if (!pid) return undefined;
  const list = (name: string): string[] =>
    readFileSync(`/proc/${pid}/${name}`, 'utf8').split('\0').filter(Boolean);
  return orNothing(() => ({
    pid,
    cwd: readlinkSync(`/proc/${pid}/cwd`),
    args: list('cmdline'),
    project: list('environ')
      .find((entry) => entry.startsWith('NX_TASK_TARGET_PROJECT='))
      ?.split('=')[1],
  }));
}

function fromLsof(port: number): Listener | undefined {
  const field = (name: string, ...args: string[]): string | undefined =>
    spawnSync('lsof', [...args, `-F${name}`], { encoding: 'utf8' })
      .stdout?.split('\n')
      .find((line) => line.startsWith(name))
      ?.slice(1);
  const pid = field('p', '-nP', `-iTCP:${port}`, '-sTCP:LISTEN');
  const cwd = pid && field('n', '-a', '-p', pid, '-d', 'cwd');
  return pid && cwd ? { pid, cwd, args: [field('c', '-p', pid) ?? ''] } : undefined;
}
