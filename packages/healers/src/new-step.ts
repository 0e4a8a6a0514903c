import type { Edit, Site, Step } from '@stably/contracts';
import { describeLocator } from '@stably/matcher';
import { descendants, sourceOf } from '@stably/syntax';
import type { Healer } from './healer';
import { beside, pageAt, spotAt, type Spot } from './statements';
import type { Tracer } from './tracing';

/** A confirmation that the app now asks for, or a menu, tab or disclosure that now holds a control. */
export const newStep: Healer = {
  propose({ remedy }, { tracer }) {
    if (remedy?.kind !== 'accept' && (remedy?.kind !== 'click' || remedy.when === 'shown')) return [];
    // Innermost first: in a page object, one edit serves every test. If that is too general, its caller is next.
    return remedy.stack.flatMap((site: Site, depth): Edit[][] => {
      const spot = spotAt(tracer, site);
      const page = spot && pageAt(spot, depth === 0);
      if (!spot || !page) return [];
      const { module, statement } = spot;
      if (remedy.kind === 'accept') {
        return [
          [
            beside(
              module,
              statement,
              'before',
              `${page}.once(${tracer.quote(module, 'dialog')}, (dialog) => dialog.accept());`,
            ),
          ],
        ];
      }
      if (remedy.when === 'after' && statement.type !== 'ExpressionStatement') return [];
      const side = remedy.when === 'after' ? 'after' : 'before';
      return [
        [beside(module, statement, side, `await ${controlAt(tracer, spot, page, remedy.control)}.click();`)],
      ];
    });
  },
};

/** Where the control is in the same row as the test's element, the row is found as the test finds it. */
function controlAt(tracer: Tracer, { module, owner }: Spot, page: string, control: Step[]): string {
  const shared = control.findLastIndex(({ stack }) => stack.length > 0);
  const site = control[shared]?.stack[0];
  const call = site && tracer.callAt(site)?.call;
  const [receiver, steps] =
    call && descendants(owner).includes(call)
      ? [sourceOf(module, call), control.slice(shared + 1)]
      : [page, control];
  return `${receiver}.${describeLocator(steps, (text) => tracer.quote(module, text), page)}`;
}
