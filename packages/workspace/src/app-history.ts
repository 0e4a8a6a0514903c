import { isCatalogue, messagesIn, readElements, translated } from '@stably/changes';
import {
  escapeRegExp,
  HOLE,
  isWithin,
  memoize,
  StablyError,
  unique,
  type AppChanges,
  type Rename,
  type SourceElement,
  type Sources,
} from '@stably/contracts';
import type { Baseline } from './baseline';
import { CommitTrail } from './commit-trail';
import { DiffReader } from './diff-reader';
import type { Repository } from './git';
import { isDenied } from './path-policy';

const NOT_APP_SOURCE =
  /\.(spec|test|stories|cy)\.\w+$|(^|\/)__(tests|mocks|snapshots)__\/|\.(md|snap|map|png|jpe?g|gif|webp|avif|ico|woff2?|ttf|pdf|zip|mp4|webm)$|\n/i;
const COMMITS_SEARCHED = 3;
const COMMITS_UNTESTED = 10;
/** Lines and files whose words reach no page. */
const UNSEEN_LINE = /^\s*(\/\/|\/?\*|<!--|import\b.*['"{]|(export\b[^=(]*|\})\s*from\s+['"])/;
/** A lazy route has its address on the same line. */
const SPECIFIER = /\b(require|import)\([^)]*\)/g;
const UNSEEN_FILE = /\.(s?css|less)$|(^|\/)(package|project|tsconfig[\w.]*)\.json$/;

export interface HistoryScope {
  /** The folders of the app and its libraries. */
  folders: string[];
  isTestCode(file: string): boolean;
  testDirs: string[];
  testFiles?: string[];
  /** The user's choice of commit, which is then the only one compared. */
  since?: string;
  /** The Nx base, under each name that it may have. */
  bases: string[];
  baseline?: Baseline;
}

export function isAppSource(file: string): boolean {
  return !NOT_APP_SOURCE.test(file) && !isDenied(file);
}

/** What git knows about how the app came to be as it is. */
export class AppHistory {
  readonly diffs = new DiffReader(() =>
    (this.scope.testFiles ?? []).map((file) => this.sources.read(file) ?? ''),
  );

  constructor(
    private readonly repository: Repository,
    private readonly sources: Sources,
    private readonly scope: HistoryScope,
  ) {}

  /** The user's choice of commit, or else where this branch left the Nx base. */
  readonly base = once(async (): Promise<string> => {
    const { since, bases } = this.scope;
    if (since) return requireCommit(this.repository, since);
    const forks = await Promise.all(bases.map((name) => this.repository.forkPoint(name)));
    return forks.find(Boolean) ?? this.repository.head;
  });

  /** The changes since HEAD, the last green run and the Nx base. */
  readonly recent = once(async (): Promise<AppChanges> => {
    const { baseline, since } = this.scope;
    const green = since ? undefined : baseline && (await this.repository.commit(baseline.commit));
    const commits = since
      ? [await this.base()]
      : unique([this.repository.head, green ?? this.repository.head, await this.base()]);
    const windows = commits.map(this.sinceCommit);
    if (green && baseline && Object.keys(baseline.uncommitted).length > 0)
      windows.push(this.since(green, baseline.uncommitted));
    return merge(await Promise.all(windows));
  });

  /** The commit before the newest few that changed the app, and after which neither a green run nor the tests followed. */
  private readonly untested = once(async (): Promise<string | undefined> => {
    const { baseline, since, folders, testDirs } = this.scope;
    if (since) return undefined;
    const green = baseline && (await this.repository.commit(baseline.commit));
    const [tested] = await this.repository.commitsAfter([], testDirs, 1);
    const later = await this.repository.commitsAfter(
      [green, tested].filter((commit) => commit !== undefined),
      folders,
      COMMITS_UNTESTED,
    );
    // One commit may have changed the app and only some of its tests.
    const oldest = later.at(-1) ?? (green || (await this.uncommitted()).length > 0 ? undefined : tested);
    return oldest && this.repository.commit(`${oldest}^`);
  });

  /** The recent changes, and those committed since the tests were last brought up to date. */
  readonly lately = once(async (): Promise<AppChanges> => {
    const [recent, untested] = await Promise.all([this.recent(), this.untested()]);
    return untested ? merge([recent, await this.sinceCommit(untested)]) : recent;
  });

  /**
   * The same changes as a user sees them, with translation keys looked up. Only its elements are evidence: another
   * key in the same place is not a rewording.
   */
  readonly onScreen = once(async (): Promise<AppChanges> => {
    if ((await this.catalogues()).length === 0) return this.lately();
    const commits = await this.earlierStates();
    return {
      ...merge(await Promise.all(commits.map((commit) => this.since(commit, {}, true)))),
      renames: [],
    };
  });

  /** The elements of a file as it stands, as a user sees them. */
  readonly elementsIn = memoize(async (file: string): Promise<SourceElement[]> =>
    readElements(file, translated(this.sources.read(file) ?? '', await this.messagesAt(undefined))),
  );

  private readonly catalogues = once(async () =>
    (await this.repository.files(this.scope.folders)).filter(isCatalogue),
  );

  private readonly messagesAt = memoize(async (commit: string | undefined): Promise<Map<string, string>> => {
    const files = await this.catalogues();
    const texts = commit ? this.repository.read(commit, files) : files.map((file) => this.sources.read(file));
    return messagesIn(files.map((file, index) => ({ file, text: texts[index] ?? '' })));
  });

  /** Commits at which the tests may have passed, likeliest first. */
  async earlierStates(): Promise<string[]> {
    const states = this.scope.since
      ? [await this.base()]
      : [await this.untested(), await this.base(), this.repository.head];
    return unique(states.filter((commit) => commit !== undefined));
  }

  /** The texts that would turn the app's files back into a commit's. Undefined deletes a file. */
  async appAt(commit: string): Promise<Map<string, string | undefined>> {
    const changed = await this.changedSince(commit);
    const files = unique(changed.flatMap(({ file, from }) => [file, from])).filter((file) =>
      this.isApp(file),
    );
    const texts = this.repository.read(commit, files);
    return new Map(files.map((file, index) => [file, texts[index]]));
  }

  /** The same changes commit by commit, with a way further back. */
  readonly trail = once(async (): Promise<CommitTrail> => {
    const { baseline, since, folders } = this.scope;
    const green = since ? undefined : baseline && (await this.repository.commit(baseline.commit));
    return new CommitTrail(this.repository, this.sources, {
      folders,
      isApp: (file) => this.isApp(file),
      diffs: this.diffs,
      starts: [...(green ? [green] : []), await this.base()],
      hunks: (await this.recent()).hunks,
      further: since ? undefined : { green },
    });
  });

  /** The recent changes, and for each word that they say nothing of, those of the commit that took it away. */
  async about(words: string[]): Promise<AppChanges> {
    const recent = await this.recent();
    if (this.scope.since) return recent;
    const unexplained = words.filter((word) => !concerns(recent, word));
    const older = await Promise.all(unexplained.map(this.removalOf));
    const lately = await this.lately();
    return older.some(Boolean)
      ? merge([...older.filter((changes) => changes !== undefined), lately])
      : lately;
  }

  /** Says whether the app as it stands has the rename's literals in other places, too. */
  async inContext(rename: Rename, all: Rename[]): Promise<Rename> {
    const [before, after] = await Promise.all([
      this.occurrences(rename.before),
      this.occurrences(rename.after),
    ]);
    const alike = all.filter((other) => other.before === rename.before);
    const renamedAlike = alike.length > 1 && alike.every((other) => other.after === rename.after);
    const explained = (text: string): number =>
      unique(
        all.filter((other) => standsIn(text, other.after)),
        ({ file, line, slot }) => `${file}:${line}:${slot}`,
      ).length;
    return {
      ...rename,
      // A link and its route, renamed alike, are no rivals.
      beforeElsewhere: (rename.beforeElsewhere && !renamedAlike) || before > explained(rename.before),
      afterElsewhere: rename.afterElsewhere || after > explained(rename.after),
    };
  }

  /** The app's files that differ from HEAD, for the record of a green run. */
  async uncommitted(): Promise<string[]> {
    const changes = await this.changedSince(this.repository.head);
    return changes.map(({ file }) => file).filter((file) => this.isApp(file));
  }

  private isApp(file: string): boolean {
    return isAppSource(file) && !this.scope.isTestCode(file);
  }

  /** The app's files as they stand. */
  readonly files = once(async () =>
    (await this.repository.files(this.scope.folders)).filter((file) => this.isApp(file)),
  );

  readonly linesWith = memoize(async (text: string) =>
    (await this.repository.linesWith(text, this.scope.folders)).filter(({ file }) => this.isApp(file)),
  );

  private readonly changedSince = memoize((commit: string) =>
    this.repository.changedSince(commit, this.scope.folders),
  );

  /** How many lines of the app's source have this text. */
  readonly occurrences = memoize(async (text: string): Promise<number> => {
    const lines = await this.linesWith(longestRun(text));
    const shown = lines.filter(({ file, text }) => !UNSEEN_FILE.test(file) && !UNSEEN_LINE.test(text));
    return shown.filter((line) => standsIn(text, line.text.replace(SPECIFIER, ''))).length;
  });

  private readonly sinceCommit = memoize((commit: string) => this.since(commit));

  private async since(
    commit: string,
    overrides: Record<string, string> = {},
    translate = false,
  ): Promise<AppChanges> {
    const [then, now] = translate ? await Promise.all([commit, undefined].map(this.messagesAt)) : [];
    const shown = (text: string | undefined, messages?: Map<string, string>): string | undefined =>
      text && messages ? translated(text, messages) : text;
    const changed = await this.changedSince(commit);
    // A recorded run has no project graph, so its baseline holds other apps' files too.
    const overridden = Object.keys(overrides)
      .filter((file) => this.scope.folders.some((folder) => isWithin(folder, file)))
      .map((file) => ({ file, from: file }));
    const files = unique([...overridden, ...changed], ({ file }) => file).filter(({ file }) =>
      this.isApp(file),
    );
    const texts = this.repository.read(
      commit,
      files.map(({ from }) => from),
    );
    return this.diffs.read(
      files.map(({ file }, index) => ({
        file,
        before: shown(overrides[file] ?? texts[index], then),
        after: shown(this.sources.read(file), now),
      })),
    );
  }

  private readonly removalOf = memoize(async (word: string): Promise<AppChanges | undefined> => {
    for (const { commit, files } of await this.repository.commitsTouching(
      word,
      this.scope.folders,
      COMMITS_SEARCHED,
    )) {
      const own = files.filter((file) => this.isApp(file));
      const [before, after] = [this.repository.read(`${commit}^`, own), this.repository.read(commit, own)];
      const against = (text: (file: string, index: number) => string | undefined): AppChanges =>
        this.diffs.read(
          own.map((file, index) => ({ file, before: before[index], after: text(file, index) })),
        );
      const made = against((_, index) => after[index]);
      // The file as it stands now also shows where later commits took the literal.
      if (concerns(made, word))
        return stamp(merge([made, { ...against((file) => this.sources.read(file)), hunks: [] }]), commit);
    }
    return undefined;
  });
}

export async function requireCommit(repository: Repository, name: string): Promise<string> {
  const commit = await repository.commit(name);
  if (commit) return commit;
  throw new StablyError(
    `"${name}" is not a commit of this repository.`,
    repository.shallow
      ? 'The clone is shallow, so it may not have been fetched.'
      : 'The `since` option names it.',
    repository.shallow ? 'Run `git fetch --unshallow`.' : 'Give a hash, branch or tag that `git log` knows.',
  );
}

function once<T>(compute: () => T): () => T {
  const remembered = memoize(compute);
  return () => remembered(undefined);
}

function longestRun(text: string): string {
  return text
    .split(HOLE)
    .reduce((longest, run) => (run.trim().length > longest.length ? run.trim() : longest), '');
}

function standsIn(text: string, line: string): boolean {
  return new RegExp(`(?<![\\p{L}\\d_-])${escapeRegExp(longestRun(text))}(?![\\p{L}\\d_-])`, 'u').test(line);
}

function concerns({ renames, removed, changed }: AppChanges, word: string): boolean {
  const has = (text: string): boolean => text.toLowerCase().includes(word.toLowerCase());
  const values = ({ attributes }: { attributes: Record<string, string> }): string[] =>
    Object.values(attributes);
  return (
    renames.some((rename) => has(rename.before) && !has(rename.after)) ||
    removed.some((element) => has(element.text) || values(element).some(has)) ||
    changed.some(({ before, after }) => values(before).some(has) && !values(after).some(has))
  );
}

function merge(all: AppChanges[]): AppChanges {
  const union = <Key extends keyof AppChanges>(key: Key): AppChanges[Key] =>
    unique(all.flatMap((changes): unknown[] => changes[key])) as AppChanges[Key];
  return {
    renames: unique(union('renames'), ({ file, slot, before, after, line }) =>
      [file, line, slot, before, after].join('\0'),
    ),
    changed: union('changed'),
    removed: union('removed'),
    added: union('added'),
    hunks: union('hunks'),
  };
}

function stamp(changes: AppChanges, commit: string): AppChanges {
  const stamped = <T>(items: T[]): T[] => items.map((item) => ({ ...item, commit }));
  const { renames, removed, added, hunks } = changes;
  return {
    ...changes,
    renames: stamped(renames),
    removed: stamped(removed),
    added: stamped(added),
    hunks: stamped(hunks),
  };
}
