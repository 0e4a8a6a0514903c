import { mkdirSync, realpathSync, renameSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { groupBy, memoize, type Repair, type WriteScope } from '@stably/contracts';
import { applyEdits, collide } from '@stably/syntax';
import lockfile from 'proper-lockfile';
import { realFile, refusalToWrite } from './path-policy';
import { isResultOf, type ReversibleEdit } from './repairs';
import { hashText, readSource } from './sources';
import { storedPath } from './store';
import { writeWhole } from './whole-file';

export { diffOf, repairOf } from './repairs';

interface Batch {
  repairs: Repair[];
  scope: WriteScope;
}

/** One repair's edits to one file, which is named by its real path. */
interface Patch {
  repair: Repair;
  batch: Batch;
  file: string;
  hash: string;
  edits: ReversibleEdit[];
}

type Refusals = Map<Repair, string>;

/** Waits for longer than the ten seconds after which the lock of a killed command is stale. */
const LOCK_RETRIES = { retries: 150, factor: 1, minTimeout: 100 };

function patchesOf(root: string, repair: Repair, batch: Batch): Patch[] {
  const edits = repair.edits.map((edit, index) => ({ ...edit, replaced: repair.replaced?.[index] }));
  return [...groupBy(edits, (edit) => edit.file)].map(([name, own]) => {
    const file = realFile(root, name) ?? name;
    return {
      repair,
      batch,
      file,
      hash: repair.hashes[name] ?? '',
      edits: own.map((edit) => ({ ...edit, file })),
    };
  });
}

/** An earlier command may have made the patch alone, with the rest of its project's, or with every project's. */
function isInPlace(text: string, patch: Patch, patches: Patch[]): boolean {
  const all = patches.filter(({ file, hash }) => file === patch.file && hash === patch.hash);
  return [[patch], all.filter(({ batch }) => batch === patch.batch), all].some((made) =>
    isResultOf(
      text,
      made.flatMap(({ edits }) => edits),
      patch.hash,
    ),
  );
}

function overlap(a: Patch, b: Patch): boolean {
  return a.edits.some((edit) => b.edits.some((other) => collide(edit, other)));
}

function replaceFile(root: string, file: string, before: string, after: string): void {
  const path = join(root, file);
  if (after.trim() === '') throw new Error('it would be left empty');
  if (readSource(root, file) !== before) throw new Error('it changed meanwhile');
  // A rename asks only the folder for permission.
  const { mode, uid, gid } = statSync(path);
  if ((mode & 0o200) === 0) throw new Error('it is read-only');
  // Written beside the file, a kill would leave the copy for the user's next commit.
  const staged = storedPath(root, 'staged');
  mkdirSync(dirname(staged), { recursive: true });
  writeWhole(staged, after, { mode, chown: { uid, gid } });
  try {
    renameSync(staged, path);
  } catch (error) {
    rmSync(staged);
    // The store may be a volume of its own.
    if ((error as NodeJS.ErrnoException).code !== 'EXDEV') throw error;
    writeWhole(path, after);
  }
}

/** Brings each file to what the repairs that still stand make of it. A failure refuses more, so it starts over. */
function writePatches(
  root: string,
  patches: Patch[],
  textOf: (file: string) => string,
  refusals: Refusals,
): void {
  const files = groupBy(patches, (patch) => patch.file);
  const written = new Map<string, string>();
  let pending = [...files];
  for (let next = pending.shift(); next; next = pending.shift()) {
    const [file, own] = next;
    const before = written.get(file) ?? textOf(file);
    try {
      const edits = own.filter(({ repair }) => !refusals.has(repair)).flatMap((patch) => patch.edits);
      const after = applyEdits(textOf(file), edits);
      if (after === before) continue;
      replaceFile(root, file, before, after);
      written.set(file, after);
    } catch (error) {
      const fault = written.has(file) ? 'keeps edits that could not be rolled back' : 'could not be written';
      const reason = `${file} ${fault}: ${(error as Error).message}.`;
      for (const { repair } of own) refusals.set(repair, `${refusals.get(repair) ?? ''} ${reason}`.trim());
      files.delete(file);
      pending = [...files];
    }
  }
}

function applyUnderLock(root: string, batches: Batch[]): Refusals {
  const refusals: Refusals = new Map();
  const stands = ({ repair }: Patch): boolean => !refusals.has(repair);
  const read = memoize((file: string) => readSource(root, file));

  const patches = batches.flatMap((batch) =>
    batch.repairs.flatMap((repair) => {
      const files = [...new Set(repair.edits.map((edit) => edit.file))];
      const refusal = files
        .map((file) => refusalToWrite(root, file, repair.category, batch.scope))
        .find(Boolean);
      if (refusal) refusals.set(repair, refusal);
      return refusal ? [] : patchesOf(root, repair, batch);
    }),
  );

  const toMake: Patch[] = [];
  for (const patch of patches) {
    const text = read(patch.file);
    if (text === undefined) refusals.set(patch.repair, `${patch.file} cannot be read as UTF-8 text.`);
    else if (hashText(text) === patch.hash) toMake.push(patch);
    else if (!isInPlace(text, patch, patches)) {
      refusals.set(patch.repair, `${patch.file} changed after the repair was verified. Run fix again.`);
    }
  }

  const rivals = toMake.filter(stands);
  for (const patch of rivals) {
    if (rivals.some((other) => other.file === patch.file && overlap(patch, other))) {
      refusals.set(patch.repair, `Another repair edits the same place of ${patch.file} in another way.`);
    }
  }

  writePatches(root, toMake.filter(stands), (file) => read(file) ?? '', refusals);
  return refusals;
}

/** Gives, for each repair, undefined when all of it is in place, or else why none of it was made. */
export async function applyRepairs(root: string, batches: Batch[]): Promise<Map<Repair, string | undefined>> {
  const repairs = batches.flatMap((batch) => batch.repairs);
  if (repairs.length === 0) return new Map();

  const lock = join(tmpdir(), `stably-apply-${hashText(realpathSync.native(root)).slice(0, 16)}`);
  let release: () => Promise<void>;
  try {
    release = await lockfile.lock(lock, { realpath: false, retries: LOCK_RETRIES });
  } catch (error) {
    const reason = `The workspace could not be locked with ${lock}.lock: ${(error as Error).message}. Run fix again.`;
    return new Map(repairs.map((repair) => [repair, reason]));
  }
  try {
    const refusals = applyUnderLock(root, batches);
    return new Map(repairs.map((repair) => [repair, refusals.get(repair)]));
  } finally {
    await release();
  }
}
