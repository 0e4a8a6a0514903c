import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { deflateSync, inflateSync } from 'node:zlib';
import { planSchema, StablyError } from '@stably/contracts';
import { renderCommitMessage } from '@stably/report';
import { hashText } from '@stably/workspace';
import { z } from 'zod';
import type { Candidate } from './candidates';
import type { Checkout } from './checkout';
import type { Draft } from './draft';

const SEAL = /^stably-seal (\w+)\n/m;
const MOST_BYTES = 64 * 1024 * 1024;

const manifestSchema = z.object({
  version: z.literal(1),
  repairs: z.array(
    z.object({
      project: z.string(),
      job: z.string(),
      verifiedAt: z.string(),
      needs: z.array(z.string()),
      issue: planSchema.shape.report.shape.issues.element,
      repair: planSchema.shape.repairs.element,
    }),
  ),
});

/** A commit that is, to the byte, as stably wrote it. */
export interface OwnCommit {
  tree: string;
  parent: string;
  repairs: Candidate[];
}

async function headersOf({ git }: Checkout, commit: string): Promise<{ raw: string; headers: string }> {
  const raw = await git.raw(['cat-file', 'commit', commit]);
  return { raw, headers: raw.slice(0, raw.indexOf('\n\n') + 1) };
}

function valuesOf(headers: string, name: string): string[] {
  return headers.split('\n').flatMap((row) => (row.startsWith(`${name} `) ? row.slice(name.length + 1) : []));
}

/** Read from the object, because a shallow clone hides them from other commands. */
export async function parentsOf(checkout: Checkout, commit: string): Promise<string[]> {
  return valuesOf((await headersOf(checkout, commit)).headers, 'parent');
}

/** Names and messages survive an amend or a rebase. The seal is a hash of the whole commit, so it does not. */
export async function readOwnCommit(checkout: Checkout, commit: string): Promise<OwnCommit | undefined> {
  const { raw, headers } = await headersOf(checkout, commit);
  if (SEAL.exec(headers)?.[1] !== hashText(raw.replace(SEAL, ''))) return undefined;
  const [tree = '', parent = '', packed] = ['tree', 'parent', 'stably-repairs'].map(
    (name) => valuesOf(headers, name)[0],
  );
  if (!packed) return { tree, parent, repairs: [] };
  try {
    const json = inflateSync(Buffer.from(packed, 'base64'), { maxOutputLength: MOST_BYTES }).toString();
    return { tree, parent, repairs: manifestSchema.parse(JSON.parse(json)).repairs };
  } catch {
    throw new StablyError(
      `The repairs in commit ${commit.slice(0, 7)} cannot be read.`,
      'A newer release of stably wrote it.',
      'Upgrade stably, or delete its branch.',
    );
  }
}

export function writeBlob({ git }: Checkout, text: string): Promise<string> {
  return git.line(['hash-object', '-w', '--no-filters', '--stdin'], { input: text });
}

/** The draft as a tree, by way of an index of its own. */
export async function writeTree(checkout: Checkout, { snapshot, files }: Draft): Promise<string> {
  const { git, prefix } = checkout;
  const folder = mkdtempSync(join(tmpdir(), 'stably-index-'));
  const env = { GIT_INDEX_FILE: join(folder, 'index') };
  try {
    let input = '';
    for (const [file, text] of files)
      input += `${snapshot.entries.get(file)?.mode} ${await writeBlob(checkout, text)}\t${prefix}${file}\0`;
    await git.raw(['read-tree', snapshot.commit], { env });
    await git.raw(['update-index', '-z', '--index-info'], { env, input });
    return await git.line(['write-tree'], { env });
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** The user, where git has been told who that is. */
async function identityOf({ git }: Checkout, role: string): Promise<string> {
  const user = await git.answer('-c', 'user.useConfigOnly=true', 'var', `GIT_${role}_IDENT`);
  return user ?? `stably <stably@noreply.invalid> ${Math.floor(Date.now() / 1000)} +0000`;
}

/** A pull request's commit lists its repairs in a header, so that a run on another machine can keep them. */
export async function writeCommit(checkout: Checkout, { tree, parent, repairs }: OwnCommit): Promise<string> {
  const listed = repairs.map((one) => ({ ...one, issue: { ...one.issue, diff: '' } }));
  const manifest = JSON.stringify(manifestSchema.parse({ version: 1, repairs: listed }));
  const headers = [
    `tree ${tree}`,
    `parent ${parent}`,
    `author ${await identityOf(checkout, 'AUTHOR')}`,
    `committer ${await identityOf(checkout, 'COMMITTER')}`,
    ...(checkout.mode === 'commit' ? [] : [`stably-repairs ${deflateSync(manifest).toString('base64')}`]),
  ].join('\n');
  const message = renderCommitMessage(repairs);
  const input = `${headers}\nstably-seal ${hashText(`${headers}\n\n${message}`)}\n\n${message}`;
  return checkout.git.line(['hash-object', '-w', '-t', 'commit', '--stdin'], { input });
}
