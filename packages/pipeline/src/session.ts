import { relative, sep } from 'node:path';
import {
  groupBy,
  isWithin,
  memoize,
  unique,
  type Edit,
  type GraphNode,
  type Issue,
  type Project,
  type Question,
  type Result,
  type Test,
} from '@stably/contracts';
import { Tracer, type HealingContext } from '@stably/healers';
import {
  inspectTest,
  openSuite,
  runTests,
  startServers,
  withoutServers,
  type Inspector,
  type RunRequest,
  type Selection,
  type Servers,
} from '@stably/playwright';
import { AppHistory, importsOf, readBaseline } from '@stably/workspace';
import type { Album, Need } from './album';
import { answerTo } from './answer';
import { foldersOf, projectOf } from './graph';
import type { AppText } from './half-renames';
import type { Context } from './job';
import { Memory, type Seen } from './memory';
import { changesFor } from './oracle';
import { Overlay } from './overlay';
import { findTestFiles, type TestFiles } from './test-files';
import { requireSound, requireTests } from './unsound-runs';

/** The user's own selection, or exactly these tests and spec files. */
export type Choice = 'selected' | { tests: Test[]; files?: string[] };

/** One e2e project with its servers up. */
export class Session {
  readonly history: AppHistory;
  readonly healing: HealingContext;
  readonly memory: Memory;
  /** Absent in another project's tests. */
  readonly album?: Album;
  /** The files whose overlay Playwright loaded in the latest run. */
  loaded: string[] = [];
  /** The specs with tests that the recorded run did not have. */
  leftOut = new Set<string>();
  readonly skips = new Map<string, NonNullable<Issue['skipped']>>();
  private readonly known = new Map<string, Test>();
  private readonly ofProject = new Map<string, Map<string, Test>>();
  private knowsAll = false;

  private constructor(
    readonly context: Context,
    readonly node: GraphNode,
    readonly project: Project,
    public servers: Servers,
    private readonly start: () => Promise<Servers>,
    readonly testDirs: string[],
    readonly testFiles: TestFiles,
  ) {
    const { repository, sources, settings, bases, root } = context;
    const testCode = new Set(testFiles.all);
    const otherSuites = context.graph.filter(({ config, isApp, root }) => config && !isApp && root !== '.');
    const folders = foldersOf(project, node);
    const isTestCode = (file: string): boolean =>
      testCode.has(file) || file === node.config || otherSuites.some(({ root }) => isWithin(root, file));
    this.history = new AppHistory(repository, sources, {
      folders,
      isTestCode,
      testDirs,
      testFiles: testFiles.all,
      since: settings.since,
      bases,
      baseline: readBaseline(root, project.name),
    });
    if (context.album.project === node.name) this.album = context.album;
    context.album.history ??= this.history;
    this.memory = new Memory(context, project.name);
    const app: AppText = { read: sources.read, files: this.history.files, linesWith: this.history.linesWith };
    const cached = memoize((question: string) =>
      changesFor(this.history, app, JSON.parse(question) as Question),
    );
    this.healing = {
      tracer: new Tracer(sources, testFiles.all),
      recentHunks: async () => (await this.history.recent()).hunks,
      changesFor: ({ steps, expected }) =>
        cached(JSON.stringify({ steps, expected }, (key, value) => (key === 'stack' ? [] : value))),
    };
  }

  static async with<T>(context: Context, node: GraphNode, use: (session: Session) => Promise<T>): Promise<T> {
    const suite = openSuite(context.root, node.config ?? '');
    suite.env = context.relocate?.(suite.env) ?? suite.env;
    const projectFor = ({ servers }: Servers['config']): Project =>
      projectOf(
        context.graph,
        node,
        servers.map((server) => server.command),
      );
    const start = (): Promise<Servers> =>
      startServers(suite, projectFor, (message) => context.emit({ type: 'activity', message }));
    const servers = await (context.recorded?.sufficient ? withoutServers(suite) : start());
    let session: Session | undefined;
    try {
      const project = projectFor(servers.config);
      const testDirs = servers.config.testDirs.map(
        (folder) => relative(suite.root, folder).replaceAll(sep, '/') || '.',
      );
      const testFiles = await findTestFiles(context, project, testDirs);
      session = new Session(context, node, project, servers, start, testDirs, testFiles);
      return await use(session);
    } finally {
      await (session?.servers ?? servers).stop();
    }
  }

  /** Lends the servers' ports to something else. */
  async paused<T>(meanwhile: () => Promise<T>): Promise<T> {
    await this.servers.stop();
    const result = await meanwhile();
    this.servers = await this.start();
    return result;
  }

  /** Whether a spec file is, or imports, one of these files. */
  uses(spec: string, files: string[]): boolean {
    const imported = this.importsOf(spec);
    return files.some((file) => imported.has(file));
  }

