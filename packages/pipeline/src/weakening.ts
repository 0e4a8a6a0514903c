import { unique, type Text, type Violation } from '@stably/contracts';
import { guard, type GuardInput } from '@stably/validate';
import { isRewording } from './oracle';
import type { Session } from './session';

/** Guards edits that come with no evidence of their own: a changed expectation has to be found in the app's history. */
export async function guardWithHistory(
  session: Session,
  files: GuardInput['files'],
  mayReword = true,
): Promise<Violation[]> {
  const { context, node, testFiles, healing } = session;
  const unchanged = [...testFiles.all, node.config ?? '']
    .filter((file) => !files.some((change) => change.file === file))
    .map((file) => ({ file, text: context.sources.read(file) ?? '' }));

  // The guard cannot wait for git, so a first pass collects what it asks about.
  const asked: Text[] = [];
  const strict = guard({ files, unchanged, hasEvidence: (before) => asked.push(before) < 0 });
  if (asked.length === 0 || !mayReword) return strict;
  const answers = await Promise.all(
    unique(asked).map((text) => healing.changesFor({ steps: [], expected: [text] })),
  );
  const renames = answers.flatMap((changes) => changes.renames);
  return guard({ files, unchanged, hasEvidence: (before, after) => isRewording(before, after, renames) });
}
