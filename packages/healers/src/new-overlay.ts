import type { Edit } from '@stably/contracts';
import { describeLocator } from '@stably/matcher';
import { sourceOf, type Module } from '@stably/syntax';
import type { Healer } from './healer';
import { beside, pageAt, spotAt } from './statements';

/** A banner or dialog that now greets a visit. It is dismissed in shared set-up, whenever it shows. */
export const newOverlay: Healer = {
  propose({ remedy }, { tracer }) {
    if (remedy?.kind !== 'click' || remedy.when !== 'shown') return [];
    const handler = (module: Module, page: string): string => {
      const control = describeLocator(remedy.control, (text) => tracer.quote(module, text), page);
      return `await ${page}.addLocatorHandler(${page}.${control}, (control) => control.click());`;
    };

    const spots = remedy.stack.flatMap((site, depth): Edit[] => {
      const spot = spotAt(tracer, site);
      const page = spot && pageAt(spot, depth === 0);
      return spot && page ? [beside(spot.module, spot.statement, 'before', handler(spot.module, page))] : [];
    });
    const module = tracer.module(remedy.stack.at(-1)?.file ?? '');
    const firstTest = module?.program.body.find(
      (node) => !/Import|Export/.test(node.type) && /(^|\s)test(\.\w+)*\(/.test(sourceOf(module, node)),
    );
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
