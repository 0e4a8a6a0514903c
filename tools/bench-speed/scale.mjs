// `stably triage` on large inputs, each at a tenth of its size too.
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { forget, playwright, seconds } from './timing.mjs';
import { BREAKS, pageFile } from './workspace.mjs';

async function triage(workspace, work, args, category) {
  const peak = join(workspace.home, 'peak');
  const env = {
    PEAK_FILE: peak,
    NODE_OPTIONS: `--import=${pathToFileURL(join(import.meta.dirname, 'peak.mjs'))}`,
  };
  const ours = await seconds(() => workspace.stably(`triage ${args}`.trim(), { env }));
  const found = workspace.report('shop-e2e').issues.map((issue) => issue.category);
  if (!found.includes(category)) throw new Error(`${work}: found ${found.join(', ')}, not ${category}`);
  return { work, ours, megabytes: Number(workspace.read('../peak')), within: 5 };
}

/** Runs `measure` at a tenth of the size, and then at the size. */
async function grown(size, measure) {
  return [await measure(size / 10), await measure(size)];
}

export const failures = (suite) =>
  grown(5000, async (count) => {
    const workspace = await suite({ pages: 50 });
    const { things } = workspace;
    for (const thing of things) workspace.replace(pageFile(thing), ...BREAKS.button(thing));
    const cases = `import { test } from '@playwright/test';\nfor (let n = 0; n < ${count / 100}; n++) test(\`case \${n}\`, () => {});\n`;
    for (let file = 0; file < 100; file++) workspace.write(`apps/shop-e2e/src/many-${file}.spec.ts`, cases);
    const report = JSON.parse(
      (await playwright(workspace, 'many', '--list', '--reporter=json')).output.replace(/^[^{]*/, ''),
    );
    for (const [n, { tests }] of report.suites.flatMap(({ specs }) => specs).entries()) {
      const thing = things[n % things.length];
      // One failure in five is like no other.
      const message =
        n % 5 > 0
          ? `Error: locator.click: Test timeout of 30000ms exceeded.\nCall log:\n  - waiting for getByRole('button', { name: 'Add ${thing}' })\n`
          : `Error: expect(locator).toHaveText(expected) failed\n\nLocator:  getByTestId('${thing}-count')\nExpected: "${n}"\nReceived: "${n + 1}"\n`;
      const attempt = {
        status: 'failed',
        retry: 0,
        duration: 1,
        errors: [{ message }],
        attachments: [],
        stdout: [],
        stderr: [],
      };
      Object.assign(tests[0], { status: 'unexpected', results: [attempt] });
    }
    workspace.write('results.json', JSON.stringify(report));
    return triage(workspace, `A report of ${count} failures`, 'results.json', 'ui_change');
  });

export const page = (suite) =>
  grown(10_000, async (nodes) => {
    const workspace = await suite({ pages: 1, rows: Math.round(nodes / 3), settings: 'grep: /searches/,' });
    const file = pageFile(workspace.things[0]);
    await seconds(() => workspace.stably('test'));
    workspace.replace(
      file,
      /<input placeholder.*\/>/g,
      `<span>${/<input placeholder.*\/>/.exec(workspace.read(file))[0]}</span>`,
    );
    return triage(workspace, `A moved element on a page of ${nodes} nodes`, '', 'test_outdated');
  });

export const diff = (suite) =>
  grown(5000, async (files) => {
    const workspace = await suite({ pages: 1, settings: 'grep: /adds a/,' });
    const [thing] = workspace.things;
    const write = (verb) => {
      const source = workspace.read(pageFile(thing));
      for (let n = 1; n < files; n++)
        workspace.write(
          `apps/shop/src/parts/${n % 50}/part-${n}.tsx`,
          source.replaceAll(new RegExp(thing, 'gi'), `Part${n}`).replace('Remove', verb),
        );
    };
    write('Remove');
    workspace.commit('Add the parts');
    workspace.write('apps/shop-e2e/src/enter.ts', `${workspace.read('apps/shop-e2e/src/enter.ts')}\n`);
    workspace.commit('Touch the tests');
    write('Delete');
    workspace.replace(pageFile(thing), ...BREAKS.button(thing));
    forget(workspace);
    return triage(workspace, `A rename in a diff of ${files} files`, '', 'ui_change');
  });
