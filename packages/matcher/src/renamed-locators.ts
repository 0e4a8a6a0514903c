import {
  groupBy,
  HOLE,
  isChain,
  isText,
  unique,
  type Rename,
  type Step,
  type Substitution,
  type Text,
  type Value,
} from '@stably/contracts';
import { fitsElement } from './mentions';
import { rewordingsAt } from './rewordings';
import { restructured } from './roles';
import { plain } from './selector-part';
import { readsWording } from './slots';
import { isStructural, partsOfChain, type Part } from './step-parts';
import { spliced } from './words';

export interface RenamedLocator {
  steps: Step[];
  substitutions: Substitution[];
  renames: Rename[];
  /** A rename that was used is of something that users read. */
  wording: boolean;
}

/** Another value for one part. `rank` is its place among the others for that part. */
interface Choice {
  part: Part;
  text: Text;
  renames: Rename[];
  exact: boolean;
  rank: number;
}

const LIMIT = 24;

/** What a locator would be after the renames, best first. */
export function renamedLocators(steps: Step[], renames: Rename[]): RenamedLocator[] {
  const parts = partsOfChain(steps);
  const choices = parts.map((part) => choicesFor(part, parts, renames));
  const allowed = (set: Choice[]): boolean => set.every((choice) => concernsElement(choice, set, parts));
  let sets: Choice[][] = [];
  for (const options of choices) {
    const grown = [[], ...sets].flatMap((set) => options.map((choice) => [...set, choice]));
    sets = [...sets, ...grown].sort(byMerit).slice(0, LIMIT * 4);
  }
  // A sweeping rename changes every part at once, and that must not be crowded out by its own subsets.
  const sweeping = choices.flatMap((options) => options.slice(0, 1));
  const best = [...sets.filter(allowed).slice(0, LIMIT - 1), ...[sweeping].filter(allowed)];
  return unique(
    best.filter((set) => set.length > 0).map((set) => applied(steps, set)),
    (locator) => JSON.stringify(locator.steps),
  );
}

function choicesFor(part: Part, parts: Part[], renames: Rename[]): Choice[] {
  const { kind } = part.place;
  // Playwright rejects `level` with most other roles.
  if (kind === 'role' && parts.some((other) => other.step === part.step && other.place.kind === 'level'))
    return [];
  if (!isStructural(kind)) {
    return rewordingsAt(part.place, part.value, renames).map((found, rank) => ({ ...found, part, rank }));
  }
  return renames.flatMap((rename) => {
    const text = restructured(kind, plain(part.value), rename);
    return text ? [{ part, text, renames: [rename], exact: true, rank: 0 }] : [];
  });
}

/** Many elements share a role, so a change of role says nothing about one that has another name. */
function concernsElement({ part, renames }: Choice, set: Choice[], parts: Part[]): boolean {
  const element = renames[0]?.element;
  if (!element?.text || element.text.includes(HOLE) || /^(?:select|textarea)$/i.test(element.tag))
    return true;
  if (part.place.kind !== 'role' && part.place.kind !== 'level') return true;
  const name = parts.find((other) => other.step === part.step && other.place.kind === 'name');
  return (
    !name || fitsElement(name.place, set.find((choice) => choice.part === name)?.text ?? name.value, element)
  );
}

function byMerit(a: Choice[], b: Choice[]): number {
  const partial = (set: Choice[]): number => set.filter(({ exact }) => !exact).length;
  const rank = (set: Choice[]): number => set.reduce((sum, choice) => sum + choice.rank, 0);
  return a.length - b.length || partial(a) - partial(b) || rank(a) - rank(b);
}

function applied(steps: Step[], set: Choice[]): RenamedLocator {
  const substitutions: Substitution[] = [];
  const byStep = groupBy(set, ({ part }) => part.step);

  const renamedValue = (step: Step, value: Value, key?: string): Value => {
    if (isChain(value)) return { steps: value.steps.map(renamedStep) };
    const choices = (byStep.get(step) ?? []).filter(({ part }) => part.key === key);
    const [first] = choices;
    if (!first) return value;
    const before = isText(value) ? value : first.part.value;
    const splices = choices.flatMap(({ part: { selector }, text }) =>
      selector ? [{ ...selector, text: selector.write(text) }] : [],
    );
    const after = splices.length > 0 ? spliced(plain(before), splices) : first.text;
    const path = key === undefined ? [0] : [step.method === 'filter' ? 0 : 1, key];
    substitutions.push({ stack: step.stack, path, before, after });
    return typeof value === 'number' ? Number(after) : after;
  };
  const renamedStep = (step: Step): Step => ({
    ...step,
    ...(step.arg !== undefined && { arg: renamedValue(step, step.arg) }),
    ...(step.options && {
      options: Object.fromEntries(
        Object.entries(step.options).map(([key, value]) => [key, renamedValue(step, value, key)]),
      ),
    }),
  });

  return {
    steps: steps.map(renamedStep),
    substitutions,
    renames: [...new Set(set.flatMap((choice) => choice.renames))],
    wording: set.some(({ part }) => readsWording(part.place)),
  };
}
