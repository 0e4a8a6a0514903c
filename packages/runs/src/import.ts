import { existsSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { groupBy, StablyError, unique, type Part } from '@stably/contracts';
import { digest, isDenied, removeStored, storedPath, writeStored, type Redactor } from '@stably/workspace';
import { glob } from 'tinyglobby';
import { badReport } from './import-report';
import { readSource, type Source, type Workspace } from './import-sources';
import { scrubAndLearn } from './scrub-trace';
import { PART_FILE, partFile, runFolder } from './store-layout';
import { isStripped, pruneRuns } from './store-pruning';

/** As Playwright names traces in its output folder and in an HTML report. */
const TRACE = /^(trace.*|[0-9a-f]{40})\.zip$/;
const PREFIX = 'imported-';
const RICHEST_FIRST: Source['format'][] = ['recorded', 'blob', 'json'];

async function filesIn(folder: string): Promise<string[]> {
  const files = await glob('**/*.{zip,json}', {
    cwd: folder,
    dot: true,
    followSymbolicLinks: false,
    ignore: ['**/node_modules/**', '**/.git/**'],
  });
  const parts = new Set(files.filter((file) => basename(file) === PART_FILE).map((file) => dirname(file)));
  const isAttachment = (file: string): boolean =>
    TRACE.test(basename(file)) || (parts.has(dirname(file)) && basename(file) !== PART_FILE);
  return files.filter((file) => !isAttachment(file) && !isDenied(file)).sort();
}

async function sourcesAt(workspace: Workspace, wanted: string): Promise<Source[]> {
  const path = resolve(workspace.root, wanted);
  if (!statSync(path).isDirectory()) {
    const source = isDenied(basename(path)) ? undefined : readSource(workspace, wanted, path);
    if (source) return [source];
    throw badReport(wanted, 'is not a Playwright blob or JSON report', 'Another tool or reporter wrote it.');
  }
  // Artifacts may be downloaded into the store itself.
  const imports = storedPath(workspace.root, runFolder(PREFIX));
  const isImported = (file: string): boolean =>
    !path.startsWith(imports) && join(path, file).startsWith(imports);
  const files = (await filesIn(path)).filter((file) => !isImported(file));
  const sources = files.flatMap((file) => readSource(workspace, join(wanted, file), join(path, file)) ?? []);
  if (sources.length > 0) return sources;
  throw badReport(
    wanted,
    'holds no report',
    'No blob report, JSON report or recorded run is in it or below it.',
  );
}

/** One Playwright process may have written several formats, and an artifact may have been downloaded twice. */
function distinct(sources: Source[]): Source[] {
  const byProcess = groupBy(
    unique(sources, (source) => source.digest),
    ({ part }) => {
      const statuses = part.results.map(({ test, status }) => `${test.id} ${status}`).sort();
      return JSON.stringify([part.config, part.shard, part.startedAt, statuses]);
    },
  );
  return [...byProcess.values()].flatMap((alike) => {
    const richest = RICHEST_FIRST.find((format) => alike.some((source) => source.format === format));
    return alike.filter(({ format }) => format === richest);
  });
}

/** What cannot be scrubbed, such as the half that a killed worker leaves, is not kept. */
function scrubbed(trace: Buffer, redactor: Redactor): ReturnType<typeof scrubAndLearn> | undefined {
  try {
    return scrubAndLearn(trace, redactor);
  } catch (error) {
    if (error instanceof StablyError) return undefined;
    throw error;
  }
}

/** Stores the attachments that came along, and gives the redacted part that names them. */
function storeAttachments(root: string, runId: string, source: Source, known: Redactor): Part {
  const { part, files, digest: id } = source;
  const loaded = source.load([...files.values()].flatMap(({ path }) => path ?? []));
  let count = 0;
  const results = part.results.map((result) => {
    const found = result.attachments.map(({ kind, file }) => {
      const { path = '', content = loaded.get(path) } = files.get(file) ?? {};
      const trace = kind === 'trace' && content ? scrubbed(content, known) : undefined;
      return {
        kind,
        name: basename(file),
        content: kind === 'trace' ? trace && Buffer.from(trace.zip) : content,
        trace,
      };
    });
    // What a trace gives away, the test's errors and logs may hold too.
    const secrets = found.flatMap(({ trace }) => trace?.secrets ?? []);
    const redactor = secrets.length > 0 ? known.including(secrets) : known;
    const attachments = found.flatMap(({ kind, name, content }) => {
      if (!content) return [];
      const file = `${id}/${++count}-${redactor
        .text(name)
        .replace(/[^\w.-]+/g, '-')
        .slice(-80)}`;
      if (isDenied(file)) return [];
      const isText = kind === 'dom' || kind === 'log';
      writeStored(root, `${runFolder(runId)}/${file}`, isText ? redactor.text(content.toString()) : content);
      return { kind, file };
    });
    return { ...redactor.record(result), attachments };
  });
  return { ...part, ...known.record({ errors: part.errors, sightings: part.sightings }), id, results };
}

/** Stores the reports and recorded runs at a path as one run, and gives its id: the same for the same files. */
export async function importRun(workspace: Workspace, wanted: string, redactor: Redactor): Promise<string> {
  const { root } = workspace;
  const sources = distinct(await sourcesAt(workspace, wanted));
  const contents = sources.map((source) => `${source.digest} ${source.part.project}`);
  const id = PREFIX + digest(contents.sort().join());
  const isStored = sources.every((source) => existsSync(storedPath(root, partFile(id, source.digest))));
  if (isStored && !isStripped(root, id)) return id;
  try {
    const parts = sources.map((source) => storeAttachments(root, id, source, redactor));
    for (const part of parts) writeStored(root, partFile(id, part.id), JSON.stringify(part));
  } catch (error) {
    if (!isStored) removeStored(root, runFolder(id));
    throw error;
  }
  pruneRuns(root, id);
  return id;
}
