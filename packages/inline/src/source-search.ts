import { execFile } from 'node:child_process';
import { escapeRegExp, memoize, type Site } from '@stably/contracts';
import { isAppSource, isNamedAsTest, readSource } from '@stably/workspace';

/** Page objects and fixtures are known by what they use, and test data by its folder. */
const TEST_CODE = /@playwright\/test|stably\/test|\.(getBy[A-Z]\w+|locator)\(/;
const TEST_FOLDER = /(^|[/-])(e2e|tests?)\//;
const STYLE_SHEET = /\.(css|s[ac]ss|less)$/;

/** What the files of the working tree say of a name. It needs no project graph, and knows nothing without git. */
export class SourceSearch {
  constructor(private readonly root: string) {}

  /** Whether the app gives an element this id, test id or class. */
  async appGives(identifier: string, stack: Site[]): Promise<boolean> {
    const attribute = String.raw`(?<![[\w-])\[?(id|testid|class[\w.]*|(attr\.)?data-[\w-]+)\]?\s*[=:]\s*`;
    const given = new RegExp(`${attribute}(\\\\?"[^"]*|'[^']*|\\{[^}]*)${token(identifier)}`, 'i');
    return (await this.lines(identifier, 'app', stack)).some((line) => given.test(line));
  }

  async appSays(words: string, stack: Site[]): Promise<boolean> {
    const whole = new RegExp(`(^|[>}"'\`]|: )\\s*${escapeRegExp(words)}\\s*($|[<{"'\`\\\\])`);
    return (await this.lines(words, 'app', stack)).some((line) => whole.test(line));
  }

  async testsUse(identifier: string, stack: Site[]): Promise<boolean> {
    const name = token(identifier);
    // Not as an attribute of markup that a test serves itself.
    const used = new RegExp(`#${name}|(TestId\\(\\s*|[:=] +|\\[[\\w-]+=)["'\`]?${name}["'\`\\]]`);
    return (await this.lines(identifier, 'tests', stack)).some((line) => used.test(line));
  }

  private async lines(text: string, side: 'app' | 'tests', stack: Site[]): Promise<string[]> {
    const files = text ? await this.filesWith(text) : [];
    return files.flatMap((file) => {
      const source = readSource(this.root, file) ?? '';
      const isTest =
        isNamedAsTest(file) ||
        TEST_FOLDER.test(file) ||
        stack.some((site) => site.file === file) ||
        TEST_CODE.test(source);
      const isWanted = side === 'tests' ? isTest : !isTest && isAppSource(file) && !STYLE_SHEET.test(file);
      return isWanted ? source.split(/\r?\n/).filter((line) => line.includes(text)) : [];
    });
  }

  private readonly filesWith = memoize(
    (text: string) =>
      new Promise<string[]>((resolve) => {
        const paths = ['.', ...['.stably', 'node_modules'].map((name) => `:(exclude,glob)**/${name}/**`)];
        const args = ['grep', '--untracked', '-IFlz', '-e', text, '--', ...paths];
        execFile('git', args, { cwd: this.root, maxBuffer: Infinity }, (_, found) =>
          resolve(found.split('\0').filter(Boolean)),
        );
      }),
  );
}

function token(identifier: string): string {
  return String.raw`(?<![\w-])${escapeRegExp(identifier)}(?![\w-])`;
}
