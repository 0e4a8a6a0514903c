import { once } from 'node:events';
import { optionSchemas, type Report } from '@stably/contracts';
import { loadSettings, readJob } from '@stably/workspace';
import { affectedBy } from './affected';
import { printFault } from './faults';
import type { Ending, Invocation } from './invocation';
import { runFor, type RepairFlags } from './repair';
import { Saves } from './saves';
import { select, suitesIn } from './selection';
import { WatchLoop, type Round } from './watch-loop';

const CTRL_C = '\x03';
const INTERRUPTED = 130;

/** A key in a terminal, or a line from a pipe. */
function onFixKey(fix: () => void): void {
  const { stdin } = process;
  if (stdin.isTTY) stdin.setRawMode(true);
  stdin.setEncoding('utf8').on('data', (text: string) => {
    if (text.includes(CTRL_C)) process.kill(process.pid, 'SIGINT');
    else if (/^f\r?$/im.test(text)) fix();
  });
}

export async function watch(invocation: Invocation, flags: RepairFlags & { fix?: boolean }): Promise<Ending> {
  const { root, say } = invocation;
  const { project, fix, ...options } = flags;
  const shared = Object.fromEntries(
    Object.entries(options).filter(([key]) => key in optionSchemas.triage.shape),
  );
  loadSettings(root, 'fix', options);
  let selection = await select(invocation, { project });
  const latest = new Map<string, Report>();

  async function run({ command, files }: Round): Promise<void> {
    // A saved file may have a new import, or be a new project's.
    if (files) selection = await select(invocation, { project });
    const { graph, projects: watched = suitesIn(graph) } = selection;
    const troubled = watched.filter((name) => latest.get(name)?.issues.length !== 0);
    const due = files ? await affectedBy(root, graph, files) : troubled;
    const projects = watched.filter((name) => due.includes(name));
    if (projects.length === 0) return files ? undefined : say('There is nothing to fix.');

    if (files) say(`\nSaved ${files[0]}${files.length > 1 ? ` and ${files.length - 1} more` : ''}`);
    try {
      const reports = await runFor(
        invocation,
        command,
        { graph, projects },
        command === 'fix' ? options : shared,
      );
      for (const report of reports) latest.set(report.project, report);
      const repairs = reports.flatMap(({ job }) => (job && readJob(root, job)?.repairs) || []);
      saves.accept(repairs.flatMap(({ edits }) => edits.map(({ file }) => file)));
    } finally {
      saves.endOfRun();
      say('Watching for changes. Press f to fix, or Ctrl-C to stop.');
    }
  }

  const loop = new WatchLoop({ saved: () => saves.take(), run, fault: printFault }, fix ? 'fix' : 'triage');
  const saves: Saves = await Saves.watch(root, () => loop.touch(), printFault);
  const stopped = Promise.race(['SIGINT', 'SIGTERM'].map((signal) => once(process, signal)));
  onFixKey(() => loop.ask('fix'));
  loop.ask('start');

  await stopped;
  await saves.close();
  const reports = [...latest.values()];
  return { exitCode: INTERRUPTED, document: { reports } };
}
