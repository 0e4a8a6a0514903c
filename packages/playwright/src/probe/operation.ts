import type { Locator, Page } from '@playwright/test';
import type { Finding, Rename, Site, Step } from '@stably/contracts';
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
  /** Absent for assertions on the page itself. */
  locator?: Locator;
  expected?: ExpectedText[];
}

export interface Attempt {
  ok: boolean;
  /** Ends the step as Playwright would have: returns its result or throws its error. */
  finish(): Promise<unknown>;
}

/** One call of the test on a locator or a page. */
export interface Operation {
  page: Page;
  scope: Scope;
  action: string;
  trace: Trace;
  target: Target;
  /** Whether several matches are an error. */
  strict: boolean;
  /** The part of the step that waits. It changes nothing on the page, so it can be abandoned. */
  attempt(target: Target): Promise<Attempt>;
  /** Evaluates an assertion once. */
  check?(target: Target): Promise<{ matches: boolean; received: unknown }>;
}

/** What an examiner gets to look at. */
export interface Scene {
  operation: Operation;
  target: Target;
  steps: Step[];
  stack: Site[];
  answer: Answer;
}

export interface Verdict extends Pick<Finding, 'kind' | 'remedy' | 'received' | 'evidence' | 'against'> {
  /** How to go on, where the evidence says. */
  next?: { target: Target; steps: Step[]; renames: Rename[] };
}
