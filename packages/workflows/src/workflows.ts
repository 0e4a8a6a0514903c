import { REFERENCE, StablyError, unique, type Config } from '@stably/contracts';
import { parse } from 'jsonc-parser';
import { Document, isScalar, visit } from 'yaml';
import { flagValue, scopeOf, splitArguments } from './arguments';
import { checkCron } from './cron';
import { jobsOf, type Routine } from './jobs';
import { workflowFile } from './names';
import { ciOptionsSchema, DEFAULT_SHARDS, type CiOptions } from './options';
import { seal } from './seal';
import type { Workspace } from './steps';

export interface WorkflowSettings extends Workspace {
  config: Config;
  options: Omit<CiOptions, 'force'> & { branch: string };
}

type Schedule = NonNullable<Config['schedules']>[string];

const NOTICE =
  '# Written by `nx g stably:ci` from stably.yaml. Once you edit it, only `--force` replaces it.\n';
const OPTIONS = /^# stably-options: (.*)/m;

/** The options that the workspace's workflow, among these files, was last generated with. */
export function rememberedOptions(folder: string, existing: ReadonlyMap<string, string>): CiOptions {
  const [, json = ''] = OPTIONS.exec(existing.get(workflowFile(folder)) ?? '') ?? [];
  return ciOptionsSchema.omit({ force: true }).safeParse(parse(json)).data ?? {};
}

function secretsOf({ environments = {} }: Config, env: string | undefined, place: string): string[] {
  if (!env) return [];
  if (!Object.hasOwn(environments, env)) {
    throw new StablyError(
      `Unknown environment ${JSON.stringify(env)} in ${place}`,
      `\`environments\` in stably.yaml has: ${Object.keys(environments).join(', ') || 'nothing'}.`,
      'Add it there, or name another. `--env=` names none.',
    );
  }
  const names = Object.values(environments[env] ?? {}).flatMap((value) =>
    [...value.matchAll(REFERENCE)].map(([, name]) => `${name}`),
  );
  // The runner sets the GITHUB_ names, which no secret may have. The model's key is for the fix step alone.
  return unique(names).filter((name) => !/^GITHUB_|^ANTHROPIC_API_KEY$/i.test(name));
}

function workflow(
  settings: WorkflowSettings,
  schedule: string | undefined,
  on: object,
  routine: Routine,
): string {
  const { folder } = settings;
  const name = ['stably', folder === '.' ? '' : folder, schedule].filter(Boolean).join(' / ');
  const content = {
    // A workflow's name takes no expression, and so has no escape either.
    name: name.replaceAll('${{', '$ {{'),
    on: { ...on, workflow_dispatch: {} },
    permissions: {},
    concurrency: {
      group: `${workflowFile(folder, schedule)}-\${{ github.ref }}`,
      'cancel-in-progress': "${{ github.event_name == 'pull_request' }}",
    },
    env: {
      // Without the attempt, so that shards that are run again join those that passed.
      CI_BUILD_ID: 'github-${{ github.run_id }}',
    },
    jobs: jobsOf(settings, routine),
  };
  const document = new Document(content, { aliasDuplicateObjects: false });
  visit(document, {
    Seq(_, list) {
      list.flow = list.items.every(isScalar);
    },
  });
  return document.toString({ lineWidth: 0, singleQuote: true, flowCollectionPadding: false });
}

function scheduled(settings: WorkflowSettings, name: string, schedule: Schedule): string {
  const { config, options } = settings;
  const cron = checkCron(name, schedule.cron);
  const place = `the stablyTestArgs of the schedule ${JSON.stringify(name)}`;
  const words = splitArguments(schedule.stablyTestArgs ?? '', place);
  if (flagValue(words, '--shard') !== undefined) {
    throw new StablyError(
      `--shard is in ${place}`,
      'The workflow gives each of its machines a shard.',
      'Remove it, and set their number with `nx g stably:ci --shards`.',
    );
  }
  const env = flagValue(words, '--env') ?? options.env;
  const routine = {
    shards: options.shards ?? DEFAULT_SHARDS,
    args: schedule.stablyTestArgs,
    scope: scopeOf(words),
    env,
    secrets: secretsOf(config, env, place),
    autofix: schedule.autofix ?? config.autofix ?? false,
  };
  return workflow(settings, name, { schedule: [{ cron }] }, routine);
}

/** The text of each workflow, by its name in `.github/workflows`. It reads and writes nothing. */
export function workflowFiles(settings: WorkflowSettings): Map<string, string> {
  const { folder, config } = settings;
  const { branch, shards = DEFAULT_SHARDS, env } = settings.options;
  const on = { push: { branches: [branch.replace(/[+!]/g, '\\$&')] }, pull_request: {} };
  const routine = { shards, env, secrets: secretsOf(config, env, '--env'), autofix: true };
  const remembered = `# stably-options: ${JSON.stringify({ branch, shards, env: env || undefined })}\n`;
  const bodies: [string, string][] = [
    [workflowFile(folder), remembered + NOTICE + workflow(settings, undefined, on, routine)],
    ...Object.entries(config.schedules ?? {}).map(([name, schedule]): [string, string] => [
      workflowFile(folder, name),
      NOTICE + scheduled(settings, name, schedule),
    ]),
  ];
  return new Map(bodies.map(([file, body]) => [file, seal(file, body)]));
}
