import type { Edit, Step } from '@stably/contracts';
import { describeLocator } from '@stably/matcher';
import { descendants, parentOf, sourceOf, type Node } from '@stably/syntax';
import type { Healer } from './healer';
import { variablesIn, withoutAwait } from './races/reading';
import { pageAt, spotsAlong, type Spot } from './spots';
import { beside } from './statements';
import type { Tracer } from './tracing';
import { declarationAt } from './tracing/scopes';

/** A confirmation that the app now asks for, or a menu, tab or disclosure that now holds a control. */
export const newStep: Healer = {
  propose({ remedy }, { tracer }) {
    if (remedy?.kind !== 'accept' && (remedy?.kind !== 'click' || remedy.when === 'shown')) return [];
    // Innermost first: in a page object, one edit serves every test. If that is too general, its caller is next.
    return spotsAlong(tracer, remedy.stack).flatMap((spot, depth): Edit[][] => {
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
      // Whatever else the statement waits for would need the confirmation first.
      const isAlone =
        statement.type === 'ExpressionStatement' && withoutAwait(statement.expression) === spot.call;
      if (remedy.when === 'after' && !isAlone) return [];
      const side = remedy.when === 'after' ? 'after' : 'before';
      return [
        [beside(module, statement, side, `await ${controlAt(tracer, spot, page, remedy.control)}.click();`)],
      ];
    });
  },
};

/** Where the control is in the same row as the test's element, the row is found as the test finds it. */
function controlAt(tracer: Tracer, spot: Spot, page: string, control: Step[]): string {
  const { module } = spot;
  const shared = control.findLastIndex(({ stack }) => stack.length > 0);
  const calls = (control[shared]?.stack ?? []).map((site) => tracer.callAt(site)?.call);
  // The call of a helper stands for the step only as long as the helper returns just that.
  const call = calls.find((each) => !each || isRepeatable(each, spot) || !isReturned(each));
  const [receiver, steps] =
    call && isRepeatable(call, spot) ? [sourceOf(module, call), control.slice(shared + 1)] : [page, control];
  return `${receiver}.${describeLocator(steps, (text) => tracer.quote(module, text), page)}`;
}

function isReturned(call: Node): boolean {
  return /^(ReturnStatement|ArrowFunctionExpression)$/.test(parentOf(call)?.type ?? '');
}

function isRepeatable(call: Node, { owner, statement }: Spot): boolean {
  return (
    descendants(owner).includes(call) &&
    variablesIn(call).every(
      ({ use, declaration }) =>
        use.type === 'Identifier' && declarationAt(statement, use.name) === declaration,
    )
  );
}
