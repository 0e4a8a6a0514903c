import type { Jobs } from './jobs';
import type { Keys } from './keys';
import type { Projects } from './projects';
import type { Queue } from './queue';

/** What the routes of one dashboard share. */
export interface Services {
  root: string;
  env: NodeJS.ProcessEnv;
  keys: Keys;
  jobs: Jobs;
  projects: Projects;
  queue: Queue;
  /** Gets the faults that are ours, and not the user's. */
  onFault(error: unknown): void;
}
