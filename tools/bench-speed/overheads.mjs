// What stably adds where nothing is broken.
import { coldFix, forget, medians, playwright, seconds } from './timing.mjs';

async function green(suite, pages, rounds) {
  const workspace = await suite({ pages });
  const record = () => seconds(() => workspace.stably('test --reporter=dot'));
  const [nx, plain, fix, recorded] = await medians(rounds, [
    () => seconds(() => workspace.nx('run shop-e2e:idle --skipNxCache')),
    () => seconds(() => playwright(workspace)),
    () => coldFix(workspace),
    () => (forget(workspace), record()),
  ]);
  const row = (what, ours) => ({
    work: `${what}, ${pages * 4} green tests`,
    ours,
    theirs: plain,
    ratio: ours / plain,
    most: 1.1,
  });
  return [row("`fix` without Nx's start-up", fix - nx), row('`stably test`', recorded)];
}

export const greenSmall = (suite) => green(suite, 3, 7);
export const greenLarge = (suite) => green(suite, 50, 3);

export async function cached(suite) {
  const workspace = await suite({ pages: 1 });
  const run = (target) => () => seconds(() => workspace.nx(`run shop-e2e:${target}`));
  await medians(1, [run('fix'), run('noop')]);
  const [fix, noop] = await medians(9, [run('fix'), run('noop')]);
  return [
    { work: 'A cached `fix`, against a cached no-op', ours: fix, theirs: noop, ratio: fix / noop, most: 1.3 },
  ];
}

export async function graph(suite) {
  const [withPlugin, without] = [await suite({ pages: 1 }), await suite({ pages: 1 })];
  without.git('checkout', '-q', 'HEAD^', 'nx.json');
  for (const workspace of [withPlugin, without]) {
    for (let n = 1; n < 200; n++) {
      workspace.write(`apps/suite-${n}/project.json`, JSON.stringify({ name: `suite-${n}` }));
      workspace.write(`apps/suite-${n}/playwright.config.ts`, 'export default {};\n');
    }
  }
  const rows = [];
  for (const NX_DAEMON of ['false', 'true']) {
    const show = (workspace) => () => seconds(() => workspace.nx('show projects', { env: { NX_DAEMON } }));
    await medians(1, [withPlugin, without].map(show));
    const [ours, theirs] = await medians(7, [withPlugin, without].map(show));
    rows.push({
      work: `The graph of 200 e2e projects, daemon ${NX_DAEMON === 'true' ? 'on' : 'off'}`,
      ours,
      theirs,
      added: 0.3,
    });
  }
  for (const workspace of [withPlugin, without]) await workspace.nx('daemon --stop');
  return rows;
}
