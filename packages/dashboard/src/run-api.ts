import { loadConfig } from '@stably/workspace';
import { Hono } from 'hono';
import { z } from 'zod';
import { atMost, bodyOf } from './faults';
import type { Task } from './queue';
import { runRowOf, type Row } from './rows';
import { noSuchRun } from './run-view';
import type { Services } from './services';

export const runRequestSchema = z.strictObject({ autofix: z.boolean().optional() });

export async function startRun(services: Services, name: string, autofix?: boolean): Promise<Task> {
  const project = await services.projects.named(name);
  return services.queue.test(project, autofix ?? loadConfig(services.root).autofix ?? false);
}

/** `fixed` takes a successful fix of each project, and `passed` also the command's own exit code. */
function statusOf({ result, jobs, projects }: Row, task?: Task): Row['result'] {
  if (task && task.state !== 'ended') return task.state;
  if (task && task.exitCode !== 0) return 'failed';
  const isFixed = (name: string): boolean =>
    jobs.some(({ project, success, fixed }) => project === name && success && fixed > 0);
  return projects.length > 0 && projects.every(isFixed) ? 'fixed' : result;
}

function stateOf(services: Services, projectId: string, runId: string): object {
  const row = runRowOf(services, runId);
  if (!row?.projects.includes(projectId)) throw noSuchRun(runId);
  const task = services.queue.tasks.find(({ id }) => id === runId);
  const { autofix, exitCode, output } = task ?? {};
  return {
    ...{ version: 1, runId, projectId, status: statusOf(row, task), autofix, exitCode, output },
    tests: row.tests,
    diagnosis: row.diagnosis?.state,
    issues: row.diagnosis?.issues,
    jobs: row.jobs.map(({ id }) => id),
  };
}

/** A scoped name may come with its slash as it is, or encoded. */
export function runApi(services: Services): Hono {
  const projects = ['/projects/:name', '/projects/:scope/:name'];
  const projectOf = ({ scope, name = '' }: Record<string, string>): string =>
    scope ? `${scope}/${name}` : name;
  const below = (tail: string): string[] => projects.map((path) => path + tail);
  return new Hono()
    .on('POST', below('/runs'), atMost(1), async (c) => {
      const project = projectOf(c.req.param());
      const { run } = await startRun(services, project, (await bodyOf(c.req, runRequestSchema)).autofix);
      c.header('Location', `/v1/projects/${encodeURIComponent(project)}/runs/${run}`);
      return c.json(stateOf(services, project, run), 202);
    })
    .on('GET', below('/runs/:run'), (c) =>
      c.json(stateOf(services, projectOf(c.req.param()), c.req.param('run') ?? '')),
    );
}
