// `fix` on red suites, against what any healer that waits for failures has to pay.
import { coldFix, medians, playwright, seconds } from './timing.mjs';
import { BREAKS, pageFile } from './workspace.mjs';

/** One red run, and one re-run of the spec files that were repaired. */
async function againstBaseline(workspace, work, least) {
  const red = await seconds(() => playwright(workspace), 1);
  const fix = await coldFix(workspace);
  const specs = new Set(
    workspace.report('shop-e2e').issues.flatMap(({ tests }) => tests.map(({ file }) => file)),
  );
  const baseline = red + (await seconds(() => playwright(workspace, ...specs)));
  return [{ work, ours: fix, theirs: baseline, ratio: baseline / fix, least }];
}

async function mix(suite, pages, kinds) {
  const workspace = await suite({ pages });
  for (const [at, kind] of kinds.entries()) {
    const thing = workspace.things[at % pages];
    workspace.replace(pageFile(thing), ...BREAKS[kind](thing));
  }
  return againstBaseline(workspace, `${kinds.length} locator and wording breaks in ${pages * 4} tests`, 3);
}

export const small = (suite) => mix(suite, 3, ['button', 'label', 'status', 'heading']);

export const large = (suite) =>
  mix(
    suite,
    50,
    ['button', 'label', 'testId', 'status', 'heading'].flatMap((kind) => [kind, kind, kind, kind]),
  );

export async function shared(suite) {
  const workspace = await suite({ pages: 13, settings: 'workers: 2,' });
  workspace.replace('apps/shop/src/main.tsx', '"enter"', '"enter-as-guest"');
  return againstBaseline(workspace, 'One dead locator behind 52 tests, 2 workers', 10);
}

export async function five(suite) {
  const workspace = await suite({ pages: 1, settings: 'grep: /adds a/,' });
  const [thing] = workspace.things;
  const withBreaks = (kinds) => () => {
    workspace.git('checkout', '-q', '.');
    for (const kind of kinds) workspace.replace(pageFile(thing), ...BREAKS[kind](thing));
    return coldFix(workspace);
  };
  const [one, all] = await medians(3, [withBreaks(['button']), withBreaks(Object.keys(BREAKS).slice(0, 5))]);
  return [
    { work: 'Five breaks in one test, against one', ours: all, theirs: one, ratio: all / one, most: 1.3 },
  ];
}
