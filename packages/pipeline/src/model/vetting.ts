import {
  isPattern,
  showText,
  unique,
  type AppChanges,
  type Category,
  type Edit,
  type Issue,
  type SourceElement,
  type Text,
  type Violation,
  type WriteScope,
} from '@stably/contracts';
import { textRefusal } from '@stably/matcher';
import { locatorWords, newAccess } from '@stably/validate';
import { refusalToWrite } from '@stably/workspace';
import { isRewording } from '../oracle';
import { Overlay } from '../overlay';
import type { Session } from '../session';
import { guardWithHistory } from '../weakening';
import { refuse } from './files';

type Changed = { file: string; before: string; after: string }[];

/** Refuses edits outside the policy, and code that reaches further than the code that it replaces. */
export function vetAny({ context }: Session, edits: Edit[], category: Category, scope: WriteScope): Changed {
  const { root, sources } = context;
  const refusal = unique(edits.map(({ file }) => file))
    .map((file) => refusalToWrite(root, file, category, scope))
    .find(Boolean);
  if (refusal) refuse(refusal);
  const files = [...new Overlay(sources, edits).texts].map(([file, after]) => ({
    file,
    before: sources.read(file) ?? '',
    after,
  }));
  rejectAll(newAccess(files));
  return files;
}

/** A model's edit of test code gets the healers' checks, and those that their evidence makes needless for them. */
export async function vetTestEdits(session: Session, edits: Edit[], issue: Issue): Promise<void> {
  const files = vetAny(session, edits, issue.category, {
    testFiles: session.testFiles.all,
    appAllowlist: [],
  });
  rejectAll(await guardWithHistory(session, files, issue.category !== 'unstable'));

  const suite = session.testFiles.all.map((file) => session.context.sources.read(file)).join('\n');
  const wordsIn = (side: 'before' | 'after'): ReturnType<typeof locatorWords> =>
    files.flatMap((change) => locatorWords(change.file, change[side], suite));
  const [before, after] = [wordsIn('before'), wordsIn('after')];
  const beyond = (words: typeof before, others: typeof before): typeof before =>
    words.filter(
      (word) =>
        words.filter(({ text }) => text === word.text).length >
        others.filter(({ text }) => text === word.text).length,
    );
  const [lost, gained] = [beyond(before, after), beyond(after, before)];
  if (issue.category === 'unstable' && lost.length > 0)
    refuse('The repair of a race may only change how the test waits.');

  const changes = await session.history.onScreen();
  for (const { text } of lost) {
    const claimed = lost.some((word) => word.text === text && word.claimed);
    const { renames, removed } = await session.healing.changesFor({
      steps: [{ method: 'getByText', arg: text, stack: [] }],
      expected: [text],
    });
    if (gained.some((word) => isRewording(text, word.text, renames))) continue;
    const gone = [...removed, ...changes.removed].filter((element) => holds(element, text));
    const successor = gained.find(
      (word) => isNew(changes, word.text) && !(claimed && textRefusal(text, word.text)),
    );
    if (claimed && !(gone.length > 0 && successor))
      refuse(
        `The test claims that ${showText(text)} is there, and the app's diff does not show what took its place.`,
      );
    const neighbour =
      gone.length > 0 && gained.find((word) => !isNew(changes, word.text) && !suite.includes(word.text));
    if (neighbour)
      refuse(
        `The app removed ${showText(text)}, and ${showText(neighbour.text)} was there before: it is not its successor.`,
        'If the control is missing, give up and say that it is a bug.',
      );
  }
}

function holds({ text, attributes }: SourceElement, word: Text): boolean {
  const bare = (isPattern(word) ? word.regex : word).replace(/^[#.]/, '').toLowerCase();
  return [text, ...Object.values(attributes)].some((own) => own.toLowerCase().includes(bare));
}

function isNew({ added, changed }: AppChanges, word: string): boolean {
  return (
    added.some((element) => holds(element, word)) ||
    changed.some(({ before, after }) => holds(after, word) && !holds(before, word))
  );
}

function rejectAll(violations: Violation[]): void {
  if (violations.length > 0)
    refuse(
      `The guard rejected the edit:\n${violations.map(({ file, line, message }) => `${file}:${line}: ${message}`).join('\n')}`,
    );
}
