import type { Locator, Page } from '@playwright/test';
import type { Finding, Rename, Site, Step, Substitution } from '@stably/contracts';
import type { Answer } from '../protocol';
import type { Scope, Trace } from './chains';

/** Playwright's own form of an expected string or pattern. */
export interface ExpectedText {
  string?: string;
  regexSource?: string;
  regexFlags?: string;
  matchSubstring?: boolean;
  ignoreCase?: boolean;
}

/** The parts of a step that a remedy may replace. */
export interface Target {
  /** Absent for steps on the page itself. */
  locator?: Locator;
  expected?: ExpectedText[];
}

export interface Ending {
  ok: boolean;
  /** Playwright's words for the failure. */
  message: string;
  /** Ends the step as Playwright would have: returns its result or throws its error. */
  finish(): Promise<unknown>;
}

/** A step under way. Until it is `acting`, it has changed nothing and can be abandoned. */
export interface Attempt {
  ending: Promise<Ending>;
  acting?: boolean;
  abandoned?: boolean;
}

/** One call of the test on a locator or a page. */
export interface Operation {
  page: Page;
  scope: Scope;
  action: string;
  trace: Trace;
  target: Target;
  /** `act` changes the page, `assert` is an expectation, and `read` is anything else. */
  purpose: 'act' | 'assert' | 'read';
  /** Whether several matches are an error. */
  strict: boolean;
  attempt(target: Target): Attempt;
  /** Compares what is expected with the page, once. */
  check?(target: Target): Promise<{ matches: boolean; received: unknown }>;
  /** Where the call takes its expected text at this index. */
  pathOf?(index: number): Substitution['path'];
}

/** What the test has done so far. */
export interface Trail {
  visit?: Trace;
  /** Its last action since that visit. */
  action?: { name: string; locator: Locator; trace: Trace };
}

/** What an examiner gets to look at. */
export interface Scene {
  root: string;
  operation: Operation;
  target: Target;
  steps: Step[];
  stack: Site[];
  trail: Trail;
  testIdAttribute: string;
  answer: Answer;
}

export interface Verdict extends Pick<Finding, 'kind' | 'remedy' | 'received' | 'evidence' | 'against'> {
  /** Go on with another locator or expected value. */
  next?: { target: Target; steps: Step[]; renames: Rename[] };
  /** Go on without this step. */
  skip?: boolean;
  /** Act on the page so that the step can go on as it is. Answers with what came of that. */
  clear?(): Promise<Verdict>;
}

export function isAction(operation: Operation, ...names: string[]): boolean {
  return operation.purpose === 'act' && names.includes(operation.action);
}
