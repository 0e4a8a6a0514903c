import { fork } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { stripVTControlCharacters } from 'node:util';
import type { GraphNode } from '@stably/contracts';
import { createRedactor } from '@stably/workspace';
import PQueue from 'p-queue';
import { Refusal } from './faults';

const MOST_WAITING = 10;
const TASKS_KEPT = 100;
const OUTPUT_KEPT = 20_000;
const GRACE_MS = 10_000;

/** Ends the child when its channel closes, which also happens when the dashboard is killed outright. */
const TETHER = `data:text/javascript,${encodeURIComponent(
  "process.on('disconnect', () => process.kill(process.pid)); process.channel?.unref();",
)}`;

/** One command of the CLI that the dashboard was asked to run. */
export interface Task {
  id: string;
  command: 'test' | 'fix';
  /** The run that it records, or repairs. */
  run: string;
  projects: string[];
  autofix?: boolean;
  queuedAt: string;
  state: 'queued' | 'running' | 'ended';
  /** Absent where a signal ended it. */
  exitCode?: number;
  /** The end of what it printed, redacted. Set once it has ended. */
  output?: string;
}

type Order = Pick<Task, 'id' | 'command' | 'run' | 'autofix'> & { args: string[] };

function newId(): string {
  return `run-${randomBytes(5).toString('hex')}`;
}

/** Runs commands one at a time, as they share ports and the working tree. */
export class Queue {
  /** Oldest first. */
  tasks: Task[] = [];
  readonly #queue = new PQueue({ concurrency: 1 });
  readonly #closing = new AbortController();

  constructor(
    private readonly root: string,
    private readonly cli: [string, ...string[]],
    private readonly env: NodeJS.ProcessEnv,
  ) {}

  test(project: GraphNode, autofix: boolean): Task {
    const id = newId();
    const args = [`--nx-project=${project.name}`, autofix ? '--autofix' : '--no-autofix'];
    return this.#add({ id, command: 'test', run: id, autofix, args }, [project]);
  }

  fix(run: string, projects: GraphNode[]): Task {
    const args = [run, ...projects.map(({ name }) => `--project=${name}`)];
    return this.#add({ id: newId(), command: 'fix', run, args }, projects);
  }

  async close(): Promise<void> {
    this.#queue.clear();
    this.#closing.abort();
    await this.#queue.onIdle();
  }

  #add({ args, ...order }: Order, projects: GraphNode[]): Task {
    if (this.#queue.size >= MOST_WAITING)
      throw new Refusal(429, 'The queue is full.', `${MOST_WAITING} runs are waiting.`, 'Try again later.');
    const task: Task = {
      ...order,
      projects: projects.map(({ name }) => name),
      queuedAt: new Date().toISOString(),
      state: 'queued',
    };
    this.tasks = [...this.tasks, task].slice(-TASKS_KEPT);
    void this.#queue.add(async () => {
      task.state = 'running';
      const ending = await this.#run(task, args, projects).catch((error: Error) => ({
        output: error.message,
      }));
      Object.assign(task, ending, { state: 'ended' });
    });
    return task;
  }

  async #run(task: Task, args: string[], projects: GraphNode[]): Promise<Partial<Task>> {
    if (this.#closing.signal.aborted) return {};
    const [script, ...flags] = this.cli;
    const child = fork(script, [...flags, task.command, ...args], {
      cwd: this.root,
      // Its jobs are in this store already, and must not stream to it.
      env: { ...this.env, STABLY_URL: undefined, STABLY_RUN_ID: task.run },
      execArgv: ['--import', TETHER],
      stdio: ['ignore', 'pipe', 'pipe', 'ipc'],
    });
    let output = '';
    for (const stream of [child.stdout, child.stderr]) {
      stream?.setEncoding('utf8').on('data', (chunk: string) => {
        output += chunk;
        // Whole lines only: half of a secret would escape redaction.
        if (output.length > OUTPUT_KEPT) output = output.slice(-OUTPUT_KEPT).replace(/^.*\n?/, '');
      });
    }
    const stop = (): void => {
      child.kill();
      setTimeout(() => child.kill('SIGKILL'), GRACE_MS).unref();
    };
    this.#closing.signal.addEventListener('abort', stop);
    // A server that outlives the run would hold its pipes open, and the queue with them.
    child.on('exit', () => {
      this.#closing.signal.removeEventListener('abort', stop);
      setTimeout(() => child.stdio.forEach((stream) => stream?.destroy()), 1000).unref();
    });
    const [code] = (await once(child, 'close')) as [number | null];
    const folders = projects.map(({ root }) => root);
    return {
      exitCode: code ?? undefined,
      output: createRedactor(this.root, folders, this.env).text(stripVTControlCharacters(output).trim()),
    };
  }
}
