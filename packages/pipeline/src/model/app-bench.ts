import type { Issue, Workbench, WriteScope } from '@stably/contracts';
import { collide } from '@stably/syntax';
import type { BugHunt, Patch } from '../bug-hunt';
import type { Session } from '../session';
import { briefOf } from './brief';
import { editsFor, readingIn, refuse } from './files';
import { vetAny } from './vetting';

/** Gives the bugs that no revert mends to an editor, one at a time, since each trial needs the app's port. */
export async function patchWithModel(
  session: Session,
  hunt: BugHunt,
  bugs: Issue[],
  scope: WriteScope,
): Promise<void> {
  const { context } = session;
  const open = bugs.filter((issue) => !hunt.solved.has(issue));
  const agent = await context.consultant?.agentFor(open);
  for (const issue of agent ? open : []) {
    let patches: Patch[] = [];
    const bench: Workbench = {
      ...readingIn(context),
      async propose(replacements) {
        const edits = await editsFor(context, replacements);
        vetAny(session, edits, 'actual_bug', scope);
        if (edits.some((edit) => hunt.patches.some((other) => collide(edit, other.edit))))
          refuse("Another bug's repair edits the same text.");
        patches = edits.map((edit) => ({ edit }));
      },
      async run() {
        if (patches.length === 0) refuse('There is no accepted proposal to run.', 'Propose an edit first.');
        const passed = (await hunt.passing([...hunt.patches, ...patches], [issue])).length > 0;
        return { passed, summary: passed ? 'The tests pass.' : hunt.lastFailure };
      },
      inspect: async () =>
        refuse('The page cannot be inspected while app code is tried.', 'Use the page in the brief.'),
    };
    const rejections = [hunt.unsolved.get(issue) ?? ''];
    const brief = await briefOf(session, issue, {
      pending: hunt.patches.map(({ edit }) => edit),
      rejections,
    });
    const answer = await agent?.repair(brief, 'app', bench);
    if (!answer) continue;
    context.consultant?.record(issue, answer.spend, answer.explanation);
    if (answer.repaired) hunt.solved.set(issue, patches);
    if (answer.repaired) hunt.unsolved.delete(issue);
  }
}
