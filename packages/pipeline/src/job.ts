import type { Command, Emit, GraphNode, Settings, Sources, Tree } from '@stably/contracts';
import type { FoundRun } from '@stably/runs';
import type { Redactor, Repository } from '@stably/workspace';
import type { Album } from './album';
import type { Consultant } from './model/consultant';
import type { Recorded } from './recorded';

/** One command for one e2e project. */
export interface Job {
  command: Command;
  /** The workspace root, absolute. */
  root: string;
  project: string;
  graph: GraphNode[];
  /** As the user gave them; they are validated here. */
  options: unknown;
  /** The Nx base, under each name that it may have. */
  bases: string[];
  emit: Emit;
  /** The recorded run that the caller chose, or null for none. Otherwise the job looks for one. */
  found?: FoundRun | null;
}

/** A job with what every step of it needs. */
export interface Context extends Job {
  /** Names its folder in `.stably/jobs/`. */
  id: string;
  /** All that people have told its model so far. */
  guidance(): string[];
  settings: Settings;
  /** The files as they were when it began. */
  tree: Promise<Tree>;
  repository: Repository;
  sources: Sources;
  redactor: Redactor;
  album: Album;
  /** Absent in trials, and in another project's tests. */
  recorded?: Recorded;
  /** Absent where a model has no part: in `validate`, in trials, and in another project's tests. */
  consultant?: Consultant;
  /** In a trial, the user's own workspace. */
  realRoot?: string;
  /** In a trial, points the environment of servers and tests at the copy. */
  relocate?(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv;
}
