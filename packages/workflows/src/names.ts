import { createHash } from 'node:crypto';

export const WORKFLOWS_FOLDER = '.github/workflows';

/** A name that is not safe in a file name gets a digest, so that no two share a file. */
function slugOf(name: string): string {
  const words =
    name
      .normalize('NFD')
      .toLowerCase()
      .replace(/\p{M}/gu, '')
      .match(/[a-z0-9]+/g) ?? [];
  const slug = words.join('-').slice(0, 40);
  if (slug && slug === name) return slug;
  return [slug, createHash('sha256').update(name).digest('hex').slice(0, 6)].filter(Boolean).join('-');
}

/** A repository may hold several workspaces, each with its own workflows. */
function stemOf(folder: string): string {
  return folder === '.' ? 'stably' : `stably-${slugOf(folder)}`;
}

export function workflowFile(folder: string, schedule?: string): string {
  return `${stemOf(folder)}${schedule === undefined ? '' : `.${slugOf(schedule)}`}.yml`;
}

export function isFileOfWorkspace(folder: string, file: string): boolean {
  return file.startsWith(`${stemOf(folder)}.`) && file.endsWith('.yml');
}
