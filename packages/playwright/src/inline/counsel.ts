import { createRequire } from 'node:module';
import type { AutoHeal, Brief, Heal, PageDigests, Question, Site } from '@stably/contracts';
import type { Answer, Choice } from '../protocol';
import type { Notes } from '../notes';

/** Where a worker runs. Both paths are absolute. */
export interface Whereabouts {
  root: string;
  config: string;
}

/** What the workspace knows, for a step that is stuck. */
export interface Adviser {
  ask(question: Question): Promise<Answer>;
  /** Whether the app's source has these words as one whole text. `stack` is known to be test code. */
  appSays(words: string, stack: Site[]): Promise<boolean>;
  /** Whether the test code has a locator for this id or test id. */
  testsUse(identifier: string, stack: Site[]): Promise<boolean>;
  redact(heal: Heal): Heal;
}

/** The part of auto-heal that takes long to load, and that a green test has no need of. */
export interface Counsel {
  /** Throws a StablyError about the first mistake. */
  parseRunConfig(exported: unknown): AutoHeal;
  adviserFor(whereabouts: Whereabouts): Promise<Adviser>;
  choose(root: string, brief: Brief): Promise<Choice | undefined>;
  /** What the page held when it last matched this baseline. */
  contentShownBy(root: string, baseline: Buffer): (PageDigests & { seenAt: number }) | undefined;
  rememberContent(root: string, baseline: Buffer, content: PageDigests): void;
  /** For a run that no reporter records. */
  remember(root: string, notes: Notes[]): void;
}

export function counsel(): Counsel {
  return createRequire(import.meta.url)('./counsel.cjs') as Counsel;
}
