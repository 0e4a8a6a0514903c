import { realpathSync } from 'node:fs';
import { posix } from 'node:path';
import type { FullConfig, FullResult, Suite, TestCase, TestError } from '@playwright/test/reporter';
import {
  cacheId,
  remoteHostsOf,
  locatorHealsOf,
  unique,
  type Part,
  type RecordedResult,
} from '@stably/contracts';
import {
  failureOf,
  NotesFolder,
  outcomeOf,
  relativeTo,
  tellingResultOf,
  withoutHealed,
} from '@stably/playwright';
import {
  addFingerprints,
  baselineOf,
  createRedactor,
  findRoot,
  fingerprintsFrom,
  isAppSource,
  projectNameOf,
  readSource,
  renewCacheKey,
  Repository,
  treeOf,
  writeBaseline,
  type Baseline,
  type Redactor,
  type Seen,
} from '@stably/workspace';
import { keepEvidence, keepHeals } from './reporter-evidence';
import { newPartId, runsWholeSuite, type Recording } from './reporter-orders';
import { currentRunId } from './run-id';
import { partFolder, writePart } from './store';

const CUT_SHORT = { message: 'The run was interrupted before its tests ended.', stack: [] };

interface Ending {
  config: FullConfig;
  suite: Suite;
  status: FullResult['status'];
  errors: TestError[];
}

/** One Playwright process's part of a run, from before its servers start until it is stored. */
export class PartRecorder {
  private readonly root: string;
  private readonly id: string;
  private readonly runId = currentRunId(process.env);
  private readonly startedAt = new Date();
  private readonly notes = NotesFolder.create();
  private readonly start: Promise<Pick<Part, 'tree' | 'branch'> & { baseline?: Baseline }>;

  constructor(
    private readonly configDir: string,
    recording?: Recording,
  ) {
    process.on('exit', () => this.notes.remove());
    this.root = recording?.root ?? findRoot(configDir);
    this.id = recording?.partId ?? newPartId();
    // Without git, a run is still worth having: its failures are checked again.
    this.start = this.stateNow().catch(() => ({}));
  }

  async finish({
    config,
    suite,
    status,
    errors,
  }: Ending): Promise<{ runId: string; isRed: boolean; results: RecordedResult[] }> {
    if (!config.configFile) throw new Error('It has no Playwright config file.');
    const { root, runId } = this;
    const file = relativeTo(root, realpathSync(config.configFile));
    const project = projectNameOf(root, file);
    // Only now: the config and the global set-up may have loaded secrets.
    const redactor = this.redactor();
    const { baseline, ...state } = await this.start;
    const tests = suite.allTests();
    const seen: Seen[] = [];
    const results = tests.map((test, index) => this.resultOf(test, index, redactor, seen));
    const healed = results.flatMap(locatorHealsOf);
    const unaided = results.filter((result) => locatorHealsOf(result).length === 0);
    const sightings = fingerprintsFrom(withoutHealed(seen, healed), unaided, redactor);
    const faults = errors.map((error) => failureOf(root, error));
    const isRed =
      status === 'interrupted' ? results.some(({ status }) => status === 'failed') : status !== 'passed';

    if (isRed || healed.length > 0) renewCacheKey(root, cacheId(posix.dirname(file)));
    writePart(root, runId, {
      version: 1,
      id: this.id,
      config: file,
      project,
      startedAt: this.startedAt.toISOString(),
      durationMs: Date.now() - this.startedAt.getTime(),
      ...state,
      hosts: redactor.record(remoteHostsOf(config.projects.map(({ use }) => use.baseURL))),
      shard: config.shard ?? undefined,
      results,
      errors: redactor.record(unique([...faults, ...(status === 'interrupted' ? [CUT_SHORT] : [])])),
      sightings: sightings.length > 0 ? Object.fromEntries(sightings) : undefined,
    });
    if (sightings.length > 0) addFingerprints(root, project, sightings);
    const isGreen =
      status === 'passed' && healed.length === 0 && results.some(({ status }) => status === 'passed');
    const isWhole = !config.shard && runsWholeSuite(process.argv.slice(2)) && !tests.some(isFocused);
    if (baseline && isGreen && isWhole) writeBaseline(root, project, baseline);
    return { runId, isRed, results };
  }

  private redactor(): Redactor {
    return createRedactor(this.root, [this.configDir, process.cwd()]);
  }

  private async stateNow(): PartRecorder['start'] {
    const repository = await Repository.open(this.root);
    const [tree, branch] = await Promise.all([treeOf(this.root, repository), repository.branch()]);
    const read = (file: string): string | undefined => readSource(this.root, file);
    const files = Object.keys(tree.uncommitted).filter(isAppSource);
    return { tree, branch, baseline: baselineOf(tree.commit, files, { read }, this.redactor()) };
  }

  private resultOf(test: TestCase, index: number, redactor: Redactor, seen: Seen[]): RecordedResult {
    const { retry, errors, ...outcome } = outcomeOf(this.root, test);
    const notes = this.notes.read({ test: test.id, retry });
    seen.push(...(notes?.sightings ?? []).map((sighting) => ({ ...sighting, test: test.id })));
    const attempt = tellingResultOf(test);
    const place = {
      folder: partFolder(this.root, this.runId, this.id),
      partId: this.id,
      prefix: `${index + 1}`,
    };
    const evidence =
      attempt && (outcome.status === 'failed' || outcome.status === 'flaky')
        ? keepEvidence(place, attempt, notes, redactor)
        : { attachments: [], redactor };
    return {
      ...redactor.record(outcome),
      ...evidence.redactor.record({ errors, signals: unique(notes?.signals ?? []) }),
      findings: [],
      durationMs: test.results.reduce((sum, { duration }) => sum + Math.max(duration, 0), 0),
      attachments: evidence.attachments,
      heals: keepHeals(place, test, evidence.redactor),
    };
  }
}

/** `test.only` narrows a run as a filter does. */
function isFocused(entry: TestCase | Suite | undefined): boolean {
  return !!entry && (!!(entry as { _only?: boolean })._only || isFocused(entry.parent));
}
