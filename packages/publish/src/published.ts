import type { HeldBack } from '@stably/report';

export type Env = Record<string, string | undefined>;

export interface PublishOptions {
  root: string;
  mode: 'pull-request' | 'commit';
  /** Whether `commit` mode pushes. A pull request always needs a push. */
  push?: boolean;
  /** Check and report, and change nothing. */
  dryRun?: boolean;
  /** Default: `origin`. */
  remote?: string;
  /** The branch under test. Default: the checked-out one, or the CI build's. */
  base?: string;
  env: Env;
  /** Gets each step and each repair that is held back. `Published.message` is left to the caller. */
  say(message: string): void;
}

export interface Published {
  version: 1;
  /**
   * `opened`, `updated`, `unchanged`: the pull request holds the repairs. `withdrawn`: it now says that it is outdated.
   * `patch`: the token may not write, so the repairs are in a file. `stale`: a newer run has the say.
   * `committed`, `pushed`: commit mode. `nothing`: there is no repair to publish.
   */
  outcome:
    | 'opened'
    | 'updated'
    | 'unchanged'
    | 'withdrawn'
    | 'patch'
    | 'stale'
    | 'committed'
    | 'pushed'
    | 'nothing'
    | 'dry-run';
  /** The outcome, for people. */
  message: string;
  base?: string;
  branch?: string;
  commit?: string;
  /** Addresses. */
  pullRequest?: string;
  comment?: string;
  /** From the workspace root. */
  patch?: string;
  /** What the branch or the patch holds, or would after a dry run. `kept` ones come from an earlier run's branch. */
  published: { project: string; issue: string; rootCause: string; files: string[]; kept: boolean }[];
  heldBack: HeldBack[];
}
