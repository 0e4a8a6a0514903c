import { readFileSync } from 'node:fs';
import { dial, type Call } from './channel';
import { ORDERS_VARIABLE, type Orders } from './protocol';

/** A Playwright process's tie to the stably process that started it. */
export interface Link {
  orders: Orders;
  call: Call;
  appUrls?: Promise<string[]>;
  noteDescendants?: () => Promise<void>;
  beforeInterrupt?: () => Promise<void>;
}

/** The preload, the reporter and the set-up file are separate bundles in one process, so the link is a global. */
export function link(): Link {
  const holder = globalThis as { __stablyLink?: Link };
  if (holder.__stablyLink) return holder.__stablyLink;
  const orders = JSON.parse(readFileSync(process.env[ORDERS_VARIABLE] ?? '', 'utf8')) as Orders;
  let call: Call | undefined;
  return (holder.__stablyLink = {
    orders,
    call: (name, argument) => (call ??= dial(orders.socket, interrupt))(name, argument),
  });
}

/** SIGINT is the one signal on which Playwright closes its browsers and servers. */
export async function interrupt(): Promise<void> {
  await link().beforeInterrupt?.();
  process.kill(process.pid, 'SIGINT');
  setTimeout(() => process.exit(1), 10_000).unref();
}
