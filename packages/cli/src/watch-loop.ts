export interface Round {
  command: 'triage' | 'fix';
  /** The saved files. Undefined for all projects, or when a fix is asked for, those with issues. */
  files?: string[];
}

export interface Watched {
  saved(): Promise<string[]>;
  run(round: Round): Promise<void>;
  fault(error: unknown): void;
}

/** Runs one round at a time. Whatever is asked for meanwhile becomes one more. */
export class WatchLoop {
  private timer?: NodeJS.Timeout;
  private readonly due = new Set<'start' | 'saves' | 'fix'>();
  private isBusy = false;

  constructor(
    private readonly watched: Watched,
    private readonly onSave: Round['command'],
    private readonly quietMs = 300,
  ) {}

  touch(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.ask('saves'), this.quietMs);
  }

  ask(reason: 'start' | 'saves' | 'fix'): void {
    this.due.add(reason);
    if (!this.isBusy) void this.drain();
  }

  private async drain(): Promise<void> {
    this.isBusy = true;
    for (const reason of this.due) {
      this.due.delete(reason);
      try {
        const files = reason === 'saves' ? await this.watched.saved() : undefined;
        if (files?.length !== 0)
          await this.watched.run({ command: reason === 'fix' ? 'fix' : this.onSave, files });
      } catch (error) {
        this.watched.fault(error);
      }
    }
    this.isBusy = false;
  }
}
