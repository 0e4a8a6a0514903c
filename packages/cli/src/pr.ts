import { publish } from '@stably/publish';
import type { Ending, Invocation } from './invocation';

interface Flags {
  commit?: boolean;
  push?: boolean;
  dryRun?: boolean;
  base?: string;
  remote?: string;
}

export async function pr({ root, say }: Invocation, { commit, ...flags }: Flags): Promise<Ending> {
  const published = await publish({
    root,
    mode: commit ? 'commit' : 'pull-request',
    ...flags,
    env: process.env,
    say,
  });
  say(published.message);
  return { exitCode: 0, document: published };
}
