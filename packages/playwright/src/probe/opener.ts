import { setTimeout as sleep } from 'node:timers/promises';
import type { Evidence, Fingerprint, Hunk, Origin, SourceElement, Step } from '@stably/contracts';
import { hasWording, isOpener, objectionToConfirming, sourceOfElement, wordingOf } from '@stably/matcher';
import { build } from './chains';
import { at, clicking } from './clicking';
import { rewritesFor } from './moved';
import type { Scene, Verdict } from './operation';
import { firstThatFinds, nameOf, withEvidence } from './relocation';

const OPENERS_TRIED = 4;
const OPENING_MS = 800;

/** An element that moved into a menu, tab or disclosure which the diff added where that element is written. */
export async function examineOpeners(
  scene: Scene,
  verdict: Verdict,
  controls: Fingerprint[],
): Promise<Verdict | undefined> {
  if (verdict.kind !== 'dead' && verdict.received !== 'hidden') return undefined;
  const options: { verdict: Verdict; depth: number }[] = [];
  for (const element of controls) {
    const origin = originOf(scene, element);
    const control = origin && (await nearestLocator(scene, element));
    if (!origin || !control) continue;
    const evidence: Evidence = {
      kind: 'diff',
      summary: `A control moved behind the new ${nameOf(element)}`,
      ...at(origin),
    };
    const remedy = { kind: 'click' as const, when: 'before' as const, stack: scene.stack, control };
    const depth = control.filter(({ stack }) => stack.length > 0).length;
    options.push({ depth, verdict: clicking(scene, { ...verdict, evidence: [] }, remedy, evidence) });
  }
  const tries = options.sort((a, b) => b.depth - a.depth).slice(0, OPENERS_TRIED);
  const clear = async (): Promise<Verdict> => {
    for (const option of tries) {
      const before = await shownCount(scene);
      const found = (await option.verdict.clear?.()) ?? verdict;
      for (const end = Date.now() + OPENING_MS; Date.now() < end; await sleep(40)) {
        if ((await shownCount(scene)) > before) return found;
      }
    }
    return withEvidence(verdict, 'page', 'It is not behind any menu, tab or disclosure that the diff added');
  };
  return tries[0] && { ...tries[0].verdict, clear };
}

function originOf({ answer: { changes, homes } }: Scene, element: Fingerprint): Origin | undefined {
  const { attributes, role, tag, name } = element;
  if (attributes['aria-selected'] === 'true' || attributes['aria-expanded'] === 'true') return undefined;
  const written = sourceOfElement(
    element,
    changes.added.filter(
      (added) => (isOpener(added) || reveals(added, changes.hunks)) && homes.includes(added.file),
    ),
  );
  if (written) return written;
  // A component may draw it from data, so that the diff has only its name.
  const opens =
    role === 'tab' || tag === 'summary' || 'aria-haspopup' in attributes || 'aria-expanded' in attributes;
  return changes.hunks.find(
    ({ before, after }) => opens && name && after.includes(name) && !before.includes(name),
  );
}

/** A control that does nothing but set a piece of state, which the same diff introduces to decide what is shown. */
function reveals({ handlers, text, file }: SourceElement, hunks: Hunk[]): boolean {
  const [code = '', ...more] = Object.values(handlers).map((handler) => handler.replace(/\s/g, ''));
  const state =
    /^(?:\(\)=>)?(?:set(\w+)\(|(?:this\.)?(\w+)(?:\.value=|\.set\(|=))(?:true|\d|!\w+|["'][\w-]+["'])\)?;?$/.exec(
      code,
    );
  const name = (state?.[1] ?? state?.[2])?.toLowerCase();
  if (
    !name ||
    more.length > 0 ||
    objectionToConfirming(text, '') ||
    /agree|accept|consent|skip|override|unlock/i.test(text)
  )
    return false;
  const own = hunks.filter((hunk) => hunk.file === file);
  const decides = new RegExp(`\\b${name}\\b[^<>\\n]*(\\?|&&)|(if|show)\\b[^<>\\n]*\\b${name}\\b`, 'i');
  return own.some(({ after }) => decides.test(after)) && !own.some(({ before }) => decides.test(before));
}

/** Each row of a list may have its own menu, so it is looked for inside as much of the test's chain as holds it. */
async function nearestLocator(scene: Scene, element: Fingerprint): Promise<Step[] | undefined> {
  for (let depth = scene.steps.length - 1; depth >= 0; depth--) {
    const inner: Scene = { ...scene, steps: scene.steps.slice(0, depth) };
    const found = await firstThatFinds(inner, await rewritesFor(inner, element, depth, depth), element);
    if (found) return [...inner.steps, ...found.to];
  }
  return undefined;
}

/** In a menu, a button often takes another role, so its words count too. */
async function shownCount({ operation, steps }: Scene): Promise<number> {
  const last = steps.slice(-1);
  const byWords: Step[][] = hasWording(last)
    ? [[...steps.slice(0, -1), { method: 'getByText', arg: wordingOf(last), stack: [] }]]
    : [];
  const visible: Step = { method: 'filter', options: { visible: true }, stack: [] };
  const counts = await Promise.all(
    [steps, ...byWords].map((chain) => build(operation.scope, [...chain, visible]).count()),
  );
  return counts.reduce((sum, count) => sum + count);
}
