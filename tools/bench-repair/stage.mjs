// Writes a case's tests and edits into a workspace.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { format } from 'prettier';
import { globSync } from 'tinyglobby';

const IMPORTS = {
  nursery: {
    '@playwright/test': ['test', 'expect'],
    '@acme/e2e-kit': ['openWithCart', 'placeOrder', 'testIds'],
    './pages': ['CataloguePage'],
  },
  desk: { './fixtures': ['test', 'expect'], './ticket-page': ['TicketPage'] },
  portal: { '@playwright/test': ['test', 'expect'], './editor': ['openNotes', 'publish'] },
};

export const specFile = (app) => `apps/${app}-e2e/src/${app}.spec.ts`;

function specSource({ app, title, steps, spec }) {
  const usedIn = (code, names) => names.filter((name) => new RegExp(`\\b${name}[(.,)]`).test(code));
  const tests =
    spec ?? `test('${title}', async ({ ${usedIn(steps, ['page', 'guest', 'agent'])} }) => {${steps}});`;
  const imports = Object.entries(IMPORTS[app])
    .map(([from, names]) => [from, usedIn(tests, names)])
    .filter(([, names]) => names.length > 0)
    .map(([from, names]) => `import { ${names} } from '${from}';`);
  return `${imports.join('\n')}\n\n${tests}`;
}

/** Puts the workspace in the state before the change. */
export async function writeCase(root, benchCase) {
  const files = { [specFile(benchCase.app)]: specSource(benchCase), ...benchCase.files };
  for (const [file, source] of Object.entries(files)) {
    mkdirSync(dirname(join(root, file)), { recursive: true });
    writeFileSync(
      join(root, file),
      await format(source, { filepath: file, singleQuote: true, printWidth: 110 }),
    );
  }
  applyEdits(root, benchCase.given);
}

function findFile(root, name) {
  const pattern = name === 'spec' ? '**/*.spec.ts' : `**/${name}`;
  const found = globSync(pattern, { cwd: root, ignore: ['node_modules'], followSymbolicLinks: false });
  if (found.includes(name)) return join(root, name);
  if (found.length !== 1) throw new Error(`${found.length} files are named ${name}`);
  return join(root, found[0]);
}

/** Replaces every occurrence. A space in `before` stands for any white space, or none. */
export function applyEdits(root, edits) {
  for (const [name, before, after] of edits) {
    const file = findFile(root, name);
    const pattern = new RegExp(before.replace(/[.*+?^${}()|[\]\\]/g, '\\$&').replace(/\s+/g, '\\s*'), 'g');
    const text = readFileSync(file, 'utf8');
    if (!pattern.test(text)) throw new Error(`${name} does not hold ${before}`);
    writeFileSync(file, text.replace(pattern, after.replace(/\$(?!&)/g, '$$$$')));
  }
}
