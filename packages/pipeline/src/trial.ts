import { existsSync, realpathSync } from 'node:fs';
import { delimiter, join, sep } from 'node:path';
import { StablyError, type GraphNode } from '@stably/contracts';
import { copyWorkspace, createSources } from '@stably/workspace';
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
  return withCopy(session.context, session.node, files, (copy) =>
    Session.with(copy, session.node, (trial) => {
      requireOwnServer(trial);
      return use(trial);
    }),
  );
}

/** The copy alone, for any e2e project, with no server started. */
export async function withCopy<T>(
  context: Context,
  node: GraphNode,
  files: Files,
  use: (copy: Context) => Promise<T>,
): Promise<T> {
  const { root, remove } = await copyWorkspace(context.root, context.repository, files);
  try {
    return await use({
      ...context,
      root,
      realRoot: context.realRoot ?? context.root,
      project: node.name,
      consultant: undefined,
      recorded: undefined,
      sources: createSources(root),
      relocate: (env) => relocated(env, [context.root, realpathSync(context.root)], root),
    });
  } finally {
    remove();
  }
}

export function requireOwnServer({ servers, node }: Session): void {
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
