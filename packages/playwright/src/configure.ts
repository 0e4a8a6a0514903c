import { dirname, join, resolve } from 'node:path';
import type { PlaywrightTestConfig } from '@playwright/test';
import { unique } from '@stably/contracts';
import type { Call } from './channel';
import type { Orders } from './protocol';

type Config = PlaywrightTestConfig;
type WebServer = Extract<Config['webServer'], { command: string }>;
type Holder = { webServer?: Config['webServer'] };

function serversOf(config: Config): WebServer[] {
  return [config, ...(config.projects ?? [])].flatMap((holder) => (holder as Holder).webServer ?? []);
}

function urlOf(server: WebServer): string | undefined {
  return server.url ?? (server.port ? `http://localhost:${server.port}` : undefined);
}

/** Without this, Playwright kills `nx run` outright and the server that it started lives on. */
function stoppable(server: WebServer): WebServer {
  return { gracefulShutdown: { signal: 'SIGTERM', timeout: 2000 }, ...server };
}

/** The user's config for their own run. */
export function forRecording(config: Config): Config {
  const { webServer } = config;
  if (!webServer) return config;
  return { ...config, webServer: Array.isArray(webServer) ? webServer.map(stoppable) : stoppable(webServer) };
}

/** Where the config says that the app is. */
export function appUrlsOf(config: Config): string[] {
  const baseURLs = [config, ...(config.projects ?? [])].map(({ use }) => use?.baseURL);
  return [...baseURLs, ...serversOf(config).map(urlOf)].filter((url) => url !== undefined);
}

/** Nothing of a run may reach the working tree: no reports, traces or snapshots. */
function confined(orders: Orders): Config {
  return {
    reporter: join(__dirname, 'reporter.cjs'),
    outputDir: join(orders.scratch, 'output'),
    updateSnapshots: 'none',
  };
}

/** The user's config for a run against servers that are already up. */
export function forTests(config: Config, orders: Orders): Config {
  const unrecorded = { trace: 'off', video: 'off', screenshot: 'off' } as const;
  return {
    ...config,
    ...confined(orders),
    webServer: undefined,
    maxFailures: 0,
    use: { ...config.use, ...unrecorded },
    projects: config.projects?.map((project) => {
      const own = (project as Holder).webServer;
      const baseURL =
        project.use?.baseURL ?? config.use?.baseURL ?? (own && 'port' in own ? urlOf(own) : undefined);
      const use = { ...project.use, ...unrecorded, ...(baseURL && { baseURL }) };
      return { ...project, webServer: undefined, outputDir: undefined, use };
    }),
  };
}

/** A config that starts the user's servers, once their ports are ours, and runs no test. */
export async function forServers(config: Config, orders: Orders, call: Call): Promise<Config> {
  const projects = config.projects?.length ? config.projects : [config];
  const servers = unique(serversOf(config));
  const folders = (pick: (project: (typeof projects)[number]) => string): string[] =>
    unique(projects.map((project) => resolve(dirname(orders.config), pick(project))));
  const reuse = await call('configured', {
    servers: servers.map((server) => ({ command: server.command, url: urlOf(server) })),
    baseURLs: unique(projects.flatMap((project) => project.use?.baseURL ?? config.use?.baseURL ?? [])),
    testDirs: folders((project) => project.testDir ?? config.testDir ?? '.'),
    outputDirs: folders((project) => project.outputDir ?? config.outputDir ?? 'test-results'),
    dependencies: Object.fromEntries(
      (config.projects ?? []).map(({ name = '', dependencies = [] }) => [name, dependencies]),
    ),
  });
  const started = servers.map((server, index) => ({
    ...stoppable(server),
    reuseExistingServer: reuse[index],
    stdout: 'pipe' as const,
  }));
  return {
    ...confined(orders),
    globalSetup: join(__dirname, 'hold.cjs'),
    // Playwright takes `baseURL` from a lone server's port, but not from a list.
    webServer: started.length === 1 && !Array.isArray(config.webServer) ? started[0] : started,
  };
}
