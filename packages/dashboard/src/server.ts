import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import { StablyError, type GraphNode } from '@stably/contracts';
import { createApp } from './app';
import { hostNameOf, Hosts, reachableName } from './hosts';
import { Jobs } from './jobs';
import { Keys } from './keys';
import { Projects } from './projects';
import { Queue } from './queue';

const LAST_PORT = 65535;

export interface DashboardOptions {
  root: string;
  /** As the user typed it. 0 takes any free one. */
  port: string;
  host: string;
  /** Further names under which it is reached, such as a proxy's. */
  allowedHosts: string[];
  /** The folder of the browser bundle. */
  assets: string;
  /** The CLI's script, and the flags that every run gets. */
  cli: [string, ...string[]];
  env: NodeJS.ProcessEnv;
  /** Lists the projects that have a Playwright config. */
  projects(): Promise<GraphNode[]>;
  onFault(error: unknown): void;
}

export interface Dashboard {
  url: string;
  /** Random, and so fit to print. `STABLY_API_KEY` works as well. */
  token: string;
  /** Also ends its runs. */
  close(): Promise<void>;
}

function portOf(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= LAST_PORT) return Number(text);
  throw new StablyError(
    `--port ${JSON.stringify(text)} is not a port.`,
    `A port is a whole number up to ${LAST_PORT}.`,
    'Give one, or 0 for any that is free.',
  );
}

function listeningFault({ code, message }: NodeJS.ErrnoException, host: string, port: number): StablyError {
  const another = 'Give another with --port, or --port 0 for any that is free.';
  if (code === 'EADDRINUSE')
    return new StablyError(`Port ${port} is taken.`, `Another program listens there on ${host}.`, another);
  if (code === 'EACCES') return new StablyError(`Port ${port} is not open to this user.`, '', another);
  return new StablyError(
    `The dashboard cannot listen on ${host}.`,
    message,
    'Give --host an address of this machine, or 0.0.0.0 for all of them.',
  );
}

export async function startDashboard(options: DashboardOptions): Promise<Dashboard> {
  const { root, env, host, onFault } = options;
  const port = portOf(options.port);
  const bound = hostNameOf('--host', host);
  const allowed = options.allowedHosts.map((name) => hostNameOf('--allow-host', name));
  const services = {
    ...{ root, env, onFault },
    keys: new Keys(env['STABLY_API_KEY']?.trim()),
    jobs: new Jobs(root),
    projects: new Projects(options.projects),
    queue: new Queue(root, options.cli, env),
  };
  const app = createApp(services, new Hosts(bound, allowed), options.assets);
  // `publish` uses fetch in this process, so Request and Response stay Node's own.
  const server = createServer(getRequestListener(app, { overrideGlobalObjects: false }));
  await once(server.listen(port, host), 'listening').catch((error: NodeJS.ErrnoException) => {
    throw listeningFault(error, host, port);
  });
  return {
    url: `http://${reachableName(bound)}:${(server.address() as AddressInfo).port}`,
    token: services.keys.token,
    async close() {
      server.close().closeAllConnections();
      await services.queue.close();
    },
  };
}
