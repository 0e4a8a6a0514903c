import type { Step } from '@stably/contracts';
import { sourceOfElement } from '@stably/matcher';
import { build } from './chains';
import { at } from './clicking';
import type { Scene, Verdict } from './operation';
import { matchesOf, relocated, rewritten } from './relocation';

const NTH_CHILD = /:nth-(child|of-type)\((\d+)\)$/;

/**
 * A position that now finds its element's neighbour, because the markup gained a fixed sibling, such as a column.
 * Rows that come from data never count: their order is what the test checks.
 */
export async function examineShift(scene: Scene, verdict: Verdict): Promise<Verdict> {
  const { steps, operation, target, answer } = scene;
  const last = steps.at(-1);
  const css = last?.method === 'locator' && typeof last.arg === 'string' ? last.arg : '';
  const position = last?.method === 'nth' ? Number(last.arg) : Number(NTH_CHILD.exec(css)?.[2]) - 1;
  if (!last || !(position >= 0) || verdict.kind !== 'mismatch' || operation.purpose !== 'assert')
    return verdict;

  const before = steps.slice(0, -1);
  const siblings = await matchesOf(
    scene,
    css ? [...before, { ...last, arg: css.replace(NTH_CHILD, '') }] : before,
  );
  const added = answer.changes.added.filter(({ tag }) => tag === siblings[0]?.tag);
  const origins = siblings.map(
    (sibling) =>
      sourceOfElement(sibling, added) ??
      added.find(
        ({ attributes }) => attributes['class'] && attributes['class'] === sibling.attributes['class'],
      ),
  );
  const index = [...origins.keys()].filter((sibling) => !origins[sibling])[position];
  const inserted = origins.slice(0, index).filter((origin) => origin !== undefined);
  if (index === undefined || !inserted[0] || new Set(inserted).size < inserted.length) return verdict;

  const step: Step = {
    ...last,
    stack: [],
    arg: css ? css.replace(NTH_CHILD, `:nth-$1(${index + 1})`) : index,
  };
  const rewrite = {
    start: before.length,
    end: steps.length,
    to: [step],
    selector: css ? String(step.arg) : undefined,
  };
  if (
    !(await operation.check?.({ ...target, locator: build(operation.scope, rewritten(steps, rewrite)) }))
      ?.matches
  )
    return verdict;
  const summary = `The app's diff added a <${inserted[0].tag}> before it`;
  return relocated(scene, 'mismatch', rewrite, 'finds a neighbour', [
    { kind: 'diff', summary, ...at(inserted[0]) },
  ]);
}
