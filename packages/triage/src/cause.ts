import type { Category, Evidence, Finding, Signal, Suspect } from '@stably/contracts';
import type { Ranked } from './suspects';
import type { Symptom } from './symptom';

export interface Cause {
  /** Equal for failures with one root cause. */
  key: string;
  category: Category;
  rootCause: string;
  evidence: Evidence[];
  finding?: Finding;
  advice?: string;
  undiagnosed?: boolean;
  flagged?: boolean;
  unclear?: boolean;
  /** The issue that it continues. */
  id?: string;
}

/** What the workspace knows about one failing test. */
export interface Background {
  /** The app's changes that came after the test, or with it. Newest first. */
  suspects: Suspect[];
  /** The test's own lines have uncommitted changes, so it may never have passed. */
  edited: boolean;
  /** Unset environment variables: those that the error is about, and those that the test merely read on its way. */
  unset: { blamed: string[]; read: string[] };
  /** The kept images of a failed screenshot. */
  images: Evidence[];
}

/** All that is known of one failure. */
export interface Case extends Omit<Background, 'suspects'> {
  symptom: Symptom;
  /** Gravest first, without those that passing tests raise too. */
  signals: Signal[];
  ranked: Ranked[];
  /** The changes that may be named once the app is known to be at fault. */
  suspects: Ranked[];
  /** The suspects that are themselves a reason to think so. */
  telling: Ranked[];
}

/** Without a key, failures with the same root cause are one issue. */
export type Verdict = Pick<Cause, 'category' | 'rootCause' | 'advice' | 'flagged' | 'unclear'> &
  Partial<Pick<Cause, 'key' | 'evidence'>>;
