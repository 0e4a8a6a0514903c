import { plural, StablyError } from '@stably/contracts';
import { COMMENT_MARK, openIssues, renderComment } from '@stably/report';
import { repositoryName } from './addresses';
import { updateBranch, type Site } from './fix-branch';
import { GitHub } from './github';
import { adviceOf, type Ending, type Publication } from './publication';
import { ReadOnlyError, Remote } from './remote';
import { branchFor, requireBranch } from './under-test';

async function connect({ checkout }: Publication): Promise<GitHub | undefined> {
  if (checkout.env['GITHUB_TOKEN'])
    return new GitHub(checkout, repositoryName(checkout.env, await Remote.urlOf(checkout)));
  if (checkout.dryRun) return undefined;
  throw new StablyError(
    'GITHUB_TOKEN is not set.',
    'A pull request is opened through the GitHub API.',
    'Set it to a token with `contents: write` and `pull-requests: write`, or use commit mode.',
  );
}

async function survey(publication: Publication, github: GitHub | undefined): Promise<Site> {
  const { checkout, under } = publication;
  const base = requireBranch(under);
  const named = await github?.defaultBranch();
  const remote = await Remote.open(checkout);
  const defaultBranch = named ?? remote.defaultBranch;
  const branch = branchFor(base, defaultBranch);
  const [baseTip, tip] = await remote.fetch(base, branch);
  const pulls = (await github?.pullsFrom(branch, 'all')) ?? [];
  const [tested] =
    under.pull || base === defaultBranch ? [] : ((await github?.pullsFrom(base, 'open')) ?? []);
  const open = pulls.find(({ state }) => state === 'open');
  return { github, remote, base, baseTip, branch, tip, pulls, open, tested: (under.pull ?? tested)?.number };
}

/** The one comment, where there is something to say or to take back. */
async function comment(
  publication: Publication,
  github: GitHub | undefined,
  number: number | undefined,
  ending: Pick<Ending, 'message' | 'pullRequest'>,
  pointsOn: boolean,
): Promise<string | undefined> {
  const { checkout, reports, selection } = publication;
  if (checkout.dryRun || number === undefined || reports.length === 0) return undefined;
  const hasNews =
    openIssues(reports).length + selection.heldBack.length + (pointsOn ? selection.chosen.length : 0) > 0;
  try {
    return await github?.comment(number, COMMENT_MARK, renderComment(adviceOf(publication, ending)), hasNews);
  } catch (error) {
    if (!(error instanceof StablyError)) throw error;
    // The repairs are out by now, and the summary has all that the comment would.
    checkout.say(`The comment was not written. ${error.title} ${error.remedy}`);
    return undefined;
  }
}

function asPatch({ checkout, selection }: Publication, why: string): Ending {
  const count = selection.chosen.length;
  if (count === 0) return { outcome: 'nothing', message: 'There is no repair to publish.' };
  const where = checkout.dryRun ? 'would go' : count === 1 ? 'is' : 'are';
  return {
    outcome: checkout.dryRun ? 'dry-run' : 'patch',
    message: `${why}, so ${plural(count, 'repair')} ${where} in the job summary and in .stably/repairs.patch.`,
  };
}

export async function proposeOnGitHub(publication: Publication): Promise<Ending> {
  const { under } = publication;
  if (under.pull?.fromFork) {
    const ending = asPatch(publication, "A fork's branch cannot be the base of a pull request here");
    const github = publication.checkout.env['GITHUB_TOKEN'] ? await connect(publication) : undefined;
    return { ...ending, comment: await comment(publication, github, under.pull.number, ending, true) };
  }

  const site = await survey(publication, await connect(publication));
  const { github, base, branch, baseTip, tested } = site;
  // A run that the branch has left behind must not talk over a newer one.
  const advise = async (ending: Pick<Ending, 'message' | 'pullRequest'>): Promise<string | undefined> => {
    const isLatest = baseTip === under.commit || (tested === undefined && 'commit' in ending);
    const number = tested ?? site.open?.number;
    return isLatest ? comment(publication, github, number, ending, tested !== undefined) : undefined;
  };
  let ending: Ending;
  try {
    ending = await updateBranch(publication, site);
  } catch (error) {
    // Dependabot's pull requests get a read-only token, as those of forks do.
    if (error instanceof ReadOnlyError && under.pull) ending = asPatch(publication, 'The token is read-only');
    else {
      if (error instanceof StablyError) await advise({ message: `${error.title} ${error.remedy}` });
      throw error;
    }
  }
  // The comment says the same whether or not this run had to push.
  const message = ending.commit
    ? `stably's pull request has ${plural(publication.selection.chosen.length, 'repair')}.`
    : ending.message;
  return { base, branch, ...ending, comment: await advise({ ...ending, message }) };
}
