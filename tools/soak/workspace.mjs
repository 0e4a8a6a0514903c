// A workspace with two broken files and unsaved work, and what must hold of it after any mishap.
import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { processesOf } from '../scratch.mjs';
import { BREAKS, pageFile, suiteOf } from '../bench-speed/workspace.mjs';

const SETTLE_MS = 15_000;

export async function brokenWorkspace(installed) {
  const workspace = await suiteOf(installed, {
    pages: 1,
    seed: 0,
    settings: 'grep: /adds a/, timeout: 15_000,',
  });
  const [thing] = workspace.things;
  const spec = `apps/shop-e2e/src/${thing}.spec.ts`;
  workspace.replace(pageFile(thing), ...BREAKS.button(thing));
  workspace.replace('apps/shop/src/main.tsx', '"enter"', '"enter-as-guest"');
  workspace.write(spec, `${workspace.read(spec)}// staged\n`);
  workspace.git('add', spec);
  workspace.write(spec, `${workspace.read(spec)}// not staged\n`);
  workspace.write('notes.txt', 'untracked\n');
  const before = stateOf(workspace);
  const repaired = {
    ...before.files,
    [spec]: before.files[spec].replace(`Add ${thing}`, `Create ${thing}`),
    'apps/shop-e2e/src/enter.ts': before.files['apps/shop-e2e/src/enter.ts'].replace(
      "'enter'",
      "'enter-as-guest'",
    ),
  };
  return Object.assign(workspace, { before, repaired });
}

function stateOf(workspace) {
  const files = Object.fromEntries(workspace.files().map((file) => [file, workspace.read(file)]));
  return {
    files,
    git: ['ls-files --stage', 'for-each-ref', 'worktree list'].map((line) =>
      workspace.git(...line.split(' ')),
    ),
  };
}

export function breakAgain(workspace) {
  for (const file of workspace.files()) if (!(file in workspace.before.files)) rmSync(workspace.path(file));
  for (const [file, text] of Object.entries(workspace.before.files))
    if (workspace.read(file) !== text) workspace.write(file, text);
}

export function isRepaired(workspace) {
  return isDeepStrictEqual(stateOf(workspace).files, workspace.repaired);
}

/** What is wrong with the workspace, once its processes have had time to end. */
export async function faultsOf(workspace) {
  for (const until = Date.now() + SETTLE_MS; processesOf(workspace).length > 0 && Date.now() < until;)
    await sleep(100);
  const { files, git } = stateOf(workspace);
  const { before, repaired } = workspace;
  const stored = readdirSync(workspace.root).includes('.stably')
    ? readdirSync(workspace.path('.stably'), { recursive: true })
    : [];
  return [
    ...processesOf(workspace).map((line) => `left running: ${line.replaceAll('\0', ' ').slice(0, 150)}`),
    ...Object.keys({ ...files, ...before.files }).flatMap((file) =>
      files[file] !== undefined && [before.files[file], repaired[file]].includes(files[file])
        ? []
        : `damaged or stray: ${file}`,
    ),
    ...(isDeepStrictEqual(git, before.git) ? [] : ["git's index or refs changed"]),
    ...stored.flatMap((file) =>
      file.endsWith('.json') && !parses(workspace.path(`.stably/${file}`)) ? `damaged: .stably/${file}` : [],
    ),
  ];
}

function parses(path) {
  try {
    return !!JSON.parse(readFileSync(path, 'utf8'));
  } catch {
    return false;
  }
}
