import { plural, StablyError } from '@stably/contracts';
import { applyEdits } from '@stably/syntax';
import type { Checkout } from './checkout';
import { readOwnCommit, writeBlob, writeCommit, writeTree } from './commits';
import type { Draft } from './draft';
import type { Ending, Publication } from './publication';
import { Remote, unpushedError } from './remote';
import { lineEdits, shifted } from './shifting';
import { requireBranch } from './under-test';

const OPERATIONS = ['MERGE_HEAD', 'CHERRY_PICK_HEAD', 'REVERT_HEAD'];

async function requireCalm({ git }: Checkout): Promise<void> {
  const heads = await git.raw(['cat-file', '--batch-check'], { input: `${OPERATIONS.join('\n')}\n` });
  if (!heads.includes(' commit ') && !(await git.raw(['ls-files', '--unmerged', '--']))) return;
  throw new StablyError(
    'A merge, a cherry-pick or a revert is under way.',
    'A commit now would become a part of it.',
    'Finish or abort it first.',
  );
}

/** The commits of ours that wait for a push. Anyone else's stop it. */
async function countUnpushed(
  checkout: Checkout,
  remote: Remote,
  branch: string,
): Promise<number | undefined> {
  const [tip] = await remote.fetch(branch);
  if (!tip) return undefined;
  const commits = (await checkout.git.line(['rev-list', checkout.head, '--not', tip])).split('\n');
  for (const commit of commits) if (commit && !(await readOwnCommit(checkout, commit))) return undefined;
  return commits.filter(Boolean).length;
}

/**
 * Puts the repairs into the index beside what is staged, or the next commit would take them back. A working file
 * follows only where it holds no work of its own.
 */
async function stage(checkout: Checkout, { snapshot, files }: Draft): Promise<void> {
  const { git, prefix, say } = checkout;
  const listing = await git.raw(['ls-files', '--stage', '-z', '--', ...files.keys()]);
  let input = '';
  const untouched: string[] = [];
  for (const [, mode, blob = '', file = ''] of listing.matchAll(/(100\d+) (\w+) 0\t([^\0]+)/g)) {
    const [committed = '', repaired = ''] = [snapshot.read(file), files.get(file)];
    const staged = await git.raw(['cat-file', 'blob', blob]);
    const edits = shifted(lineEdits(file, committed, repaired), lineEdits(file, committed, staged));
    if (!edits) say(`The staged ${file} changes the lines of a repair, and is left as it is.`);
    if (!edits?.length) continue;
    input += `${mode} ${await writeBlob(checkout, applyEdits(staged, edits))}\t${prefix}${file}\0`;
    if (!(await git.raw(['diff-files', '-p', '--', file]))) untouched.push(file);
  }
  await git.raw(['update-index', '-z', '--index-info'], { input });
  await git.raw(['checkout-index', '--force', '--index', '--', ...untouched]);
}

export async function commitToBranch({ checkout, under, selection }: Publication): Promise<Ending> {
  const { git, head, push, dryRun } = checkout;
  const { draft, chosen } = selection;
  const { branch } = under;
  const hasRepairs = draft.files.size > 0;
  const nothing: Ending = { outcome: 'nothing', message: 'There is no repair to commit.', branch };
  if (!hasRepairs && !(push && (await readOwnCommit(checkout, head)))) return nothing;

  const remote = push ? await Remote.open(checkout) : undefined;
  if (remote) {
    const waiting = under.pull?.fromFork
      ? undefined
      : await countUnpushed(checkout, remote, requireBranch(under));
    if (waiting === undefined) throw unpushedError(checkout, requireBranch(under));
    if (!hasRepairs && waiting === 0) return nothing;
  }
  const repairs = hasRepairs ? plural(chosen.length, 'repair') : 'the repairs of an earlier commit';
  const place = branch ?? 'the detached HEAD';
  if (dryRun) return { outcome: 'dry-run', message: `Dry run: ${repairs} would go to ${place}.`, branch };

  let commit = head;
  if (hasRepairs) {
    await requireCalm(checkout);
    commit = await writeCommit(checkout, {
      tree: await writeTree(checkout, draft),
      parent: head,
      repairs: chosen,
    });
    await stage(checkout, draft);
    await git.raw(['update-ref', '-m', 'stably: commit repairs', 'HEAD', commit, head]);
  }
  if (!remote) return { outcome: 'committed', message: `Committed ${repairs} to ${place}.`, branch, commit };

  if (!(await git.contains(commit, remote.branches.get(place) ?? ''))) {
    throw new StablyError(
      `${checkout.remote}/${place} has moved on.`,
      `The repairs are committed here, as ${commit.slice(0, 7)}, and stably only fast-forwards.`,
      'Run fix on its newest commit, or rebase and push yourself.',
    );
  }
  await remote.push(commit, place);
  return { outcome: 'pushed', message: `Pushed ${repairs} to ${place}.`, branch, commit };
}
