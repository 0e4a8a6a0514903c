import { readElements } from '@stably/workspace';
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
import type { Session } from './session';

/** More than this many is a rewrite, in which "the diff added it" says little. */
const MOST_ELEMENTS = 2000;

/** All that the workspace knows about a step at which a test is stuck. */
export async function answerTo(session: Session, question: Question): Promise<Answer> {
  const { healing, history, memory, context } = session;
  const { steps, stack } = question;
  const [changes, lately] = await Promise.all([healing.changesFor(question), history.lately()]);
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
  const holdsTarget = (file: string): boolean =>
    readElements(file, context.sources.read(file) ?? '').some((element) => mentions(steps, element));

  return {
    changes: { ...changes, added, removed, changed: few(lately.changed) },
    tolerated: healing.tracer.isTolerated(stack),
    optedOut: [question, ...steps].some((call) => healing.tracer.isOptedOut(call.stack)),
    sightings: Object.fromEntries(beginnings.map(sightingKey).map((key) => [key, memory.of(key)])),
    inSource,
    liveOnly:
      inSource.length === 0 &&
      !named &&
      changes.renames.length === 0 &&
      (literals.length > 0 ||
        lately.hunks.every(({ logic }) => !logic) ||
        lately.hunks.some(({ file }) => file.endsWith('package.json'))),
    restructured: isRestructured(lately),
    homes: unique(added.map(({ file }) => file)).filter(
      (file) => holdsTarget(file) || importsTarget(session, file, holdsTarget),
    ),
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

function importsTarget(
  { context: { sources } }: Session,
  file: string,
  holdsTarget: (file: string) => boolean,
): boolean {
  const specifiers = [...(sources.read(file) ?? '').matchAll(/from\s+['"](\.[^'"]+)['"]/g)];
  return specifiers.flatMap(([, specifier = '']) => sources.resolve(file, specifier) ?? []).some(holdsTarget);
}

/** The configured order, or else the default with the suite's own habit put first. */
const orderOf = memoize(({ context, testFiles }: Session): LocatorKind[] => {
  if (context.settings.locatorOrder) return context.settings.locatorOrder;
  const code = testFiles.all.map((file) => context.sources.read(file)).join('\n');
  const uses = (kind: LocatorKind): number => code.split(new RegExp(`getBy${kind}\\(`, 'i')).length;
  const sturdy: LocatorKind[] = ['testId', 'role', 'label'];
  return unique([...sturdy.sort((a, b) => uses(b) - uses(a)), ...LOCATOR_KINDS]);
});
