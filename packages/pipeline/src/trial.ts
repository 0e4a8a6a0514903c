import { existsSync, realpathSync } from 'node:fs';
import { delimiter, join, sep } from 'node:path';
import { StablyError, type GraphNode } from '@stably/contracts';
import { copyWorkspace, createSources, readBaseline, writeBaseline } from '@stably/workspace';
import type { Context } from './job';
import { Session } from './session';

type Files = ReadonlyMap<string, string | undefined>;

/** These tie a process to the user's Nx daemon, graph or running command. */
const TIES = /^NX_(\w*SOCKET_DIR|INVOCATION_\w+|FORCE_REUSE_CACHED_GRAPH|PROJECT_GRAPH_CACHE_DIRECTORY)$/;

/**
 * Opens the session's project in a scratch copy of the working tree, in which `files` replaces or deletes paths.
 * The session's own servers must be down. The trial's `sources` read the copy; its `repository` is the user's.
 */
export async function withTrial<T>(
  session: Session,
  files: Files,
  use: (trial: Session) => Promise<T>,
): Promise<T> {
  requireOwnServer(session);
  return withTrialOf(session.context, session.node, files, use);
}

/** A trial of any e2e project. */
export async function withTrialOf<T>(
  context: Context,
  node: GraphNode,
  files: Files,
  use: (trial: Session) => Promise<T>,
): Promise<T> {
  const { root, remove } = await copyWorkspace(context.root, context.repository, files);
  try {
    const baseline = readBaseline(context.root, node.name);
    if (baseline) writeBaseline(root, node.name, baseline);
    const inCopy: Context = {
      ...context,
      root,
      project: node.name,
      sources: createSources(root),
      relocate: (env) => relocated(env, [context.root, realpathSync(context.root)], root),
    };
    return await Session.with(inCopy, node, (trial) => {
      requireOwnServer(trial);
      return use(trial);
    });
  } finally {
    remove();
  }
}

function requireOwnServer({ servers, node }: Session): void {
  if (servers.owned) return;
  throw new StablyError(
    `${node.name} runs against a server that stably did not start, so other app code cannot be tried.`,
    'A trial needs a server of its own, built from the tried code.',
    "Stop any server that is already running, and let the Playwright config's `webServer` start the app at `baseURL`.",
  );
}

function relocated(env: NodeJS.ProcessEnv, realRoots: string[], root: string): NodeJS.ProcessEnv {
  const move = (path: string): string => {
    const real = realRoots.find((folder) => `${path}${sep}`.startsWith(folder + sep));
    const moved = real && root + path.slice(real.length);
    return moved && existsSync(moved) ? moved : path;
  };
  const kept = Object.entries(env)
    .filter(([name]) => !TIES.test(name))
    .map(([name, value]) => [
      name,
      name === 'HOME' ? value : value?.split(delimiter).map(move).join(delimiter),
    ]);
  return {
    ...Object.fromEntries(kept),
    NX_WORKSPACE_ROOT_PATH: root,
    NX_CACHE_DIRECTORY: join(root, '.nx/cache'),
    NX_WORKSPACE_DATA_DIRECTORY: join(root, '.nx/workspace-data'),
    NX_DAEMON: 'false',
    NX_NO_CLOUD: 'true',
    NX_SKIP_REMOTE_CACHE: 'true',
    // Or `pnpm exec` finds that node_modules has moved, and installs again through the links.
    pnpm_config_verify_deps_before_run: 'false',
  };
}
