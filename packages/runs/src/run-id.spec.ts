import { describe, expect, it } from 'vitest';
import { currentJob, currentRunId, toRunId } from './run-id';

describe('currentRunId', () => {
  it.each([
    [{ STABLY_RUN_ID: 'mine', CI_BUILD_ID: 'other' }, 'mine'],
    [{ STABLY_RUN_ID: '', CI_BUILD_ID: 'build-7.1', GITHUB_ACTIONS: 'true' }, 'build-7.1'],
    [{ GITHUB_ACTIONS: 'true', GITHUB_RUN_ID: '42', GITHUB_RUN_ATTEMPT: '2' }, 'github-42'],
    [{ GITLAB_CI: 'true', CI_PIPELINE_ID: '7', CI_JOB_ID: '99' }, 'gitlab-7'],
    [{ CIRCLECI: 'true', CIRCLE_BUILD_NUM: '99', CIRCLE_WORKFLOW_ID: 'ab-cd' }, 'circleci-ab-cd'],
    [{ SEMAPHORE: 'true', SEMAPHORE_JOB_ID: '99', SEMAPHORE_WORKFLOW_ID: 'w1' }, 'semaphore-w1'],
    [{ BUILD_BUILDURI: 'x', BUILD_BUILDNUMBER: 'nightly', BUILD_BUILDID: '5' }, 'azurePipelines-5'],
  ])('%j is %s', (env, id) => expect(currentRunId(env)).toBe(id));

  it('is shared by the tasks of one Nx command, and by nothing else', () => {
    const task = (project: string, pid: number) =>
      currentRunId({ NX_TASK_TARGET_PROJECT: project, NX_INVOCATION_ANCESTOR_PIDS: String(pid) });
    expect(task('a', process.pid)).toBe(task('b', process.pid));
    expect(task('a', process.pid)).not.toBe(task('a', process.ppid));
    expect(currentRunId({})).not.toBe(currentRunId({}));
  });
});

it('makes distinct, safe and lasting ids of any names', () => {
  const ids = ['../..', 'a/b', 'a b', '-rf', '$(x)', 'ビルド', 'end.', 'x'.repeat(300)].map(toRunId);
  expect(new Set(ids).size).toBe(ids.length);
  for (const id of ids) expect(id).toMatch(/^\w[\w.-]{0,46}\w$/);
  expect(ids.map(toRunId)).toEqual(ids);
});

it('names the job, its attempt and the projects that it was given', () => {
  const args = ['test', '--project=webkit', '--shard', '1/2', '--project', 'chromium'];
  expect(currentJob({ GITHUB_JOB: 'e2e', GITHUB_RUN_ATTEMPT: '2' }, args)).toEqual({
    leg: 'chromium, webkit',
    job: { name: `e2e on ${process.platform}`, attempt: 2 },
  });
});
