import { once } from 'node:events';
import { join } from 'node:path';
import { startDashboard } from '@stably/dashboard';
import { printFault } from './faults';
import type { Ending, Invocation } from './invocation';
import { select } from './selection';

export interface DashboardFlags {
  port: string;
  host: string;
  allowHost?: string[];
}

export async function dashboard(invocation: Invocation, flags: DashboardFlags): Promise<Ending> {
  const { root, config, say } = invocation;
  const stopped = Promise.race(['SIGINT', 'SIGTERM', 'SIGHUP'].map((signal) => once(process, signal)));
  const { url, token, close } = await startDashboard({
    ...{ root, port: flags.port, host: flags.host, allowedHosts: flags.allowHost ?? [] },
    assets: join(import.meta.dirname, 'dashboard'),
    cli: [join(import.meta.dirname, 'cli.js'), ...(config ? [`--config=${config}`] : [])],
    env: process.env,
    async projects() {
      const { graph, projects } = await select({ ...invocation, cwd: root }, {});
      return graph.filter((node) => projects?.includes(node.name) ?? node.config);
    },
    onFault: printFault,
  });
  say(`The dashboard is at ${url}/?token=${token}`);
  say(
    process.env['STABLY_API_KEY']?.trim()
      ? 'The API takes STABLY_API_KEY as its bearer token.'
      : "STABLY_API_KEY is not set, so the API takes that link's token as its bearer token.",
  );
  say('Press Ctrl-C to stop.');

  await stopped;
  await close();
  return { exitCode: 0, document: { url } };
}
