import { unique, type Violation } from '@stably/contracts';
import { isScript, positionAt } from '@stably/syntax';
import { markupAccesses } from './access-markup';
import { scriptAccesses } from './access-script';
import { addressesIn } from './access-urls';
import type { Access } from './access-use';
import { violation } from './rules';

const MARKUP = /\.(html?|vue|svelte|svg)$/i;
const DATA = /\.(json[c5]?|ya?ml|txt|csv|md|snap|css|s[ac]ss|less|properties|po|xlf|xml|graphql|gql)$/i;
/** Data that names commands or decides which modules load. */
const TOOLING = /(^|\/)(package|project|nx|angular|[jt]sconfig[^/]*)\.json$/i;

/**
 * The access to files, processes, the environment and other hosts that edits add. It lists what each file reaches
 * for before and after, and compares the two. Paths are relative to the workspace root.
 */
export function newAccess(files: { file: string; before: string | undefined; after: string }[]): Violation[] {
  const violations = files.flatMap(({ file, before, after }) => {
    const had = before === undefined ? [] : accessesOf(file, before);
    const unused = had.map(({ key }) => key);
    const added = accessesOf(file, after).filter(({ key, reusable }) => {
      const index = unused.indexOf(key);
      if (index >= 0 && !reusable) unused.splice(index, 1);
      return index < 0;
    });
    return added
      .sort((a, b) => a.offset - b.offset)
      .map(({ rule, offset, code }) => violation(rule, file, positionAt(after, offset).line, code));
  });
  return unique(violations, ({ rule, file, line }) => `${rule} ${file} ${line}`);
}

function accessesOf(file: string, text: string): Access[] {
  if (isScript(file)) return scriptAccesses(file, text);
  if (MARKUP.test(file)) return markupAccesses(file, text);
  if (DATA.test(file) && !TOOLING.test(file)) return addressesIn(text.replaceAll('\\/', '/'));
  return [{ rule: 'dynamic-code', key: text, code: file, offset: 0 }];
}
