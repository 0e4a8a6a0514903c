import {
  LOCATOR_KINDS,
  memoize,
  unique,
  type AppChanges,
  type LocatorKind,
  type Question,
} from '@stably/contracts';
import { literalsOf, mentions, sightingKey } from '@stably/matcher';
import type { Answer } from '@stably/playwright';
import { specifiersIn } from '@stably/workspace';
import type { Session } from './session';

/** More than this many is a rewrite, in which "the diff added it" says little. */
const MOST_ELEMENTS = 2000;
const MOST_FILES = 100;

/** All that the workspace knows about a step at which a test is stuck. */
export async function answerTo(session: Session, question: Question): Promise<Answer> {
  const { healing, history, memory } = session;
  const { steps, stack } = question;
  const [changes, lately] = await Promise.all([healing.changesFor(question), history.onScreen()]);
  const literals = unique(literalsOf(steps));
  const counts = await Promise.all(literals.map(history.occurrences));
  const inSource = literals.filter((_, index) => counts[index]);
  const beginnings = steps.map((_, index) => steps.slice(0, index + 1));
  const few = <T>(elements: T[]): T[] => (elements.length > MOST_ELEMENTS ? [] : elements);
  const added = few(lately.added);
  const removed = unique([...changes.removed, ...few(lately.removed)]);
  const isNamed = (element: AppChanges['added'][number]): boolean =>
    beginnings.some((chain) => mentions(chain, element));
  const named = [...removed, ...lately.changed.map(({ before }) => before)].some(isNamed);
  const hunks = few(lately.hunks);
  // In a menu, a button often takes another role.
  const anyRole = steps.map((step) =>
    step.options?.['name']
      ? { method: 'getByRole', options: { name: step.options['name'] }, stack: [] }
      : step,
  );
  const homes: string[] = [];
  for (const file of unique(hunks.map((hunk) => hunk.file)).slice(0, MOST_FILES)) {
    const elements = await Promise.all(
      [file, ...importedBy(session, file)].map((own) => history.elementsIn(own)),
    );
    if (elements.flat().some((element) => mentions(anyRole, element))) homes.push(file);
  }

  return {
    changes: {
      ...changes,
      added,
      removed,
      changed: few(lately.changed),
      hunks: hunks.filter(({ file }) => homes.includes(file)),
    },
    tolerated: healing.tracer.isTolerated(stack),
    optedOut: [question, ...steps].some((call) => healing.tracer.isOptedOut(call.stack)),
    sightings: Object.fromEntries(beginnings.map(sightingKey).map((key) => [key, memory.of(key)])),
    inSource,
    liveOnly:
      !history.diffs.cutFrom &&
      inSource.length === 0 &&
      !named &&
      changes.renames.length === 0 &&
      (literals.length > 0 ||
        lately.hunks.every(({ logic }) => !logic) ||
        lately.hunks.some(({ file }) => file.endsWith('package.json'))),
    restructured: isRestructured(lately),
    homes,
    questions: lately.hunks
      .filter(({ before, after }) => /\bconfirm\(/.test(after) && !/\bconfirm\(/.test(before))
      .map(({ file, line, commit }) => ({ file, line, commit })),
    framesChanged: [...added, ...removed].some(({ tag }) => tag === 'iframe'),
    order: orderOf(session),
  };
}

/** Whether the diff changed markup by more than its text. */
export function isRestructured({ added, removed, changed }: AppChanges): boolean {
  const reworded = ({ before, after }: AppChanges['changed'][number]): boolean =>
    before.text !== after.text &&
    before.tag === after.tag &&
    JSON.stringify(before.attributes) === JSON.stringify(after.attributes);
  return added.length + removed.length > 0 || !changed.every(reworded);
}

function importedBy({ context: { sources } }: Session, file: string): string[] {
  const relative = specifiersIn(sources.read(file) ?? '').filter((specifier) => specifier.startsWith('.'));
  return relative.flatMap((specifier) => sources.resolve(file, specifier) ?? []);
}

/** The configured order, or else the default with the suite's own habit put first. */
const orderOf = memoize(({ context, testFiles }: Session): LocatorKind[] => {
  if (context.settings.locatorOrder) return context.settings.locatorOrder;
  const code = testFiles.all.map((file) => context.sources.read(file)).join('\n');
  const uses = (kind: LocatorKind): number => code.split(new RegExp(`getBy${kind}\\(`, 'i')).length;
  const sturdy: LocatorKind[] = ['testId', 'role', 'label'];
  return unique([...sturdy.sort((a, b) => uses(b) - uses(a)), ...LOCATOR_KINDS]);
});
