import { StablyError } from '@stably/contracts';
import { renderPublication } from '@stably/report';
import { removeStored, writeStored } from '@stably/workspace';
import { commitToBranch } from './branch-commit';
import { openCheckout } from './checkout';
import { adviceOf, listOf, patchOf, prepare, type Ending, type Publication } from './publication';
import type { Published, PublishOptions } from './published';
import { proposeOnGitHub } from './pull-request';
import { appendSummary } from './summary';

const PATCH_FILE = 'repairs.patch';

/** Writes the job summary. Repairs that reached no branch are left as a patch, whose path is the answer. */
async function conclude(
  publication: Publication,
  ending: Pick<Ending, 'message' | 'pullRequest'>,
  stranded: boolean,
): Promise<string | undefined> {
  const { root, env, dryRun, redactor, say } = publication.checkout;
  for (const { project, rootCause, reason } of publication.selection.heldBack)
    say(`Held back in ${project}: ${rootCause}\n  ${reason}`);
  if (dryRun) return undefined;
  const patch = stranded ? await patchOf(publication) : '';
  if (patch) writeStored(root, PATCH_FILE, patch);
  else removeStored(root, PATCH_FILE);
  appendSummary(env, (bytes) =>
    renderPublication(adviceOf(publication, ending), redactor.text(patch), bytes),
  );
  return patch ? `.stably/${PATCH_FILE}` : undefined;
}

/** Commits the verified repairs of all projects, and nothing else: to a draft pull request, or to this branch. */
export async function publish(options: PublishOptions): Promise<Published> {
  const checkout = await openCheckout(options);
  const publication = await prepare(checkout);
  let ending: Ending;
  try {
    ending = await (options.mode === 'commit' ? commitToBranch : proposeOnGitHub)(publication);
  } catch (error) {
    if (!(error instanceof StablyError)) throw error;
    const [title, detail, remedy] = checkout.redactor.record([
      error.title,
      error.detail,
      error.remedy,
    ] as const);
    const patch = await conclude(publication, { message: `${title} ${remedy}` }, true);
    throw new StablyError(title, detail, patch ? `${remedy} The repairs are in ${patch}.` : remedy);
  }
  const patch = await conclude(publication, ending, ending.outcome === 'patch');
  const isOut = !['stale', 'nothing', 'withdrawn'].includes(ending.outcome);
  const { selection } = publication;
  return {
    version: 1,
    ...ending,
    message: [ending.message, ending.pullRequest].filter(Boolean).join(' '),
    patch,
    published: isOut ? listOf(selection) : [],
    heldBack: checkout.redactor.record(selection.heldBack),
  };
}
