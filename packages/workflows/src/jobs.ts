import {
  asText,
  downloadResults,
  downloadShards,
  prepareToTest,
  prepareToWrite,
  restoreMemory,
  saveMemory,
  stably,
  uploadResults,
  uploadShard,
  type Workspace,
} from './steps';

/** What one workflow runs. */
export interface Routine {
  shards: number;
  args?: string;
  /** Those of `args` that the fix or triage needs too. */
  scope?: string;
  env?: string;
  /** The variables that `env` refers to. */
  secrets: string[];
  autofix: boolean;
}

const READ = { contents: 'read' };
const IS_NOT_OUR_BRANCH = "!startsWith(github.head_ref || github.ref_name, 'stably/auto-fix')";

function fromSecrets(names: string[]): Record<string, string> {
  return Object.fromEntries(names.map((name) => [name, `\${{ secrets.${name} }}`]));
}

export function jobsOf(
  workspace: Workspace,
  { shards, args, scope, env, secrets, autofix }: Routine,
): object {
  const environment = env ? asText(env) : undefined;
  const shard = `--shard=\${{ matrix.shard }}/\${{ strategy.job-total }} ${asText(args ?? '')}`.trim();
  const test = {
    'runs-on': 'ubuntu-latest',
    'timeout-minutes': 60,
    permissions: READ,
    strategy: { 'fail-fast': false, matrix: { shard: Array.from({ length: shards }, (_, at) => at + 1) } },
    steps: [
      ...prepareToTest(workspace),
      stably(workspace, { command: 'test', args: shard, env: environment }, fromSecrets(secrets)),
      uploadShard(workspace),
    ],
  };

  const command = autofix ? 'fix' : 'triage';
  const diagnose = {
    needs: 'test',
    // After a green run too, whose fingerprints are the evidence for the next red one.
    if: `\${{ !cancelled() && ${IS_NOT_OUR_BRANCH} }}`,
    'runs-on': 'ubuntu-latest',
    'timeout-minutes': 60,
    permissions: READ,
    outputs: autofix ? { results: '${{ steps.upload.outputs.artifact-id }}' } : undefined,
    steps: [
      ...prepareToTest(workspace),
      restoreMemory(workspace),
      downloadShards(workspace),
      stably(
        workspace,
        { command, args: scope ? asText(scope) : undefined, env: environment },
        fromSecrets(autofix ? [...secrets, 'ANTHROPIC_API_KEY'] : secrets),
      ),
      saveMemory(workspace),
      uploadResults(workspace),
    ],
  };
  if (!autofix) return { test, triage: diagnose };

  const pr = {
    needs: 'fix',
    if: '${{ !cancelled() && needs.fix.outputs.results }}',
    'runs-on': 'ubuntu-latest',
    'timeout-minutes': 15,
    permissions: { contents: 'write', 'pull-requests': 'write' },
    // A schedule and a push write to the same branch.
    concurrency: 'stably-pr-${{ github.ref }}',
    steps: [
      ...prepareToWrite(workspace),
      downloadResults(workspace, '${{ needs.fix.outputs.results }}'),
      stably(workspace, { command: 'pr', token: '${{ secrets.STABLY_GITHUB_TOKEN || github.token }}' }),
      saveMemory(workspace),
    ],
  };
  return { test, fix: diagnose, pr };
}
