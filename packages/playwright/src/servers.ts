import { tmpdir, userInfo } from 'node:os';
import { join } from 'node:path';
import { StablyError, unique, type Project } from '@stably/contracts';
import { lock } from 'proper-lockfile';
import { launch } from './launch';
import { isListening, localPort, ownerOf } from './listeners';
import type { SuiteConfig } from './protocol';
import { coolDown, warmUp } from './standby';
import type { Suite } from './suite';

export interface Servers {
  /** The suite, with any variables that Playwright set while it started the servers. */
  suite: Suite;
  config: SuiteConfig;
  /** Whether the app under test was started here, from the workspace's files. */
  owned: boolean;
  stop(): Promise<void>;
}

/**
 * Starts the config's `webServer` once, through Playwright itself, for all the runs that follow.
 * `projectFor` adds the projects that the server commands name.
 */
export function startServers(
  suite: Suite,
  projectFor: (config: SuiteConfig) => Project,
  say: (message: string) => void,
): Promise<Servers> {
  return new Promise((resolve, reject) => {
    const releases: (() => Promise<void>)[] = [];
    let claim: Pick<Servers, 'config' | 'owned'> | undefined;
    let reason = '';
    const ended = launch(
      { ...suite, spares: [] },
      {
        role: 'host',
        args: [],
        overlay: new Map(),
        handlers: {
          configured: async (config) => {
            const ports = config.servers.map((server) => localPort(server.url));
            for (const port of unique(ports.filter((port) => port !== undefined)).sort()) {
              releases.push(await takeTurn(port, say));
            }
            const reuse = await checkPorts(suite.root, projectFor(config), config, say);
            const local = config.baseURLs.every((url) => ports.includes(localPort(url) ?? NaN));
            claim = { config, owned: ports.length > 0 && local && !reuse.includes(true) };
            return reuse;
          },
          hold: (env) =>
            new Promise((letGo) => {
              const stop = async (): Promise<void> => {
                letGo();
                await ended;
              };
              if (claim) resolve({ ...claim, suite: { ...suite, env }, stop });
            }),
          end: ({ errors }) => void (reason = errors.map((error) => error.message).join('\n')),
        },
      },
    ).finally(() => {
      coolDown(suite);
      return Promise.allSettled(releases.map((release) => release()));
    });
    warmUp(suite);
    ended.then(({ output }) => {
      const detail = [reason, output].filter(Boolean).join('\n');
      const commands = claim?.config.servers.map((server) => `\`${server.command}\``).join(' and ');
      reject(
        commands
          ? new StablyError('The web server did not start.', detail, `Run ${commands} to see why.`)
          : unloadable(suite, detail),
      );
    }, reject);
  });
}

/** Reads the config, for a job that runs no test. */
export async function withoutServers(suite: Suite): Promise<Servers> {
  const stopper = new AbortController();
  let config: SuiteConfig | undefined;
  const configured = (read: SuiteConfig): Promise<never> => {
    config = read;
    stopper.abort();
    return new Promise(() => {});
  };
  warmUp(suite);
  const { output } = await launch(
    { ...suite, spares: [] },
    {
      role: 'host',
      args: [],
      overlay: new Map(),
      handlers: { configured },
      stop: stopper.signal,
    },
  );
  const stop = async (): Promise<void> => coolDown(suite);
  if (config) return { suite, config, owned: false, stop };
  await stop();
  throw unloadable(suite, output);
}

function unloadable({ config }: Suite, detail: string): StablyError {
  return new StablyError('The Playwright config did not load.', detail, `Correct ${config}.`);
}

async function takeTurn(port: number, say: (message: string) => void): Promise<() => Promise<void>> {
  const path = join(tmpdir(), `stably-${userInfo().uid}-port-${port}`);
  // A lock that went stale while this process was busy is no reason to crash: `checkPorts` still guards the port.
  const options = { realpath: false, stale: 10_000, onCompromised: () => {} };
  return lock(path, options).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== 'ELOCKED') throw error;
    say(`Waiting for another run to finish with port ${port}`);
    return lock(path, { ...options, retries: { forever: true, factor: 1, minTimeout: 200 } });
  });
}

/** Answers which servers are already up, and refuses to go on against anything but the app under test. */
async function checkPorts(
  root: string,
  project: Project,
  { servers, baseURLs }: SuiteConfig,
  say: (message: string) => void,
): Promise<boolean[]> {
  const ports = servers.map((server) => localPort(server.url));
  const tested = baseURLs.map(localPort);
  const up = new Set<number | undefined>();
  for (const port of unique([...ports, ...tested])) {
    if (port === undefined || !(await isListening(port))) continue;
    const owner = ownerOf(port, root, project);
    const mustBeKnown = ports.includes(port) && (tested.length === 0 || tested.includes(port));
    if (owner.verdict === 'other' || (owner.verdict === 'unknown' && mustBeKnown)) {
      throw new StablyError(
        `Port ${port} is taken by something other than the app that ${project.name} tests.`,
        `${owner.description} listens there, so the tests could run against the wrong app.`,
        'Stop it and run again.',
      );
    }
    if (ports.includes(port)) say(`Using the server that is already on port ${port}`);
    up.add(port);
  }
  return ports
    .map((port) => port === undefined || up.has(port))
    .map((reuse, index) => reuse && !!servers[index]?.url);
}
