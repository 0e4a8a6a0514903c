import type { Edit } from '@stably/contracts';
import { commandId, digest, readStored, writeStored } from '@stably/workspace';
import { z } from 'zod';
import type { Context } from './job';

/** The edits with which a project's tests passed, in one command and on one state of the files. */
const voucherSchema = z.object({ version: z.literal(1), occasion: z.string(), edits: z.array(z.string()) });

const nameOf = ({ file, start, end, text }: Edit): string => digest(JSON.stringify([file, start, end, text]));

async function occasionOf({ tree }: Context): Promise<string> {
  return digest(JSON.stringify([commandId(), await tree]));
}

/** Spares the command's other projects a run of this one, which would otherwise grow with the square of their number. */
export async function vouch(context: Context, project: string, edits: Edit[]): Promise<void> {
  if (context.realRoot || edits.length === 0) return;
  const voucher = { version: 1, occasion: await occasionOf(context), edits: edits.map(nameOf) };
  writeStored(context.root, `vouchers/${project}.json`, voucher);
}

export async function hasVouched(context: Context, project: string, edits: Edit[]): Promise<boolean> {
  const voucher = context.realRoot
    ? undefined
    : readStored(context.root, `vouchers/${project}.json`, voucherSchema);
  return (
    voucher?.occasion === (await occasionOf(context)) &&
    edits.every((edit) => voucher.edits.includes(nameOf(edit)))
  );
}
