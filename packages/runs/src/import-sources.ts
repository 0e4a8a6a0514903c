import { existsSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, join, posix } from 'node:path';
import { partSchema, unique, type Part } from '@stably/contracts';
import { digest, isDenied, realFile } from '@stably/workspace';
import { z } from 'zod';
import { readBlob } from './blob';
import { entriesOf, LARGEST_FILE, LARGEST_ZIP, requireSafeEntries, requireSize, unzip } from './blob-zip';
import { areOurs, foreignReport, isInside, originOf, ownerOf, portable, type Owner } from './import-paths';
import {
  badReport,
  commitSchema,
  newerReport,
  parseAs,
  parseJson,
  requirePlainPath,
  strayPath,
} from './import-report';
import { draftOf, type Draft } from './import-results';
import { decodeText, jsonReportIn, readJson } from './json';
import { PART_FILE } from './store-layout';

/** One file to import. It is checked, and nothing of it is stored or redacted yet. */
export interface Source extends Draft {
  format: 'recorded' | 'blob' | 'json';
  digest: string;
  /** Those of the attachments' paths that came along. */
  load(paths: string[]): Map<string, Buffer>;
}

export interface Workspace {
  root: string;
  owners: Owner[];
}

function read(name: string, path: string, limit = LARGEST_FILE): Buffer {
  requireSize(name, statSync(path).size, limit);
  return readFileSync(path);
}

/** Finds each attachment at the first of its places that has it, each a folder and a path below it. */
function loaderOf(
  name: string,
  { files }: Draft,
  placesOf: (path: string) => [string, string][],
): Source['load'] {
  const found = new Map<string, string>();
  for (const { path } of files.values()) {
    if (path === undefined) continue;
    const place = placesOf(path).find((place) => existsSync(join(...place)));
    if (!place) continue;
    const real = realFile(...place);
    if (real === undefined || isDenied(real)) throw strayPath(name, path);
    const stats = statSync(join(...place));
    requireSize(`${path} in ${name}`, stats.size, LARGEST_FILE);
    if (stats.isFile()) found.set(path, join(...place));
  }
  return (paths) =>
    new Map(
      paths.flatMap((path) => {
        const file = found.get(path);
        return file ? [[path, readFileSync(file)] as const] : [];
      }),
    );
}

function blobSource({ root, owners }: Workspace, name: string, path: string): Source | undefined {
  const zip = read(name, path, LARGEST_ZIP);
  const entries = entriesOf(name, zip);
  const events = entries.find((entry) => /^report[^/]*\.jsonl$/.test(entry.name))?.name;
  if (!events) {
    if (!entries.some((entry) => /(^|\/)(part\.json|report[^/]*\.zip)$/.test(entry.name))) return undefined;
    throw badReport(name, 'is an archive of reports', 'Unpack it, and give the folder.');
  }
  requireSafeEntries(name, entries);
  const jsonl = String(unzip(name, zip, (entry) => entry.name === events).get(events));
  const report = readBlob(name, jsonl);
  const draft = draftOf(root, report, originOf(root, name, report, owners));
  return { ...draft, format: 'blob', digest: digest(jsonl), load: blobLoader(name, path) };
}

/** Reads the zip again, so that no more than one is in memory. */
function blobLoader(name: string, path: string): Source['load'] {
  return (paths) => {
    const wanted = new Set(paths);
    return unzip(name, readFileSync(path), (entry) => wanted.has(entry.name));
  };
}

function jsonSource({ root, owners }: Workspace, name: string, path: string): Source | undefined {
  const json = jsonReportIn(decodeText(read(name, path)));
  if (json === undefined) return undefined;
  const report = readJson(name, json);
  const origin = originOf(root, name, report, owners);
  const draft = draftOf(root, report, origin);
  const outputs = unique(report.outputDirs.map((folder) => portable(folder)));
  const beside = dirname(path);

  // The report has only the path that an attachment had on its machine.
  const load = loaderOf(name, draft, (given) => {
    const absolute = portable(report.rootDir, given);
    const output = outputs.find((folder) => absolute.startsWith(`${folder}/`));
    const file = posix.relative(output ?? origin.folder, absolute);
    if (!isInside(file) || isDenied(file)) throw strayPath(name, given);
    const places: [string, string][] = output
      ? [
          [beside, join(posix.basename(output), file)],
          [beside, file],
        ]
      : [];
    const isLocal = origin.folder === portable(root) && isInside(origin.fileOf(given));
    return isLocal ? [...places, [root, origin.fileOf(given)]] : places;
  });
  return { ...draft, format: 'json', digest: digest(JSON.stringify(draft.part)), load };
}

function recordedSource({ root, owners }: Workspace, name: string, path: string): Source {
  const value = parseJson(name, decodeText(read(name, path)));
  const { version } = parseAs(name, z.object({ version: z.number() }), value);
  if (version > 1) throw newerReport(name, version);
  const recorded: Part = parseAs(name, partSchema, value);
  parseAs(name, z.object({ tree: z.object({ commit: commitSchema }).optional() }), recorded);
  const owner = ownerOf(root, recorded.config, owners);
  if (!owner || !areOurs(root, unique(recorded.results.map(({ test }) => test.file)))) {
    throw foreignReport(name, recorded.config, owners);
  }
  const attachments = recorded.results.flatMap((result) => result.attachments);
  for (const { file } of attachments) requirePlainPath(name, file);
  const draft: Draft = {
    part: { ...recorded, project: owner.project, config: owner.config },
    files: new Map(attachments.map(({ file }) => [file, { path: file }])),
  };
  // An artifact that holds one part is unpacked under the artifact's name.
  const load = loaderOf(name, draft, (file) => [[dirname(path), file.slice(file.indexOf('/') + 1)]]);
  return { ...draft, format: 'recorded', digest: digest(JSON.stringify(recorded)), load };
}

/** Undefined where the file is whole and is something else. `name` is for messages. */
export function readSource(workspace: Workspace, name: string, path: string): Source | undefined {
  if (basename(path) === PART_FILE) return recordedSource(workspace, name, path);
  return (/\.zip$/i.test(path) ? blobSource : jsonSource)(workspace, name, path);
}
