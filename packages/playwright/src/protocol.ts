import type {
  AppChanges,
  Brief,
  Failure,
  Finding,
  Inspection,
  LocatorKind,
  Mark,
  Origin,
  Question,
  Result,
  Sighting,
  Signal,
  Site,
  Step,
} from '@stably/contracts';

/** Names the JSON file that holds a Playwright process's Orders. */
export const ORDERS_VARIABLE = 'STABLY_ORDERS';

/** Tells a Playwright process to load, and then to wait for its Cue on `CUE_DESCRIPTOR`. */
export const STANDBY_VARIABLE = 'STABLY_STANDBY';
export const CUE_DESCRIPTOR = 3;

export interface Cue {
  args: string[];
  env: NodeJS.ProcessEnv;
}

/** The global that the overlaid Playwright config passes its export through. */
export const CONFIGURE_GLOBAL = '__stablyConfigure';

export interface Orders {
  /** `host` only keeps the web servers up. `record` is the user's own run, watched. The others run tests against `host`. */
  role: 'host' | 'record' | 'probe' | 'clean' | 'delayed';
  root: string;
  config: string;
  socket: string;
  /** A private folder that is deleted afterwards. */
  scratch: string;
  /** The text to load in place of each file, by real path. */
  overlay: Record<string, string>;
  /** What the probe does where a test fails: describe the page, or hold it for inspection. */
  onFailure?: 'describe' | 'pause';
  /** The tests of a clean run to trace, by id, with the locators to find where each ends. */
  prove?: Record<string, Step[][]>;
}

export interface SuiteConfig {
  servers: { command: string; url?: string }[];
  baseURLs: string[];
  testDirs: string[];
  outputDirs: string[];
  /** The set-up projects that each Playwright project waits for. */
  dependencies: Record<string, string[]>;
}

export interface Answer {
  /** What the app's history says about the words in the question. */
  changes: AppChanges;
  /** The test may well pass with this step failing, so the probe must not change its course. */
  tolerated: boolean;
  optedOut: boolean;
  /** What the locator, and each beginning of it, matched on green runs, by `sightingKey`. */
  sightings: Record<string, Sighting[]>;
  /** The locator's words that the app's source still has. */
  inSource: string[];
  /** The app's source has nothing to say about this locator, so the page alone may. */
  liveOnly: boolean;
  /** The changed files that hold an element which the locator describes. */
  homes: string[];
  /** Where the diff adds a call of `confirm()`. */
  questions: Origin[];
  /** The diff changed markup by more than its text. */
  restructured: boolean;
  framesChanged: boolean;
  /** The kinds of locator to write, best first. */
  order: LocatorKind[];
}

export interface Attempt {
  test: string;
  retry: number;
}

export type Outcome = Omit<Result, 'findings' | 'signals'> & { retry: number };

/** The page where a test failed. Nothing in it is redacted yet. */
export interface FailureNote extends Attempt {
  /** The aria snapshot, then the ids and test ids. */
  tree: string;
  /** All the text and field values that the screenshot may show. */
  shown: string;
  /** A JPEG in base64. */
  screenshot?: string;
  log: string[];
}

/** A picture of a page. Nothing in it is redacted yet. */
export interface Shot {
  /** In base64. */
  jpeg: string;
  width: number;
  height: number;
  /** One for each element that was asked for. */
  marks: (Mark | null)[];
  /** All the text and field values that it may show. */
  shown: string;
}

/** Where a test was stuck. `key` is the same for all that are stuck for one reason. */
export interface Subject {
  key: string;
  test: string;
  site?: Site;
  /** The locator, as it is once repaired. */
  steps: Step[];
}

/** What there is to show of a test that passed. `trace` is a zip in base64, not scrubbed yet. */
export interface Proof {
  test: string;
  trace?: string;
  shot?: Shot;
  /** The cookies, and the values of password fields. */
  secrets: string[];
}

/** The side of a run that takes pictures and traces. */
export type Camera = Pick<Orders, 'prove'> & Pick<Handlers, 'claim' | 'pictured' | 'compared' | 'proved'>;

/** An inspection with its locator parsed. */
export type Command =
  | Exclude<Inspection, { locator: string }>
  | { do: Extract<Inspection, { locator: string }>['do']; steps: Step[]; value?: string };

export interface Reply {
  text: string;
  refused?: boolean;
}

/** A model's pick from a shortlist that is numbered from 1. */
export interface Choice {
  candidate: number;
  reason: string;
}

/** What Playwright's processes may ask of the one that started them. */
export interface Calls {
  /** Answers, for each server, whether one that is already up may be used. */
  configured(config: SuiteConfig): boolean[];
  /** Answers when the servers are no longer needed. */
  hold(env: Record<string, string | undefined>): void;
  ask(question: Question): Answer;
  /** For auto-heal, since workers do not have the model's key. */
  choose(brief: Brief): Choice | undefined;
  /** Ends the run before its first test. */
  misconfigured(fault: { title: string; detail: string; remedy: string }): void;
  /** A later call with the same key replaces the finding, or withdraws it. */
  finding(note: Attempt & { key: string; finding?: Finding }): void;
  sighting(note: Attempt & { key: string; sighting: Sighting }): void;
  signal(note: Attempt & { signal: Signal }): void;
  /** The page at a step that failed, or with no `step`, at the end of a failed test. */
  witnessed(note: FailureNote & { step?: Site }): void;
  /** Answers whether a picture is wanted. Only the first test to ask is told so. */
  claim(subject: Pick<Subject, 'key'>): boolean;
  pictured(note: Subject & { shot: Shot }): void;
  /** The text of the pages of a failed screenshot test, unless it could not be read. */
  compared(note: { test: string; shown?: string }): void;
  proved(proof: Proof): void;
  /** Gives the reply to the last command, if there was one, and waits for the next. */
  paused(last: { reply?: Reply }): Command;
  progress(note: { title: string; status: Result['status']; done: number; total: number }): void;
  end(run: { outcomes: Outcome[]; errors: Failure[]; interrupted: boolean }): void;
}

export type Handlers = {
  [Name in keyof Calls]?: (
    argument: Parameters<Calls[Name]>[0],
  ) => ReturnType<Calls[Name]> | Promise<ReturnType<Calls[Name]>>;
};
