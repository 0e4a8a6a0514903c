import { isText, type Evidence, type Fingerprint } from '@stably/contracts';
import { describeLocator, matchElement, sightingKey, sourceOfElement } from '@stably/matcher';
import { rewritesFor, scoped } from './moved';
import type { Scene, Verdict } from './operation';
import { firstThatFinds, matchesOf, nameOf, relocated, shapeOf, type Rewrite } from './relocation';

/** Several elements matched where one must. Either the page was still changing, or the app gained a look-alike. */
export async function examineCrowd(scene: Scene): Promise<Verdict | undefined> {
  const { steps, stack, target } = scene;
  const matches = await matchesOf(scene, steps);
  if (matches.length === 0) return undefined;
  if (matches.length === 1) {
    const summary = `${describeLocator(steps)} was used while the previous content was still on the page`;
    const evidence: Evidence[] = [
      { kind: 'timing', summary },
      { kind: 'page', summary: 'It matched several elements at first, and one once the page had settled' },
    ];
    return {
      kind: 'race',
      remedy: { kind: 'settle', stack },
      evidence,
      against: [],
      next: { target, steps, renames: [] },
    };
  }

  const crowd = `matches ${matches.length} elements`;
  const declined = (summary: string): Verdict => ({
    kind: 'ambiguous',
    received: String(matches.length),
    evidence: [{ kind: 'page', summary: `${summary}: ${matches.slice(0, 3).map(nameOf).join(', ')}` }],
    against: [],
  });
  const meant = oneMeant(scene, matches);
  if (!meant) return declined('Nothing shows which one was meant, or that the others belong there');

  const last = steps.findLastIndex(({ method }) => /^(locator|getBy)/.test(method));
  const step = steps[last];
  if (!step) return declined('The locator cannot be tightened');
  const same: Rewrite = {
    start: last,
    end: last + 1,
    to: [step],
    selector: step.method === 'locator' && !step.options ? String(step.arg) : undefined,
  };
  const canBeExact =
    /^getBy(?!TestId)/.test(step.method) &&
    typeof (step.method === 'getByRole' ? step.options?.['name'] : step.arg) === 'string';
  const exact = canBeExact ? [{ ...same, to: [{ ...step, options: { ...step.options, exact: true } }] }] : [];
  const fresh = await rewritesFor(scene, meant.element, last, last + 1);
  const [plain, nested] = [
    fresh.filter(({ to }) => to.length === 1),
    fresh.filter(({ to }) => to.length > 1),
  ];
  const rewrites = [...exact, ...plain, ...(await scoped(scene, meant.element, [same, ...exact])), ...nested];
  const rewrite = await firstThatFinds(scene, rewrites, meant.element);
  if (!rewrite) return declined(`No stable locator singles out the ${nameOf(meant.element)}`);
  const others = matches
    .filter((match) => match !== meant.element)
    .slice(0, 2)
    .map(nameOf)
    .join(', ');
  return relocated(scene, 'ambiguous', rewrite, crowd, [
    meant.evidence,
    { kind: 'page', summary: `Passed over: ${others}` },
  ]);
}

/** A second row in a list, or a control drawn twice, is how bugs look. Only a different, new thing may be passed over. */
function oneMeant(
  { steps, answer }: Scene,
  matches: Fingerprint[],
): { element: Fingerprint; evidence: Evidence } | undefined {
  const origins = matches.map((match) => sourceOfElement(match, answer.changes.added));
  const older = matches.filter((_, index) => !origins[index]);
  const origin = origins.find(Boolean);
  const isTwin = (a: Fingerprint, b: Fingerprint): boolean =>
    a !== b &&
    shapeOf(a) === shapeOf(b) &&
    a.attributes['class']?.split(' ')[0] === b.attributes['class']?.split(' ')[0] &&
    (!origins[matches.indexOf(b)] ||
      (a.name === b.name && a.text === b.text && a.neighbours === b.neighbours));
  const chosen = (element: Fingerprint | undefined, evidence: Evidence): ReturnType<typeof oneMeant> =>
    element && !matches.some((other) => isTwin(element, other)) ? { element, evidence } : undefined;

  const seen = (answer.sightings[sightingKey(steps)] ?? []).filter(({ count }) => count === 1);
  for (const { element, peers } of seen) {
    const { best, accepted } = matchElement(element, matches, peers);
    if (accepted && best)
      return chosen(matches[best.index], {
        kind: 'fingerprint',
        summary: `The last green run used the ${nameOf(element)}`,
      });
  }
  if (origin && older.length === 1) {
    return chosen(older[0], {
      kind: 'diff',
      summary: `The app's diff added the other ${matches.length > 2 ? 'matches' : 'match'}`,
      file: origin.file,
      line: origin.line,
      commit: origin.commit,
    });
  }
  const step = steps.findLast(({ method }) => method.startsWith('getBy'));
  const words = step?.method === 'getByRole' ? step.options?.['name'] : step?.arg;
  const exact = matches.filter(
    ({ name, label, text }) => isText(words) && [name, label, text].includes(words as string),
  );
  if (exact.length !== 1 || seen.length > 0 || origins[matches.indexOf(exact[0] as Fingerprint)])
    return undefined;
  return chosen(exact[0], { kind: 'page', summary: "The locator's words name exactly one of them in full" });
}
