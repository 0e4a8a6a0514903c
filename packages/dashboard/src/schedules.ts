import { isUtf8 } from 'node:buffer';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { orDamage, StablyError, type Config } from '@stably/contracts';
import { checkCron, splitArguments } from '@stably/workflows';
import { loadConfig, writeWhole } from '@stably/workspace';
import { CronExpressionParser } from 'cron-parser';
import { z } from 'zod';
import { Refusal } from './faults';
import { setInYaml } from './yaml-edit';

const FILE = 'stably.yaml';

const line = z.string().regex(/^[^\p{Cc}\u2028\u2029]*$/u, 'one line of text');

/** Only the fields that are given change, so that an edit made in the file meanwhile survives. */
export const changeSchema = z.strictObject({
  action: z.enum(['add', 'edit', 'remove']),
  name: line.min(1).max(100),
  cron: line.optional(),
  stablyTestArgs: line.optional(),
  autofix: z.boolean().optional(),
});
export type Change = z.infer<typeof changeSchema>;

type Schedule = NonNullable<Config['schedules']>[string];

export interface ScheduleView extends Schedule {
  name: string;
  /** Its own, or else the top-level one. */
  autofix: boolean;
  nextAt?: string;
  /** Why GitHub cannot run it. */
  flaw?: string;
}

export function listSchedules(root: string): ScheduleView[] {
  const { schedules = {}, autofix = false } = loadConfig(root);
  return Object.entries(schedules).map(([name, schedule]) => {
    const { value: cron, damage: flaw } = orDamage(() => checkCron(name, schedule.cron));
    const next = orDamage(() => cron && CronExpressionParser.parse(cron, { tz: 'UTC' }).next().toISOString());
    return { name, autofix, ...schedule, nextAt: next.value ?? undefined, flaw };
  });
}

function wantedBy({ action, name, ...fields }: Change, old: Schedule | undefined): Schedule | undefined {
  if (action === 'add' && old)
    throw new Refusal(409, `There is a schedule ${JSON.stringify(name)} already.`, '', 'Give another name.');
  if (action !== 'add' && !old) throw new Refusal(404, `${FILE} has no schedule ${JSON.stringify(name)}.`);
  if (action === 'remove') return undefined;
  const cron = old && fields.cron === undefined ? old.cron : checkCron(name, fields.cron ?? '');
  const wanted = { ...old, ...fields, cron };
  if (fields.stablyTestArgs) splitArguments(fields.stablyTestArgs, `the schedule ${JSON.stringify(name)}`);
  if (fields.stablyTestArgs === '') delete wanted.stablyTestArgs;
  return wanted;
}

function edited(text: string, name: string, old?: Schedule, wanted?: Schedule): string {
  if (!old || !wanted) return setInYaml(text, ['schedules', name], wanted);
  return (['cron', 'stablyTestArgs', 'autofix'] as const)
    .filter((key) => old[key] !== wanted[key])
    .reduce((result, key) => setInYaml(result, ['schedules', name, key], wanted[key]), text);
}

export function changeSchedule(root: string, change: Change): void {
  const { name } = change;
  const path = join(root, FILE);
  const { schedules, ...others } = loadConfig(root);
  const all = new Map(Object.entries(schedules ?? {}));
  const old = all.get(name);
  const wanted = wantedBy(change, old);
  if (wanted) all.set(name, wanted);
  else all.delete(name);

  const bytes = existsSync(path) ? readFileSync(path) : Buffer.alloc(0);
  const text = edited(bytes.toString(), name, old, wanted);
  const { value: after } = orDamage(() => ({ schedules: {}, ...loadConfig(root, () => Buffer.from(text)) }));
  if (!isUtf8(bytes) || !isDeepStrictEqual(after, { ...others, schedules: Object.fromEntries(all) })) {
    throw new StablyError(
      `The schedule ${JSON.stringify(name)} cannot be saved without changing something else in ${FILE}.`,
      isUtf8(bytes) ? 'It may share its values through an anchor or an alias.' : 'The file is not UTF-8.',
      'Edit the file by hand.',
    );
  }
  writeWhole(path, text);
}
