import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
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

/** Undefined where the config does not load. */
async function projectsOf(request: RecordRequest): Promise<string[] | undefined> {
  const folder = mkdtempSync(join(tmpdir(), 'stably-list-'));
  const file = join(folder, 'list.json');
  try {
    const args = ['--list', '--reporter=json', '--pass-with-no-tests', '^no-file$'];
    const { exitCode } = await recordTests({ ...request, args, env: { PLAYWRIGHT_JSON_OUTPUT_FILE: file } });
    if (exitCode !== 0) return undefined;
    const { config } = JSON.parse(readFileSync(file, 'utf8')) as { config: { projects: { name: string }[] } };
    return config.projects.map(({ name }) => name);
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
