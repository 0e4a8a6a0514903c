import { existsSync, statSync } from 'node:fs';
import { batchSchema, orDamage, type Batch, type Plan } from '@stably/contracts';
import {
  addEntries,
  readGuidance,
  readJob,
  readJobStart,
  readStored,
  storedPath,
  writeJob,
  writeJobStart,
  writeStored,
} from '@stably/workspace';
import { Hono } from 'hono';
import { z } from 'zod';
import { atMost, bodyOf, Refusal } from './faults';
import { isEvidence } from './files';

const BATCH_MEGABYTES = 32;
const JOURNAL_BYTES = 4 * 2 ** 20;
const MOST_FILES = 500;

const JOB_ID = /^\w[\w-]{0,63}$/;
const FILE_NAME = /^(\w[\w-]{0,99}\/){0,3}\w[\w.-]{0,149}$/;
const OBJECT_ID = /^[0-9a-f]{40,64}$/;

/** `received` is apart from the journal's length, since a job may have started before this dashboard did. */
const progressSchema = z.object({ version: z.literal(1), received: z.number(), at: z.number() });

function progressOf(root: string, job: string): z.infer<typeof progressSchema> | undefined {
  return orDamage(() => readStored(root, `jobs/${job}/stream.json`, progressSchema)).value;
}

export function lastHeardOf(root: string, job: string): number {
  return progressOf(root, job)?.at ?? 0;
}

/** These names end up in paths and in git's arguments. */
function flawOf(job: string, { start, plan, files = {} }: Batch): string | undefined {
  if (!JOB_ID.test(job)) return `${JSON.stringify(job)} is not the id of a job.`;
  if (/(^|[/\\])\.{0,2}([/\\]|$)|\0/.test(start.project))
    return `${JSON.stringify(start.project)} is not the name of a project.`;
  if (plan && (plan.report.job !== job || plan.report.project !== start.project))
    return "Its plan is another job's.";
  if (plan?.basis && !OBJECT_ID.test(plan.basis.tree.commit)) return "Its plan's commit is not an id.";
  const names = Object.keys(files);
  if (names.length > 0 && !plan) return 'Files come only with the plan.';
  if (names.length > MOST_FILES) return `It has more than ${MOST_FILES} files.`;
  const stray = names.find((name) => !FILE_NAME.test(name) || !isEvidence(`jobs/${job}/${name}`));
  return stray === undefined ? undefined : `${JSON.stringify(stray)} is not the name of an attachment.`;
}

function claim(root: string, job: string, { start }: Batch): void {
  const known = readJobStart(root, job);
  const isOwn = known?.remote && known.project === start.project && known.startedAt === start.startedAt;
  if (!isOwn && existsSync(storedPath(root, `jobs/${job}`)))
    throw new Refusal(409, `Another job has the id ${job}.`, 'A stream never replaces a job.');
  // A job learns of its run only after it has started.
  if (!known || (start.run && !known.run)) writeJobStart(root, job, { ...start, remote: true });
}

function addNewEntries(root: string, job: string, { offset, entries }: Batch): void {
  const { received = 0 } = progressOf(root, job) ?? {};
  const journal = statSync(storedPath(root, `jobs/${job}/events.jsonl`), { throwIfNoEntry: false });
  let bytes = journal?.size ?? 0;
  const fitting = entries
    .slice(Math.max(received - offset, 0))
    .filter((entry) => (bytes += Buffer.byteLength(JSON.stringify(entry)) + 1) <= JOURNAL_BYTES);
  addEntries(root, job, fitting);
  const progress = { version: 1, received: Math.max(received, offset + entries.length), at: Date.now() };
  writeStored(root, `jobs/${job}/stream.json`, progress);
}

function conclude(root: string, job: string, plan: Plan, files: Batch['files'] = {}): void {
  // A batch that arrives twice must not undo what has been noted in the plan since.
  if (readJob(root, job)) return;
  for (const [name, base64] of Object.entries(files))
    writeStored(root, `jobs/${job}/${name}`, Buffer.from(base64, 'base64'));
  writeJob(root, plan);
}

/** Takes the journal and the outcome of a job that runs elsewhere, and answers with its guidance. */
export function streamApi(root: string): Hono {
  return new Hono().post('/jobs/:job', atMost(BATCH_MEGABYTES), async (c) => {
    const job = c.req.param('job');
    const batch = await bodyOf(c.req, batchSchema);
    const flaw = flawOf(job, batch);
    if (flaw)
      throw new Refusal(400, 'The batch is refused.', flaw, 'Use one release of stably on both sides.');
    claim(root, job, batch);
    addNewEntries(root, job, batch);
    if (batch.plan) conclude(root, job, batch.plan, batch.files);
    return c.json({ version: 1, guidance: readGuidance(root, job).map(({ text }) => text) });
  });
}
