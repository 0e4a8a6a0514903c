import type { Category } from './categories';
import type { Evidence, Failure, Finding, Test } from './run';

/** Failures with one root cause. */
export interface Issue {
  id: string;
  category: Category;
  rootCause: string;
  evidence: Evidence[];
  tests: Test[];
  findings: Finding[];
  failures: Failure[];
  advice?: string;
  /** The tests could not run at all, so nothing is known about them. */
  undiagnosed?: boolean;
  /** Only a person can settle it, whatever its category. */
  flagged?: boolean;
  /** The category is a default or rests on a suspicion, not on hard evidence. */
  unclear?: boolean;
  /** Its history says to leave it. */
  skipped?: { reason: string; pullRequest?: string };
}

/** A way in which an edit weakens a test. */
export interface Violation {
  rule: string;
  message: string;
  file: string;
  line: number;
}
