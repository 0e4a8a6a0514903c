import {
  escapeRegExp,
  unique,
  type Issue,
  type Rename,
  type Result,
  type WriteScope,
} from '@stably/contracts';
import { refusalToWrite, revertsOf, type Revert } from '@stably/workspace';
import { trailOf } from './background';
import type { Candidates } from './revert-search';
import type { Session } from './session';

/** The committed hunks that came after an issue's failing tests, and that a repair may touch. */
export async function candidatesFor(
  session: Session,
  issue: Issue,
  failed: Result[],
  scope: WriteScope,
): Promise<Candidates & { refusal?: string }> {
  const { root, repository, sources, redactor } = session.context;
  const trails = await Promise.all(failed.map((result) => trailOf(session, result)));
  const revisions = unique(
    trails.flatMap((trail) => trail.revisions),
    ({ commit, file }) => `${commit} ${file}`,
  );
  const refusalOf = (file: string): string | undefined => refusalToWrite(root, file, 'actual_bug', scope);
  const allowed = revisions.filter(({ file }) => !refusalOf(file));
  const heads = repository.read(
    repository.head,
    allowed.map(({ file }) => file),
  );
  const isMeant = meantRenames(session, issue, failed);
  const holdsSecret = ({ edit }: Revert): boolean =>
    [edit.text, sources.read(edit.file)?.slice(edit.start, edit.end) ?? ''].some(
      (text) => redactor.text(text) !== text,
    );
  const all = unique(
    allowed.flatMap((revision, index) => {
      const [head, working] = [heads[index], sources.read(revision.file)];
      return head === undefined || working === undefined
        ? []
        : revertsOf(revision, { head, working }, isMeant);
    }),
    ({ edit }) => JSON.stringify(edit),
  ).filter((revert) => !holdsSecret(revert));

  const places = issue.evidence.filter(({ kind }) => kind === 'diff');
  const likely = places.flatMap(({ file, line = 0 }) =>
    all.filter(
      (revert) => revert.edit.file === file && revert.line - 1 <= line && line <= revert.lastLine + 1,
    ),
  );
  const suspect = places[0]?.file;
  return { all, likely: unique(likely), refusal: suspect && refusalOf(suspect) };
}

/** A rename is taken as meant unless the failure itself points at the new name, or no test or user could know it. */
function meantRenames(
  { context, testFiles }: Session,
  issue: Issue,
  failed: Result[],
): (rename: Rename) => boolean {
  const testCode = testFiles.all.map((file) => context.sources.read(file)).join('\n');
  const signals = failed.flatMap((result) => result.signals.map(({ text }) => text)).join('\n');
  const blocked = issue.findings.some(({ kind }) => kind === 'blocked');
  return ({ before, after, slot, refusal }) => {
    if (refusal || new RegExp(`${escapeRegExp(after)}(?![\\w/-])`).test(signals)) return false;
    const isUnseen =
      slot === 'string'
        ? !/\s|^\P{Ll}\P{ASCII}|^\p{Lu}\p{Ll}/u.test(before)
        : blocked && /^(class|style)$/.test(slot);
    return !isUnseen || testCode.includes(before);
  };
}
