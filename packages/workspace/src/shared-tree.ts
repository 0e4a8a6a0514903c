import { posix } from 'node:path';
import { isWithin, memoize, type Sources } from '@stably/contracts';
import { isScript } from '@stably/syntax';
import { implicitLoads } from './implicit-loads';
import { isNamedAsTest } from './path-policy';
import { importsOf } from './test-code';

const TEST_FOLDER = /(^|[/_.-])(e2e|end2end|tests?|specs?|playwright|acceptance)(__)?$/i;
const SUPPORT_FOLDER =
  /^(tests?[_.-]?(data|utils?|helpers?|support)|fixtures|page[_-]?(objects|models)|poms?)$/i;
const DRIVES_BROWSER =
  /['"]@playwright\/test['"]|\b(Page|Locator)\b[^;]*from\s+['"]playwright(-core|\/test)?['"]|\bthis\.#?page\.(locator|getBy\w+)\(/;
const USES_PAGE = /\bpage\s*\.(locator|getBy\w+|goto|click|fill|waitFor\w+)\(/;
const DECLARES_TEST = /^\s*(test|setup|teardown|it)(\.\w+)*\(\s*['"`]/m;
/** A framework loads these by their place, with no import. */
const FOR_THE_PAGE = /\.([jt]sx|vue|svelte|astro|html|mdx)$|(^|\/)(public|static)\//;
const SOURCE = /\.([cm]?[jt]sx?|vue|svelte|astro|html|mdx|json|s?css|ya?ml|py|rb|php|go|java|cs)$/;

/** Whether a folder's name says that it holds tests and nothing of the app. */
export function isTestFolder(folder: string): boolean {
  return TEST_FOLDER.test(posix.basename(folder)) || /(^|\/)(e2e|tests?)\//i.test(folder);
}

export interface SharedTree {
  /** Every file that may be the app's or the tests'. */
  files: string[];
  testDirs: string[];
  /** The roots of e2e projects that are no app. */
  suites: string[];
  /** The roots of all projects. */
  roots: string[];
  configs: string[];
}

/**
 * The specs and what only they import, where no project boundary parts them from the app. Whatever the tests do not
 * import is the app, with all that it imports. Of the rest, a file that shows no sign of the tests stays the app's.
 */
export function separateTestCode(sources: Sources, tree: SharedTree): { specs: string[]; all: string[] } {
  const { files, testDirs, configs } = tree;
  const textOf = (file: string): string => sources.read(file) ?? '';
  const isIn = (folders: string[], file: string): boolean => folders.some((folder) => isWithin(folder, file));
  const drives = memoize((file: string) => isScript(file) && DRIVES_BROWSER.test(textOf(file)));
  const leadsToBrowser = (file: string): boolean =>
    [...importsOf(sources, [file])].some((next) => drives(next) && !configs.includes(next));

  const ownDirs = testDirs.filter(isTestFolder);
  const scripts = files.filter((file) => isScript(file) && isIn(testDirs, file) && !configs.includes(file));
  const declaring = new Set(
    scripts.filter(
      (file) => isNamedAsTest(file) || (DECLARES_TEST.test(textOf(file)) && leadsToBrowser(file)),
    ),
  );
  const specs = scripts.filter((file) => declaring.has(file) || isIn(ownDirs, file));
  // A unit test beside the source imports the app's code, and says nothing of whose that is.
  const entries = specs.filter((file) => isIn(ownDirs, file) || leadsToBrowser(file));
  const used = importsOf(sources, entries);

  const isTestPlace = (file: string): boolean =>
    isIn([...ownDirs, ...tree.suites], file) || isTestFolder(posix.dirname(file));
  const isBarrel = (file: string): boolean =>
    /(^|\/)index\.[jt]s$/.test(file) &&
    [...importsOf(sources, [file])].some(
      (next) => drives(next) && posix.dirname(next) === posix.dirname(file),
    ) &&
    posix.dirname(file) !== '.';
  const unused = files.filter(
    (file) =>
      SOURCE.test(file) &&
      !(used.has(file) || declaring.has(file) || configs.includes(file) || isNamedAsTest(file)) &&
      !(isTestPlace(file) || drives(file) || isBarrel(file)),
  );

  const pageObjects = new Set(
    [...used].filter((file) => isScript(file) && (leadsToBrowser(file) || USES_PAGE.test(textOf(file)))),
  );
  const doubtful = [...used].filter(
    (file) => !(isTestPlace(file) || declaring.has(file) || pageObjects.has(file)),
  );
  const testFolders = new Set([...used].filter(drives).map((file) => posix.dirname(file)));
  const app = appFrom(sources, tree, unused, doubtful, testFolders);

  const isTestCode = (file: string): boolean => declaring.has(file) || !app.has(file);
  return {
    specs: specs.filter(isTestCode),
    all: [...new Set([...specs, ...used])].filter(isTestCode).sort(),
  };
}

/** What the entries import, with each doubtful file that lies among the app's or that the app may load otherwise. */
function appFrom(
  sources: Sources,
  tree: SharedTree,
  entries: string[],
  doubtful: string[],
  testFolders: Set<string>,
): Set<string> {
  const app = importsOf(sources, entries);
  const known = [...app];
  const isAmongTheApp = (file: string): boolean => {
    const [folder, top] = [posix.dirname(file), topFolderOf(tree.roots, file)];
    if (!top || folder.split('/').some((name) => SUPPORT_FOLDER.test(name))) return false;
    return known.some((other) =>
      testFolders.has(folder) ? posix.dirname(other) === folder : isWithin(top, other),
    );
  };
  const isLoaded = implicitLoads(sources, known, tree.configs);
  const more = doubtful.filter(
    (file) => !app.has(file) && (FOR_THE_PAGE.test(file) || isAmongTheApp(file) || isLoaded(file)),
  );
  return more.length > 0 ? appFrom(sources, tree, [...entries, ...more], doubtful, testFolders) : app;
}

/** The folder right below the file's project, such as `src` or `pages`. Empty for a file in the project's own. */
function topFolderOf(roots: string[], file: string): string {
  let folder = posix.dirname(file);
  if (folder === '.' || roots.includes(folder)) return '';
  while (!['.', ...roots].includes(posix.dirname(folder))) folder = posix.dirname(folder);
  return folder;
}
