import { createHash, randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, readFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import lockfile from 'proper-lockfile';
import writeFileAtomic from 'write-file-atomic';
import { z } from 'zod';

const ledgerSchema = z.object({
  version: z.literal(1),
  spentUsd: z.number(),
  /** The worst-case cost of each open request. One that a killed process left stays charged. */
  holds: z.array(z.object({ id: z.string(), usd: z.number(), at: z.number() })),
  /** Why no more requests are made, by a hash of the key and the budget: projects may differ in both. */
  stops: z.record(z.string(), z.string()),
});
type Accounts = z.infer<typeof ledgerSchema>;

export interface Hold {
  id: string;
  usd: number;
}

export interface Ledger {
  /** Holds `most` dollars, or what is left if that is at least `least`. */
  reserve(least: number, most: number): Promise<Hold | { stopped: string }>;
  /** Replaces a hold by the real cost. With `stop`, every later request is refused for that reason. */
  settle(hold: Hold, usd: number, stop?: string): Promise<void>;
}

const LOCK_RETRIES = { retries: 300, minTimeout: 5, maxTimeout: 100, randomize: true };
const PATIENCE_MS = 120_000;
const POLL_MS = 100;

export function openLedger(file: string, budgetUsd: number, key: string): Ledger {
  const account = createHash('sha256').update(`${key} ${budgetUsd}`).digest('hex').slice(0, 16);

  function tryReserve(accounts: Accounts, least: number, most: number): Hold | { stopped: string } | 'wait' {
    const stopped = accounts.stops[account];
    if (stopped) return { stopped };
    const left = accounts.holds.reduce((rest, { usd }) => rest - usd, budgetUsd - accounts.spentUsd);
    // An open request nearly always costs far less than it holds, so it is worth waiting for.
    if (left < most && accounts.holds.some(({ at }) => Date.now() - at < PATIENCE_MS)) return 'wait';
    if (left < least) {
      const reason = `The budget of $${budgetUsd} (maxBudgetUsd) does not cover another request.`;
      accounts.stops[account] = reason;
      return { stopped: reason };
    }
    const hold = { id: randomUUID(), usd: Math.min(left, most), at: Date.now() };
    accounts.holds.push(hold);
    return hold;
  }

  return {
    async reserve(least, most) {
      for (;;) {
        const answer = await update(file, (accounts) => tryReserve(accounts, least, most));
        if (answer !== 'wait') return answer;
        await sleep(POLL_MS);
      }
    },
    settle: (hold, usd, stop) =>
      update(file, (accounts) => {
        accounts.holds = accounts.holds.filter(({ id }) => id !== hold.id);
        accounts.spentUsd += usd;
        if (stop) accounts.stops[account] = stop;
      }),
  };
}

async function update<T>(file: string, change: (accounts: Accounts) => T): Promise<T> {
  await mkdir(dirname(file), { recursive: true });
  const release = await lockfile.lock(file, { realpath: false, retries: LOCK_RETRIES });
  try {
    const accounts: Accounts = existsSync(file)
      ? ledgerSchema.parse(JSON.parse(await readFile(file, 'utf8')))
      : { version: 1, spentUsd: 0, holds: [], stops: {} };
    const result = change(accounts);
    await writeFileAtomic(file, JSON.stringify(accounts), { fsync: false });
    return result;
  } finally {
    await release();
  }
}
