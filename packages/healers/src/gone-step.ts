import { calleeName, descendants, parentOf, sourceOf } from '@stably/syntax';
import type { Healer } from './healer';
import { spotAt, without, type Spot } from './statements';

/** A click that only led on to the next step, on a control that the app has done away with. */
export const goneStep: Healer = {
  propose({ remedy }, { tracer }) {
    if (remedy?.kind !== 'drop') return [];
    const spots = remedy.stack.map((site) => spotAt(tracer, site));
    const [spot] = spots;
    if (
      spot?.statement.type !== 'ExpressionStatement' ||
      !spots.some((outer) => outer && isCheckedLater(outer))
    )
      return [];
    const block = parentOf(spot.statement);
    if (block?.type !== 'BlockStatement') return [];
    // Where the click is all that a helper does, its call goes instead.
    const target = block.body.length > 1 ? spot : spots[1];
    return target?.statement.type === 'ExpressionStatement'
      ? [[without(target.module, target.statement)]]
      : [];
  },
};

/** Without a claim that something came of it, a test would pass whether or not the app still does the job. */
function isCheckedLater({ module, owner, statement }: Spot): boolean {
  const hook = parentOf(owner);
  if (hook && /^before(Each|All)$/.test(calleeName(hook) ?? '')) return true;
  return descendants(owner).some((node) => {
    const name = calleeName(node) ?? '';
    return (
      node.start > statement.end &&
      /^to[A-Z]/.test(name) &&
      name !== 'toBeHidden' &&
      !(name === 'toBeVisible' && /\.not\./.test(sourceOf(module, node)))
    );
  });
}
