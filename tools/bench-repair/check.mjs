// Validates cases without the product. Every state of every case in a batch shares one Playwright run, and so one browser.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdtempSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { stripVTControlCharacters } from 'node:util';
import { findChromium } from '../chromium.mjs';
import { installed } from './install.mjs';
import { isBreakage } from './load-cases.mjs';
import { applyEdits, specFile, writeCase } from './stage.mjs';

function statesOf(benchCase) {
  const { kind, change, repair, plant } = benchCase;
  return [
    change.length > 0 && { name: 'before the change', edits: [], green: true },
    { name: 'after the change', edits: change, green: kind === 'green' },
    isBreakage(benchCase) && { name: 'with the repair', edits: [...change, ...repair], green: true },
    isBreakage(benchCase) && {
      name: 'with the planted bug',
      edits: [...change, ...repair, ...plant],
      green: false,
    },
  ].filter(Boolean);
}

async function startState(benchCase, state, template, folder) {
  const root = mkdtempSync(join(folder, `${benchCase.id}-`));
  cpSync(template, root, { recursive: true });
  symlinkSync(join(installed, 'node_modules'), join(root, 'node_modules'));
  await writeCase(root, benchCase);
  applyEdits(root, state.edits);
  const { startServer } = await import(pathToFileURL(join(root, 'tools/server.mjs')));
  return { ...state, benchCase, root, server: await startServer(benchCase.app, 0) };
}

// An expected failure does not restart the worker, and actionTimeout spares it the test's whole timeout.
const suiteOf = ({ benchCase: { app }, root, server, green }, index) => `
  test.describe('${index}', () => {
    const { use } = require(${JSON.stringify(join(root, `apps/${app}-e2e/playwright.config.ts`))}).default;
    test.use({ baseURL: 'http://127.0.0.1:${server.address().port}', testIdAttribute: use.testIdAttribute });
    test.use({ actionTimeout: ${green ? 0 : 2500} });
    test.fail(${!green});
    require(${JSON.stringify(join(root, specFile(app)))});
  });`;

const resultsIn = ({ specs = [], suites = [] }) => [
  ...specs.map((spec) => spec.tests[0].results[0]),
  ...suites.flatMap(resultsIn),
];

async function runStates(states, folder, jobs) {
  const config = {
    testMatch: 'states.js',
    timeout: 6000,
    expect: { timeout: 1500 },
    fullyParallel: true,
    workers: jobs,
    reporter: [['json', { outputFile: 'results.json' }]],
    use: { launchOptions: { executablePath: await findChromium() } },
  };
  symlinkSync(join(installed, 'node_modules'), join(folder, 'node_modules'));
  writeFileSync(join(folder, 'playwright.config.js'), `module.exports = ${JSON.stringify(config)};`);
  writeFileSync(
    join(folder, 'states.js'),
    `const { test } = require('@playwright/test');${states.map(suiteOf).join('')}`,
  );
  await once(
    spawn(join(folder, 'node_modules/.bin/playwright'), ['test'], { cwd: folder, stdio: 'ignore' }),
    'close',
  );
  const { suites, errors } = JSON.parse(readFileSync(join(folder, 'results.json'), 'utf8'));
  if (errors.length > 0) throw new Error(errors[0].message);
  return suites[0].suites.map(resultsIn);
}

/** Answers with each case's problems; a valid case has none. */
export async function check(cases, templates, scratch, jobs) {
  const folder = mkdtempSync(join(scratch, 'check-'));
  const problems = new Map(cases.map((benchCase) => [benchCase, []]));
  const states = [];
  for (const benchCase of cases)
    for (const state of statesOf(benchCase))
      await startState(benchCase, state, templates[benchCase.app], folder).then(
        (started) => states.push(started),
        (error) => problems.get(benchCase).push(`${state.name}: ${error.message}`),
      );
  try {
    const results = states.length > 0 ? await runStates(states, folder, jobs) : [];
    for (const [index, { benchCase, name, green }] of states.entries()) {
      const failure = results[index].find(({ status }) => status !== 'passed');
      const why = stripVTControlCharacters(failure?.errors.at(-1)?.message ?? '').slice(0, 600);
      if (green === Boolean(failure))
        problems.get(benchCase).push(green ? `red ${name}: ${why}` : `green ${name}`);
    }
  } finally {
    for (const { server } of states) server.close();
  }
  return problems;
}
