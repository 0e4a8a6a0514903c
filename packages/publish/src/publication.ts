import { unique, type Report } from '@stably/contracts';
import type { Advice } from '@stably/report';
import { candidatesOf, type Candidate } from './candidates';
import type { Checkout } from './checkout';
import { writeTree } from './commits';
import { loadJobs, newestReports, type Job } from './jobs';
import type { Published } from './published';
import { select, type Selection } from './selection';
import { snapshotOf } from './snapshot';
import { underTest, type UnderTest } from './under-test';

/** How a publication ended. */
export type Ending = Omit<Published, 'version' | 'published' | 'heldBack'>;

/** What there is to publish, before anything leaves this machine. */
export interface Publication {
  checkout: Checkout;
  under: UnderTest;
  jobs: Job[];
  reports: Report[];
  candidates: Candidate[];
  /** A pull request widens it by the repairs that its branch keeps. */
  selection: Selection;
}

export async function prepare(checkout: Checkout): Promise<Publication> {
  const under = await underTest(checkout);
  const jobs = await loadJobs(checkout);
  const snapshot = await snapshotOf(checkout, checkout.mode === 'commit' ? checkout.head : under.commit);
  const candidates = candidatesOf(checkout, jobs, snapshot);
  const reports = await newestReports(checkout, jobs);
  return { checkout, under, jobs, reports, candidates, selection: select(snapshot, candidates) };
}

export function listOf({ chosen }: Selection): Published['published'] {
  return chosen.map(({ project, issue, repair, kept = false }) => ({
    project,
    issue: issue.id,
    rootCause: issue.rootCause,
    files: unique(repair.edits.map(({ file }) => file)),
    kept,
  }));
}

export function adviceOf(
  { checkout, under, reports, selection }: Publication,
  { message, pullRequest }: Pick<Ending, 'message' | 'pullRequest'>,
): Advice {
  const told = checkout.redactor.record({ reports, heldBack: selection.heldBack, message });
  return { ...told, commit: under.commit, pullRequest };
}

/** With paths from git's top folder. */
export async function patchOf({ checkout, selection: { draft } }: Publication): Promise<string> {
  if (draft.files.size === 0) return '';
  const tree = await writeTree(checkout, draft);
  return checkout.git.raw(['diff-tree', '-r', '-p', '--binary', draft.snapshot.commit, tree]);
}
