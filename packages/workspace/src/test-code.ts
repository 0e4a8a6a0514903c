import { posix } from 'node:path';
import { isWithin, memoize, type Sources } from '@stably/contracts';
import { isScript } from '@stably/syntax';
import { isNamedAsTest } from './path-policy';

// A scan and not a parse: a component or an app file with a syntax error must still show what it imports.
const COMMENT_LINES = /^[ \t\uFEFF]*(?:\/\/.*|\/\*[\s\S]*?\*\/)/gm;
const IMPORT = /\b(?:from|import|require)[\s(]*(?:\/\*[^*]*\*\/\s*)*(['"`])(.+?)\1/g;
const SCRIPT_TAG = /<script\b[^<>]*\ssrc=(['"])(.+?)\1/g;

const importsBySources = new WeakMap<Sources, (file: string) => string[]>();

export function specifiersIn(text: string): string[] {
  const code = text.replace(COMMENT_LINES, '');
  return [
    ...[...code.matchAll(IMPORT)].map(([, , specifier]) => `${specifier}`),
    ...[...code.matchAll(SCRIPT_TAG)].map(([, , url]) => `./${url}`),
  ].map((specifier) => specifier.replace(/\?.*/, ''));
}

function directImports(sources: Sources, file: string): string[] {
  if (!isScript(file) && !/\.(vue|svelte|astro|html|mdx)$/.test(file)) return [];
  return specifiersIn(sources.read(file) ?? '').flatMap(
    (specifier) => sources.resolve(file, specifier) ?? [],
  );
}

/** The entries and every file of the workspace that they import, however indirectly. */
export function importsOf(sources: Sources, entries: string[]): Set<string> {
  const importedBy = importsBySources.get(sources) ?? memoize((file: string) => directImports(sources, file));
  importsBySources.set(sources, importedBy);
  const found = new Set(entries);
  for (const file of found) for (const imported of importedBy(file)) found.add(imported);
  return found;
}

function commonFolder(files: string[]): string {
  let folder = posix.dirname(files[0] ?? '.');
  while (folder !== '/' && !files.every((file) => isWithin(folder, file))) folder = posix.dirname(folder);
  return folder;
}

/** The specs and what only they import, sorted. `appFiles`, and all that they import, are app code. */
export function findTestCode(sources: Sources, specs: string[], appFiles: string[]): string[] {
  const used = [...importsOf(sources, specs)].sort();
  const isSpec = new Set(specs);
  const app = appFiles.filter((file) => !isSpec.has(file) && !isNamedAsTest(file));

  const home = commonFolder(specs);
  if (used.every((file) => isWithin(home, file)) && !app.some((file) => isWithin(home, file))) return used;

  const appCode = importsOf(sources, app);
  return used.filter((file) => isSpec.has(file) || !appCode.has(file));
}
