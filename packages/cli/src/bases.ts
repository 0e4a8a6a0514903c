import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'jsonc-parser';

/** GitHub, GitLab, Azure, Bitbucket, Buildkite and Jenkins. */
const PULL_REQUEST_BASES = [
  'GITHUB_BASE_REF',
  'CI_MERGE_REQUEST_TARGET_BRANCH_NAME',
  'SYSTEM_PULLREQUEST_TARGETBRANCH',
  'BITBUCKET_PR_DESTINATION_BRANCH',
  'BUILDKITE_PULL_REQUEST_BASE_BRANCH',
  'CHANGE_TARGET',
];

function defaultBaseOf(root: string): string | undefined {
  const path = join(root, 'nx.json');
  return existsSync(path)
    ? (parse(readFileSync(path, 'utf8')) as { defaultBase?: string } | undefined)?.defaultBase
    : undefined;
}

/** The branch that this one is compared with, under each name that it may have, likeliest first. */
export function basesOf(root: string, env: NodeJS.ProcessEnv): string[] {
  const target = PULL_REQUEST_BASES.map((name) => env[name]).find(Boolean);
  const named = env['NX_BASE'] || target?.replace(/^refs\/heads\//, '') || defaultBaseOf(root);
  return named
    ? [named, `origin/${named}`]
    : ['origin/HEAD', 'main', 'origin/main', 'master', 'origin/master'];
}
