import { memoize, unique, type Hunk, type Site, type Sources, type Suspect } from '@stably/contracts';
import type { DiffReader } from './diff-reader';
import type { Repository } from './git';
import { linesOf, runsBetween } from './line-runs';

const RECENT_COMMITS = 20;
const EARLIER_COMMITS = 8;
/** A commit with more files than this is a move or a reformat. */
const MOST_FILES = 200;
const STYLE_SHEET = /\.(css|s[ac]ss|less|styl)$/;

/** One file that a commit changed, before and after. */
export interface Revision {
  commit: string;
  file: string;
  before: string;
  after: string;
}

/** What may have broken one test. Newest first. */
export interface Trail {
  suspects: Suspect[];
  revisions: Revision[];
  /** The test's own lines have uncommitted changes. */
  edited: boolean;
}

export interface TrailScope {
  folders: string[];
  isApp(file: string): boolean;
  diffs: DiffReader;
  /** The commits that the app is compared with. */
  starts: string[];
  /** The hunks of those comparisons. */
  hunks: Hunk[];
  /** Whether to look further back, and if a run was green, the commit to stop at. */
  further?: { green?: string };
}

/** Follows the app's changes back, commit by commit. */
export class CommitTrail {
  constructor(
    private readonly repository: Repository,
    private readonly sources: Sources,
    private readonly scope: TrailScope,
  ) {}

  /** The recent changes, then those made since these lines of test code last changed. */
  async behind(lines: Pick<Site, 'file' | 'line'>[]): Promise<Trail> {
    const { starts, further, hunks } = this.scope;
    const blamed = await Promise.all(lines.map(async ({ file, line }) => (await this.blame(file))[line - 1]));
    const authors = unique(blamed.filter((commit) => commit !== undefined)).sort();
    const recent = (await Promise.all(starts.map((start) => this.log(`${RECENT_COMMITS} ${start}`)))).flat();
    // `^@` is a commit's parents: the commit that changed the test may have brought the bug too.
    const stops = [...authors.map((commit) => `${commit}^@`), further?.green ?? []].flat();
    const earlier =
      further && authors.length > 0 ? await this.log([EARLIER_COMMITS, ...stops].join(' ')) : [];

    const commits = unique([...recent, ...earlier]);
    const steps = await Promise.all(commits.map(this.stepOf));
    const ageOf = (commit: string): Suspect['age'] =>
      recent.includes(commit) ? 'recent' : authors.includes(commit) ? 'with-test' : 'earlier';
    const suspects = [
      ...(await this.uncommitted(undefined)).map((hunk): Suspect => ({ ...hunk, age: 'recent' })),
      ...steps.flatMap((step) => step.hunks.map((hunk) => ({ ...hunk, age: ageOf(hunk.commit) }))),
      ...hunks.map((hunk): Suspect => ({ ...hunk, age: 'recent' })),
    ];
    return {
      // The same lines, seen from further back, are no second suspect unless logic changed in between.
      suspects: unique(suspects, ({ file, line, logic }) => `${file}:${line}:${logic}`),
      revisions: steps.flatMap((step) => step.revisions),
      edited: blamed.includes(undefined),
    };
  }

  private readonly blame = memoize((file: string) => this.repository.blame(file));

  private readonly log = memoize((question: string) => {
    const [limit, ...stops] = question.split(' ');
    return this.repository.commitsAfter(stops, this.scope.folders, Number(limit));
  });

  private readonly uncommitted = memoize(async (): Promise<Hunk[]> => {
    const { repository, scope } = this;
    const changed = await repository.changedSince(repository.head, scope.folders);
    const own = changed.filter(({ file }) => scope.isApp(file));
    const texts = repository.read(
      repository.head,
      own.map(({ from }) => from),
    );
    return this.hunksSince(own.map(({ file }, index) => ({ file, before: texts[index] })));
  });

  /** A commit's hunks are read against the working tree, so that only what still stands is named, where it now is. */
  private readonly stepOf = memoize(async (commit: string) => {
    const { repository, sources, scope } = this;
    const modified = (await repository.modifiedIn(commit, scope.folders)).filter(
      ({ file }) => scope.isApp(file) && sources.read(file) !== undefined,
    );
    const own = modified.length > MOST_FILES ? [] : modified;
    const [before, after] = [
      repository.read(
        `${commit}^`,
        own.map(({ from }) => from),
      ),
      repository.read(
        commit,
        own.map(({ file }) => file),
      ),
    ];
    const revisions = own.map(({ file }, index): Revision => ({
      commit,
      file,
      before: before[index] ?? '',
      after: after[index] ?? '',
    }));
    const hunks = this.hunksSince(revisions).filter((hunk) =>
      revisions.some((revision) => revision.file === hunk.file && isAuthorOf(revision, hunk)),
    );
    return { revisions, hunks: hunks.map((hunk) => ({ ...hunk, commit })) };
  });

  private hunksSince(versions: { file: string; before: string | undefined }[]): Hunk[] {
    const changes = versions.map(({ file, before }) => ({ file, before, after: this.sources.read(file) }));
    const styles = changes
      .filter(({ file }) => STYLE_SHEET.test(file))
      .flatMap(({ file, before = '', after = '' }) => {
        const lines = linesOf(after);
        return runsBetween(linesOf(before), lines).map(({ start, end, old }) => ({
          file,
          line: start + 1,
          before: old.join('\n'),
          after: lines.slice(start, end).join('\n'),
          logic: false,
        }));
      });
    return [...this.scope.diffs.read(changes).hunks, ...styles];
  }
}

/** Whether the commit wrote or removed any line of the hunk, and not only something else in its file. */
function isAuthorOf({ before, after }: Revision, hunk: Hunk): boolean {
  const runs = runsBetween(linesOf(before), linesOf(after));
  const [written, was, is] = [after, hunk.before, hunk.after].map(linesOf);
  const shares = (lines: string[], others: string[] = []): boolean =>
    lines.some((line) => line.trim() !== '' && others.includes(line));
  return runs.some(({ start, end, old }) => shares(old, was) || shares(written?.slice(start, end) ?? [], is));
}