  /** The tests of the set-up projects that run before this one, however indirectly. */
  setUpOf({ project }: Test): Test[] {
    const { dependencies } = this.servers.config;
    const earlier = new Set(dependencies[project]);
    for (const name of earlier) for (const next of dependencies[name] ?? []) earlier.add(next);
    return [...earlier].flatMap((name) => [...(this.ofProject.get(name)?.values() ?? [])]);
  }

  /** A clean run with `needs` is the one that vouches for repairs, and gives their proof. */
  async run(
    mode: 'probe' | 'clean' | 'delayed',
    choice: Choice,
    edits: Edit[] = [],
    needs?: Need[],
  ): Promise<Result[]> {
    const { consultant } = this.context;
    const seen: Seen[] = [];
    const overlay = new Overlay(this.context.sources, edits);
    // A stuck step would wait for the diff, which can be read while Playwright starts.
    if (mode === 'probe') void this.history.onScreen().catch(() => undefined);
    const { run, loaded } = await runTests(this.servers.suite, {
      ...this.requestFor(choice, overlay),
      mode,
      failure:
        consultant?.available && mode === 'probe'
          ? (note) => void consultant.failures.set(note.test, note)
          : undefined,
      camera:
        mode === 'probe'
          ? this.album?.failures(overlay, !!this.context.realRoot)
          : needs && this.album?.repairs(needs),
      sighting: (note) => void seen.push(note),
      progress: (note) => void (note.done > 0 && this.context.emit({ type: 'test', ...note })),
    });
    requireSound(this, run);
    if (choice === 'selected') requireTests(this, run.results);
    this.loaded = loaded;
    if (needs) this.album?.settle(run.results);
    this.memory.record(seen, run.results);
    return this.identify(overlay.toDisk(run.results));
  }

  /** The selected tests, none of them run. */
  async list(): Promise<Result[]> {
    const request = this.requestFor('selected', new Overlay(this.context.sources, []));
    const { run } = await runTests(this.servers.suite, { ...request, mode: 'list' });
    requireSound(this, run);
    return this.identify(run.results);
  }

  /** Holds a test, with its page live, where it fails. */
  inspect(test: Test, edits: Edit[]): Promise<Inspector> {
    return inspectTest(
      this.servers.suite,
      this.requestFor({ tests: [test] }, new Overlay(this.context.sources, edits)),
    );
  }

  private requestFor(choice: Choice, overlay: Overlay): Omit<RunRequest, 'mode'> {
    return {
      selection: this.selectionOf(choice, overlay),
      overlay: overlay.texts,
      ask: (question) => answerTo(this, overlay.toDisk(question)),
    };
  }

  private readonly importsOf = memoize((spec: string) => importsOf(this.context.sources, [spec]));

  private selectionOf(choice: Choice, overlay: Overlay): Selection {
    const { spec, grep, playwrightProject } = this.context.settings;
    if (choice === 'selected') {
      this.knowsAll = !spec && !grep;
      return { spec, grep, projects: playwrightProject ? [playwrightProject] : [] };
    }
    const { tests, files = [] } = choice;
    const wanted = new Set(tests.map(({ id }) => id));
    const ofFiles = groupBy(this.knowsAll ? [...this.known.values()] : [], ({ file }) => file);
    // Thousands of places would not fit on a command line.
    const whole = new Set([
      ...files,
      ...[...ofFiles].flatMap(([file, own]) => (own.every(({ id }) => wanted.has(id)) ? file : [])),
    ]);
    const places = tests.filter((test) => !whole.has(test.file)).map((test) => overlay.toRun(test));
    // Other browsers run the same code, and may not even be installed.
    const projects = unique(
      (files.length > 0 ? [...this.known.values()] : tests).map((test) => test.project),
    );
    return {
      places: [
        ...[...whole].map((file) => ({ file })),
        ...unique(places.map(({ file, line }) => ({ file, line }))),
      ],
      projects: projects.includes('') || (files.length > 0 && !playwrightProject) ? [] : projects,
    };
  }

  /** An edited data table can change a test's title, and with it Playwright's id. Its place and order still tell. */
  private identify(results: Result[]): Result[] {
    const placeOf = ({ project, file, line, column }: Test): string =>
      JSON.stringify([project, file, line, column]);
    const present = new Set(results.map(({ test }) => test.id));
    const missing = groupBy(
      [...this.known.values()].filter((test) => !present.has(test.id)),
      placeOf,
    );
    return results.map((result) => {
      const test =
        this.known.get(result.test.id) ?? missing.get(placeOf(result.test))?.shift() ?? result.test;
      this.known.set(test.id, test);
      this.ofProject.set(test.project, (this.ofProject.get(test.project) ?? new Map()).set(test.id, test));
      return { ...result, test };
    });
  }
}
