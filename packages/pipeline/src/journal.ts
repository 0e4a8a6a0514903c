import { hostname } from 'node:os';
import { isDeepStrictEqual } from 'node:util';
import type { Entry, JobStart, Plan, ProgressEvent } from '@stably/contracts';
import {
  addEntries,
  newJobId,
  readGuidance,
  writeJob,
  writeJobStart,
  type Redactor,
} from '@stably/workspace';
import type { Job } from './job';
import { Stream } from './stream';

/** A job as a dashboard sees it, in this workspace or at `STABLY_URL`, and the way back for a person's guidance. */
export class Journal {
  readonly id = newJobId();
  readonly start: JobStart;
  private readonly stream?: Stream;

  constructor(
    private readonly job: Job,
    private readonly redactor: Redactor,
  ) {
    const { root, project, command } = job;
    this.start = {
      version: 1,
      ...{ project, command, startedAt: new Date().toISOString(), host: hostname(), pid: process.pid },
      steerable: command !== 'validate' && !!process.env['ANTHROPIC_API_KEY'],
    };
    writeJobStart(root, this.id, this.start);
    this.stream = Stream.open(process.env, this.id, this.start, (message) =>
      job.emit({ type: 'activity', message }),
    );
  }

  readonly emit = (given: ProgressEvent): void => {
    const event = this.redactor.record(given);
    this.job.emit(event);
    if (event.type !== 'report') this.keep(event);
  };

  startsFrom(run: string): void {
    writeJobStart(this.job.root, this.id, Object.assign(this.start, { run }));
  }

  guidance(): string[] {
    return [
      ...readGuidance(this.job.root, this.id).map(({ text }) => text),
      ...(this.stream?.guidance ?? []),
    ];
  }

  async close(plan: Plan): Promise<void> {
    this.keep({ type: 'phase', phase: 'complete', message: plan.report.success ? 'Succeeded' : 'Failed' });
    writeJob(this.job.root, plan);
    // A repair that holds a secret stays here: with a mask in it, it would damage the file.
    const repairs = plan.repairs.filter((repair) => isDeepStrictEqual(this.redactor.record(repair), repair));
    await this.stream?.close(this.job.root, { ...plan, repairs });
  }

  private keep(event: Entry['event']): void {
    const entry: Entry = { version: 1, at: Date.now(), event };
    addEntries(this.job.root, this.id, [entry]);
    this.stream?.add(entry);
  }
}
