import { plural, StablyError } from '@stably/contracts';
import { renderPullRequest, renderWithdrawal, WITHDRAWN_MARK } from '@stably/report';
import { keyOf, rejectionsIn } from './candidates';
import { readOwnCommit, writeCommit, writeTree, type OwnCommit } from './commits';
import type { GitHub, Pull } from './github';
import { recordPullRequest } from './jobs';
import { isSkipped, withKept } from './keeping';
import { listOf, type Ending, type Publication } from './publication';
import { unpushedError, type Remote } from './remote';
import { isBlobOf, snapshotOf } from './snapshot';

const NOTHING: Ending = { outcome: 'nothing', message: 'There is no repair to publish.' };

/** What the remote and GitHub hold. A dry run may do without `github`. */
export interface Site {
  github?: GitHub;
  remote: Remote;
  base: string;
  baseTip?: string;
  branch: string;
  tip?: string;
  /** From our branch, newest first. */
  pulls: Pull[];
  open?: Pull;
  /** The number of the pull request under test. */
  tested?: number;
}

/** Refuses whatever a push must not replace, or could not. */
async function requireRoom({ checkout }: Publication, site: Site, own: OwnCommit | undefined): Promise<void> {
  const { remote, branch, tip, baseTip, pulls } = site;
  const clash = [...remote.branches.keys()].find(
    (name) => name.startsWith(`${branch}/`) || branch.startsWith(`${name}/`),
  );
  if (clash) {
    throw new StablyError(
      `${checkout.remote} has a branch named ${clash}.`,
      `Git cannot keep ${branch} beside it.`,
      `Rename ${clash}.`,
    );
  }
  if (!tip || own || pulls.some(({ merged_at, head }) => merged_at && head.sha === tip)) return;
  if (baseTip && (await checkout.git.contains(baseTip, tip))) return;
  throw new StablyError(
    `${branch} holds work that stably did not write.`,
    `Someone added, amended or rebased commit ${tip.slice(0, 7)}, and stably never overwrites that.`,
    'Merge its pull request or delete the branch, and run `stably pr` again.',
  );
}

/** Whether the base, further on, has the very files that the repairs make. */
async function isOnBase({ checkout, selection: { draft } }: Publication, baseTip: string): Promise<boolean> {
  if (baseTip === draft.snapshot.commit) return false;
  const { entries } = await snapshotOf(checkout, baseTip);
  return [...draft.files].every(([file, text]) => isBlobOf(text, entries.get(file)?.blob ?? ''));
}

async function withdraw(publication: Publication, site: Site, own: OwnCommit | undefined): Promise<Ending> {
  const { checkout, under, jobs, selection } = publication;
  const { open, github, base } = site;
  if (!open || !own || open.body?.startsWith(WITHDRAWN_MARK)) return NOTHING;
  const pullRequest = open.html_url;
  const isRejected = rejectionsIn(checkout.root, own.repairs);
  if (own.repairs.some((one) => isSkipped(jobs, checkout.head, one) && !isRejected(one))) {
    const message = 'The pull request is left as it is, because a skipped issue points to it.';
    return { outcome: 'nothing', message, pullRequest };
  }
  const why = `Nothing in the pull request is left to repair on ${base}`;
  if (checkout.dryRun) return { outcome: 'dry-run', message: `${why}.`, pullRequest };
  await github?.describe(open, renderWithdrawal(under.commit, checkout.redactor.record(selection.heldBack)));
  return { outcome: 'withdrawn', message: `${why}, and it now says so.`, pullRequest };
}

/** Brings our branch and its pull request up to date. */
export async function updateBranch(publication: Publication, site: Site): Promise<Ending> {
  const { checkout, under, jobs, candidates } = publication;
  const { git, dryRun } = checkout;
  const { github, remote, base, baseTip, branch, tip, pulls, open } = site;
  const parent = under.commit;
  if (!baseTip || !(await git.contains(baseTip, parent))) {
    if (publication.selection.chosen.length === 0) return NOTHING;
    throw unpushedError(checkout, base);
  }

  const own = tip ? await readOwnCommit(checkout, tip) : undefined;
  const moved = own && own.parent !== parent;
  const startsOnBase = !!own && (await git.contains(baseTip, own.parent));
  if (moved && startsOnBase && (await git.contains(own.parent, parent))) {
    const message = `${branch} holds the repairs of a newer commit of ${base}, so this run leaves it alone.`;
    return { outcome: 'stale', message, pullRequest: open?.html_url };
  }
  // What was merged or closed is settled, even where its branch is still there.
  if (own && (open || !pulls.some(({ head }) => head.sha === tip))) {
    const onlySkipped = !!open?.body?.startsWith(WITHDRAWN_MARK);
    publication.selection = await withKept(
      checkout,
      jobs,
      candidates,
      publication.selection,
      own,
      onlySkipped,
    );
  }
  const { selection } = publication;
  const { chosen, draft } = selection;
  if (draft.files.size === 0) return withdraw(publication, site, own);
  if (await isOnBase(publication, baseTip))
    return { outcome: 'nothing', message: `${base} has moved on, and has these repairs already.` };
  await requireRoom(publication, site, own);

  const tree = await writeTree(checkout, draft);
  const isAllKept =
    chosen.every(({ kept }) => kept) && chosen.map(keyOf).join() === own?.repairs.map(keyOf).join();
  const isSame = (isAllKept && startsOnBase) || (!moved && own?.tree === tree);
  const repairs = plural(chosen.length, 'repair');
  if (dryRun || !github) {
    const message = isSame ? `${branch} holds ${repairs} already.` : `${repairs} would go to ${branch}.`;
    return { outcome: 'dry-run', message: `Dry run: ${message}`, pullRequest: open?.html_url };
  }

  const commit = isSame && tip ? tip : await writeCommit(checkout, { tree, parent, repairs: chosen });
  if (commit !== tip) {
    checkout.say(`Pushing ${repairs} to ${branch}.`);
    await remote.push(commit, branch);
  }
  const page = renderPullRequest(
    chosen.map((one) => ({ ...one, issue: checkout.redactor.record(one.issue) })),
  );
  if (open) await github.describe(open, page);
  const pull = (site.open = open ?? (await github.openDraft(branch, base, page)));
  recordPullRequest(checkout, jobs, listOf(selection), pull.html_url);

  const outcome = !open ? 'opened' : commit === tip ? 'unchanged' : 'updated';
  const message = {
    opened: `Opened a draft pull request with ${repairs}.`,
    updated: `Updated the pull request, which has ${repairs}.`,
    unchanged: `The pull request has ${repairs}, and needs no change.`,
  }[outcome];
  return { outcome, message, commit, pullRequest: pull.html_url };
}
