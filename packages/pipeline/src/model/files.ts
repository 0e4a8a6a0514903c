import { posix } from 'node:path';
import { StablyError, type Edit, type Replacement, type Workbench } from '@stably/contracts';
import { collide } from '@stably/syntax';
import { isDenied } from '@stably/workspace';
import type { Context } from '../job';

const LINES_FOUND = 200;

export function refuse(reason: string, remedy = ''): never {
  throw new StablyError(reason, '', remedy);
}

/** Only what git would commit: ignored files hold sessions, tokens and local settings under any name. */
async function textOf(
  { repository, sources }: Context,
  path: string,
): Promise<{ file: string; text: string }> {
  const file = posix.normalize(path.replaceAll('\\', '/'));
  if (isDenied(file)) refuse(`${file} may not be read.`, 'Go on without it.');
  const inside = !/^(\.\.|\/|[a-z]:)/i.test(file) && (await repository.files([file])).includes(file);
  const text = inside ? sources.read(file) : undefined;
  return text === undefined
    ? refuse(
        `${file} is not a source file of this workspace.`,
        'Give a path from the workspace root; `search` finds them.',
      )
    : { file, text };
}

export function readingIn(context: Context): Pick<Workbench, 'read' | 'search'> {
  return {
    read: async (path) => (await textOf(context, path)).text,
    async search(text) {
      const lines = (await context.repository.linesWith(text, ['.'])).filter(({ file }) => !isDenied(file));
      return (
        lines
          .slice(0, LINES_FOUND)
          .map(({ file, text }) => `${file}: ${text.trim()}`)
          .join('\n') || 'No line has that text.'
      );
    },
  };
}

/** The smallest edits that make the replacements, in each file's own line ends. */
export async function editsFor(context: Context, replacements: Replacement[]): Promise<Edit[]> {
  const edits: Edit[] = [];
  for (const replacement of replacements) {
    const { file, text } = await textOf(context, replacement.file);
    const [before = '', after = ''] = [replacement.oldText, replacement.newText].map((part) =>
      part.replace(/\r?\n/g, text.includes('\r\n') ? '\r\n' : '\n'),
    );
    const count = before ? text.split(before).length - 1 : 0;
    if (count !== 1)
      refuse(
        `The old text occurs ${count} times in ${file}.`,
        'Copy it exactly, with enough around it to occur once.',
      );
    let [head, tail] = [0, 0];
    const shorter = Math.min(before.length, after.length);
    while (head < shorter && before[head] === after[head]) head++;
    while (head + tail < shorter && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
    const start = text.indexOf(before);
    if (before !== after)
      edits.push({
        file,
        start: start + head,
        end: start + before.length - tail,
        text: after.slice(head, after.length - tail),
      });
  }
  if (edits.length === 0) refuse('The proposal changes nothing.');
  if (edits.some((edit) => edits.some((other) => collide(edit, other))))
    refuse('Two of the replacements overlap.', 'Make them one.');
  if (edits.some(({ text }) => context.redactor.text(text) !== text || /\[redacted\]/i.test(text)))
    refuse('The edit holds a secret, or the mark left in place of one.');
  return edits;
}
