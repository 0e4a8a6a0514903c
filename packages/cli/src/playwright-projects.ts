import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { escapeRegExp, StablyError, unique } from '@stably/contracts';
import { recordTests, type RecordRequest } from '@stably/runs';

/** The values of Playwright's `--project`, which takes every word up to the next flag, and the other arguments. */
export function splitProjects(args: string[]): { names: string[]; rest: string[] } {
  const names: string[] = [];
  const rest: string[] = [];
  let isListing = false;
  for (const [at, arg] of args.entries()) {
    if (arg === '--') return { names, rest: [...rest, ...args.slice(at)] };
    if (arg.startsWith('-')) isListing = arg === '--project';
    if (arg.startsWith('--project=')) names.push(arg.slice('--project='.length));
    else if (arg !== '--project') (isListing ? names : rest).push(arg);
  }
  return { names, rest };
}

function matches(name: string, projects: string[]): boolean {
  const pattern = new RegExp(`^${name.split('*').map(escapeRegExp).join('.*')}$`, 'i');
  return projects.some((project) => pattern.test(project));
}

/** Unlike Playwright's JSON reporter, it has nothing printed beside it. */
const NAMES_REPORTER = `module.exports = class {
  onBegin({ projects }) {
    require('node:fs').writeFileSync(__filename + '.json', JSON.stringify(projects.map(({ name }) => name)));
  }
};`;

/** Undefined where the config does not load, which its own run then reports. */
async function projectsOf(request: RecordRequest): Promise<string[] | undefined> {
  const folder = mkdtempSync(join(tmpdir(), 'stably-list-'));
  const reporter = join(folder, 'names.cjs');
  try {
    writeFileSync(reporter, NAMES_REPORTER);
    await recordTests({
      ...request,
      args: ['--list', `--reporter=${reporter}`, '--pass-with-no-tests', '^no-file$'],
    });
    return JSON.parse(readFileSync(`${reporter}.json`, 'utf8')) as string[];
  } catch {
    return undefined;
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** Playwright refuses a project that its config lacks, so each config is asked only for those that it has. */
export async function narrowToProjects(requests: RecordRequest[], args: string[]): Promise<RecordRequest[]> {
  const { names, rest } = splitProjects(args);
  if (names.length === 0) return requests;
  const known = await Promise.all(requests.map(projectsOf));
  const unknown = names.find((name) => known.every((projects) => projects && !matches(name, projects)));
  if (unknown !== undefined) {
    throw new StablyError(
      `No config has the Playwright project ${JSON.stringify(unknown)}.`,
      `They have ${unique(known.flat().filter(Boolean)).join(', ') || 'none'}.`,
      'Name one of those. For an e2e project of the workspace, use --nx-project.',
    );
  }
  return requests.flatMap((request, at) => {
    const own = names.filter((name) => matches(name, known[at] ?? [name]));
    return own.length > 0 ? { ...request, args: [...own.map((name) => `--project=${name}`), ...rest] } : [];
  });
}
