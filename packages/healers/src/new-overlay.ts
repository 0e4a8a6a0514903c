import type { Edit } from '@stably/contracts';
import { describeLocator } from '@stably/matcher';
import { sourceOf, type Module } from '@stably/syntax';
import type { Healer } from './healer';
import { pageAt, spotsAlong } from './spots';
import { beside } from './statements';

const TEST_OR_HOOK = /^test(\.(describe(\.(serial|parallel|only))*|only|before(Each|All)))?\(/;

/** A banner or dialog that now greets a visit. It is dismissed in shared set-up, whenever it shows. */
export const newOverlay: Healer = {
  propose({ remedy }, { tracer }) {
    if (remedy?.kind !== 'click' || remedy.when !== 'shown' || tracer.isOptedOut(remedy.stack)) return [];
    const handler = (module: Module, page: string): string => {
      const control = describeLocator(remedy.control, (text) => tracer.quote(module, text), page);
      return `await ${page}.addLocatorHandler(${page}.${control}, (control) => control.click());`;
    };

    const spots = spotsAlong(tracer, remedy.stack).flatMap((spot, depth): Edit[] => {
      const page = spot && pageAt(spot, depth === 0);
      return spot && page ? [beside(spot.module, spot.statement, 'before', handler(spot.module, page))] : [];
    });
    const module = tracer.module(remedy.stack.at(-1)?.file ?? '');
    const firstTest = module?.program.body.find((node) => TEST_OR_HOOK.test(sourceOf(module, node)));
    const hook =
      module && firstTest
        ? [
            beside(
              module,
              firstTest,
              'before',
              'test.beforeEach(async ({ page }) => {',
              `\t${handler(module, 'page')}`,
              '});',
              '',
            ),
          ]
        : [];
    const isShared = (edit: Edit): boolean => !tracer.testAround(edit);
    return [...spots.filter(isShared), ...hook, ...spots.filter((edit) => !isShared(edit))].map((edit) => [
      edit,
    ]);
  },
};
