import { existsSync, readFileSync } from 'node:fs';
import { StablyError } from '@stably/contracts';
import { digest } from '@stably/workspace';
import envCi from 'env-ci';
import { z } from 'zod';
import type { Checkout } from './checkout';
import { parentsOf } from './commits';

const BRANCH = 'stably/auto-fix';

const sideSchema = z.object({
  ref: z.string(),
  sha: z.string().optional(),
  repo: z.object({ full_name: z.string() }).nullish(),
});
const eventSchema = z.object({ pull_request: z.object({ number: z.number(), head: sideSchema }) });

export interface UnderTest {
  /** Undefined on a detached HEAD that nothing explains. */
  branch?: string;
  /** The branch's own commit: HEAD, unless that is the merge which GitHub made for a pull request. */
  commit: string;
  pull?: { number: number; fromFork: boolean };
}

/** A sibling of the default branch's name, since `a` and `a/b` cannot both exist. The digest tells `x/y` from `x-y`. */
export function branchFor(base: string, defaultBranch: string | undefined): string {
  if (base === defaultBranch) return BRANCH;
  const words = base.toLowerCase().match(/[a-z\d]+/g) ?? [];
  return [BRANCH, words.join('-').slice(0, 60), digest(base).slice(0, 8)].filter(Boolean).join('-');
}

function pullOfEvent({ env }: Checkout): z.infer<typeof eventSchema>['pull_request'] | undefined {
  const { GITHUB_EVENT_PATH: path, GITHUB_HEAD_REF: ref, GITHUB_REF = '' } = env;
  if (path && existsSync(path)) return eventSchema.safeParse(eventAt(path)).data?.pull_request;
  const number = /^refs\/pull\/(\d+)\//.exec(GITHUB_REF)?.[1];
  return ref && number ? { number: Number(number), head: { ref } } : undefined;
}

function eventAt(path: string): unknown {
  try {
    return JSON.parse(readFileSync(path, 'utf8'));
  } catch (error) {
    throw new StablyError(
      `GITHUB_EVENT_PATH is ${path}, which cannot be read.`,
      (error as Error).message,
      "Point it at the event's JSON, or unset it.",
    );
  }
}

async function locate(checkout: Checkout): Promise<UnderTest> {
  const { env, head, root, repository } = checkout;
  const [event, current] = [pullOfEvent(checkout), await repository.branch()];
  if (event) {
    const { ref, sha, repo } = event.head;
    const [, merged] = await parentsOf(checkout, head);
    const isBuilt = head === env['GITHUB_SHA'] && /^refs\/pull\/\d+\/merge$/.test(env['GITHUB_REF'] ?? '');
    const commit = merged && head !== sha && (merged === sha || isBuilt) ? merged : head;
    const name = env['GITHUB_REPOSITORY']?.toLowerCase();
    // A fork that was deleted is null.
    const fromFork = repo === null || (!!repo && !!name && repo.full_name.toLowerCase() !== name);
    // `pull_request_target` checks out the base, unless told otherwise.
    if (!current || current === ref || commit === sha)
      return { branch: ref, commit, pull: { number: event.number, fromFork } };
  }
  if (current) return { branch: current, commit: head };
  const ci = envCi({ env, cwd: root });
  return { branch: ci.service && (ci.isPr ? ci.prBranch : ci.branch), commit: head };
}

export async function underTest(checkout: Checkout): Promise<UnderTest> {
  const found = await locate(checkout);
  const branch = checkout.base ?? found.branch;
  const own = [branch, found.branch].find((name) => name === BRANCH || name?.startsWith(`${BRANCH}-`));
  if (own) {
    throw new StablyError(
      `${own} is stably's own branch.`,
      'Repairs of its repairs would never end.',
      'Run `stably pr` on the branch that the repairs are for.',
    );
  }
  return { ...found, branch };
}

export function requireBranch({ branch }: UnderTest): string {
  if (branch) return branch;
  throw new StablyError(
    'HEAD is detached.',
    'Neither git nor the CI build says which branch is under test.',
    'Name it with `--base`.',
  );
}
