import { randomBytes } from 'node:crypto';
import { parseArgs } from 'node:util';
import { ENVIRONMENT_VARIABLE, type Part } from '@stably/contracts';
import { commandId, digest } from '@stably/workspace';
import envCi from 'env-ci';

const LONGEST_ID = 48;

/** Where env-ci's `build` is a job's own, or a name that users may change and repeat. */
const BUILD_VARIABLES: Record<string, string[]> = {
  azurePipelines: ['BUILD_BUILDID'],
  bitrise: ['BITRISEIO_PIPELINE_ID'],
  circleci: ['CIRCLE_WORKFLOW_WORKSPACE_ID', 'CIRCLE_WORKFLOW_ID'],
  screwdriver: ['SD_EVENT_ID'],
  semaphore: ['SEMAPHORE_WORKFLOW_ID'],
};

/** GitHub, GitLab, Azure and Buildkite: the job's name, and the number that grows when it runs again. */
const JOB_VARIABLES = [
  ['GITHUB_JOB', 'GITHUB_RUN_ATTEMPT'],
  ['CI_JOB_NAME', 'CI_JOB_ID'],
  ['SYSTEM_JOBDISPLAYNAME', 'SYSTEM_JOBATTEMPT'],
  ['BUILDKITE_LABEL', 'BUILDKITE_RETRY_COUNT'],
];

/** Any name as an id that is safe as a folder and in a shell. An id stays as it is. */
export function toRunId(name: string): string {
  const safe = (name.match(/\w+([.-]\w+)*/g) ?? []).join('-');
  if (safe === name && safe.length <= LONGEST_ID) return name;
  return [safe.slice(0, LONGEST_ID - 13).replace(/\W$/, ''), digest(name)].filter(Boolean).join('-');
}

/** The id that every job of this CI build arrives at, in every attempt. */
export function buildRunId(env: NodeJS.ProcessEnv): string | undefined {
  const given = env['STABLY_RUN_ID'] || env['CI_BUILD_ID'];
  if (given) return toRunId(given);
  const { service = '', build } = envCi({ env });
  const shared = BUILD_VARIABLES[service]?.map((name) => env[name]).find(Boolean) ?? build;
  return shared ? toRunId(`${service}-${shared}`) : undefined;
}

/** The id under which a run that starts now is recorded. */
export function currentRunId(env: NodeJS.ProcessEnv = process.env): string {
  return (
    buildRunId(env) ??
    (env['NX_TASK_TARGET_PROJECT'] ? `nx-${commandId(env)}` : `run-${randomBytes(5).toString('hex')}`)
  );
}

export function currentEnvironment(env = process.env): Part['environment'] {
  const given = env[ENVIRONMENT_VARIABLE];
  return given ? JSON.parse(given) : undefined;
}

/** What tells this process's part from those of other jobs, and from earlier attempts of its own. */
export function currentJob(env = process.env, args = process.argv.slice(2)): Pick<Part, 'job' | 'leg'> {
  const [name = '', attempt = ''] = JOB_VARIABLES.find(([, attempt = '']) => Number(env[attempt]) >= 0) ?? [];
  const { project } = parseArgs({
    args,
    strict: false,
    options: { project: { type: 'string', multiple: true } },
  }).values;
  return {
    leg: project?.toSorted().join(', '),
    job: {
      name: [env[name], process.platform].filter(Boolean).join(' on '),
      attempt: attempt ? Number(env[attempt]) : undefined,
    },
  };
}
