import { plural, StablyError, unique, type Issue, type Result, type WriteScope } from '@stably/contracts';
import type { Revert } from '@stably/workspace';
import { explore, withCompanions } from './explore';
import { Overlay } from './overlay';
import { Proposals } from './proposals';
import { candidatesFor } from './revert-candidates';
import { apart, smallestRevert } from './revert-search';
import type { Session } from './session';
import { withTrial } from './trial';

const MOST_TRIALS = 16;
/** Each failing test of a trial may cost its timeout, and the whole suite has the last word anyway. */
const TESTS_TRIED = 2;

/** An edit of app code: the revert of a commit's hunk, or a model's. */
export type Patch = Pick<Revert, 'edit'> & Partial<Revert>;

class OutOfTrials extends Error {}

/** Searches, in scratch copies, for the reverts that make the tests of each bug pass. */
export class BugHunt {
  readonly solved = new Map<Issue, Patch[]>();
  /** Why an issue has no revert. */
  readonly unsolved = new Map<Issue, string>();
  /** How the tests failed in the latest trial. */
  lastFailure = '';
  private trials = 0;
  private fault?: StablyError;

  constructor(
    private readonly session: Session,
    private readonly latest: Map<string, Result>,
    private readonly scope: WriteScope,
  ) {}

  get patches(): Patch[] {
    return unique([...this.solved.values()].flat(), ({ edit }) => JSON.stringify(edit));
  }

  async solve(bugs: Issue[]): Promise<void> {
    for (const [index, issue] of bugs.entries()) {
      if (this.solved.has(issue)) continue;
      try {
        const reverts = await this.search(issue);
        const others = bugs.slice(index + 1).filter((other) => !this.solved.has(other));
        if (!reverts) continue;
        this.solved.set(issue, reverts);
        for (const other of await this.trial(reverts, others)) this.solved.set(other, reverts);
      } catch (error) {
        if (!(error instanceof OutOfTrials)) throw error;
        if (!this.solved.has(issue))
          this.unsolved.set(issue, `No smallest revert was found within ${MOST_TRIALS} trials.`);
      }
    }
  }

  filesWith(reverts: Patch[]): Map<string, string> {
    const edits = reverts.map(({ edit }) => edit);
    return new Overlay(this.session.context.sources, edits).texts;
  }

  /** The failures that stand for an issue in a trial. */
  sampleOf({ tests }: Issue): Result[] {
    return tests.slice(0, TESTS_TRIED).flatMap(({ id }) => this.latest.get(id) ?? []);
  }

  private async search(issue: Issue): Promise<Revert[] | undefined> {
    const candidates = await candidatesFor(this.session, issue, this.sampleOf(issue), this.scope);
    // What another bug's revert has taken is given, and so cannot be undone in a second way.
    const given = this.patches;
    const isFree = (revert: Revert): boolean => apart([...given, revert]).includes(revert);
    const [all, likely] = [candidates.all.filter(isFree), candidates.likely.filter(isFree)];

    const answers = new Map<string, boolean>();
    this.fault = undefined;
    const found = await smallestRevert({ all, likely }, async (reverts) => {
      const key = reverts
        .map(({ edit }) => JSON.stringify(edit))
        .sort()
        .join();
      if (!answers.has(key)) answers.set(key, (await this.trial([...given, ...reverts], [issue])).length > 0);
      return !!answers.get(key);
    });
    if (!found) this.unsolved.set(issue, candidates.refusal ?? this.whyNot(answers.size));
    return found;
  }

  private whyNot(tried: number): string {
    if (tried === 0) return 'No committed hunk can be reverted for it. Uncommitted work is never touched.';
    const fault = this.fault ? ` In a scratch copy: ${this.fault.title}` : '';
    return `No revert of committed hunks made its tests pass, in ${plural(tried, 'trial')}.${fault}`;
  }

  private async trial(reverts: Patch[], issues: Issue[]): Promise<Issue[]> {
    if (issues.length === 0) return [];
    if (++this.trials > MOST_TRIALS) throw new OutOfTrials();
    const [first] = reverts.slice(-1).map(({ edit, line }) => `${edit.file}:${line}`);
    this.session.context.emit({
      type: 'activity',
      message: `Trial ${this.trials}: without the change at ${first}${reverts.length > 1 ? ` and ${reverts.length - 1} more` : ''}`,
    });
    return this.passing(reverts, issues);
  }

  /** The probe repairs stale steps as it goes, so a rename that lies behind the bug does not hide a good revert. */
  async passing(reverts: Patch[], issues: Issue[]): Promise<Issue[]> {
    const samples = issues.flatMap((issue) => this.sampleOf(issue));
    const tests = withCompanions(samples, this.latest).map(({ test }) => test);
    try {
      const { latest } = await withTrial(this.session, this.filesWith(reverts), (trial) =>
        explore(trial, { tests }, new Proposals(trial)),
      );
      this.lastFailure = [...latest.values()]
        .flatMap(({ errors }) => errors.map(({ message }) => message))
        .join('\n\n');
      return issues.filter((issue) =>
        this.sampleOf(issue).every(({ test }) => latest.get(test.id)?.status === 'passed'),
      );
    } catch (error) {
      // Half of a commit often does not build.
      if (!(error instanceof StablyError)) throw error;
      this.fault = error;
      this.lastFailure = error.message;
      return [];
    }
  }
}
