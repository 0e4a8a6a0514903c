import pidtree from 'pidtree';

const NOTE_EVERY_MS = 1000;
/** Long enough to span a shutdown, and too short for a process id to be used again. */
const REMEMBER_MS = 10_000;

/** Keeps note of the processes below this one, and at exit kills those that outlived their parents. */
export function sweepAtExit(): () => Promise<void> {
  const lastSeen = new Map<number, number>();
  const note = async (): Promise<void> => {
    // Without `ps`, the servers' own shutdown is all there is.
    for (const pid of await pidtree(process.pid).catch(() => [])) lastSeen.set(pid, Date.now());
  };
  setInterval(note, NOTE_EVERY_MS).unref();
  process.on('exit', () => {
    for (const [pid, time] of lastSeen) {
      try {
        if (Date.now() - time < REMEMBER_MS) process.kill(pid, 'SIGKILL');
      } catch {
        // It has ended.
      }
    }
  });
  return note;
}
