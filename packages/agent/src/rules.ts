import { readdir, readFile, realpath } from 'node:fs/promises';
import { join, posix } from 'node:path';
import { decodeSaved } from '@stably/contracts';

const NAME = 'STABLY.md';
const RULES_LENGTH = 10_000;

/** The nearest STABLY.md from the project up to the workspace root. Paths are relative to `root`, with `/`. */
export async function readRules(
  root: string,
  projectRoot: string,
  isIgnored: (file: string) => Promise<boolean>,
): Promise<{ text?: string; messages: string[] }> {
  const messages: string[] = [];
  for (const folder of upward(posix.normalize(projectRoot))) {
    // Listing the folder gives the real case of the name on every file system.
    const entries = await readdir(join(root, folder), { withFileTypes: true });
    let found: string | undefined;
    for (const entry of entries) {
      if (entry.name.toLowerCase() !== NAME.toLowerCase() || entry.isDirectory()) continue;
      const file = posix.join(folder, entry.name);
      if (entry.name !== NAME) messages.push(`${file} is not read: name it ${NAME}.`);
      else if (entry.isSymbolicLink() && !(await leadsToMarkdown(join(root, file)))) {
        messages.push(`${file} is not read: it is a link that leads to no Markdown file.`);
      } else found = file;
    }
    if (!found) continue;

    const whole = decodeSaved(await readFile(join(root, found))).trim();
    const text = cutRules(whole);
    messages.push(`Loaded ${found} (${count(whole)} characters).`);
    if (text !== whole) messages.push(`${found} is cut: only its first ${count(text)} characters are used.`);
    if (await isIgnored(found))
      messages.push(`${found} is ignored by git, so CI and your team do not have it.`);
    return { text, messages };
  }
  return { messages };
}

export function cutRules(text: string): string {
  const characters = [...text];
  if (characters.length <= RULES_LENGTH) return text;
  const kept = characters.slice(0, RULES_LENGTH).join('');
  // The part of a secret before the cut would get past the redactor, so a word that is cut goes whole.
  return /\s/.test(text.charAt(kept.length)) ? kept : kept.replace(/(?<=[^!-~])[!-~]+$/, '');
}

function upward(folder: string): string[] {
  const parent = posix.dirname(folder);
  return parent === folder ? [folder] : [folder, ...upward(parent)];
}

/** A link to AGENTS.md is common. A link to `.env` would send it to the model. */
function leadsToMarkdown(link: string): Promise<boolean> {
  return realpath(link).then(
    (target) => /\.md$/i.test(target),
    () => false,
  );
}

function count(text: string): string {
  return [...text].length.toLocaleString('en-US');
}
