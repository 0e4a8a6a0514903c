import { decide } from '@stably/pipeline';
import { publish } from '@stably/publish';
import { loadConfig } from '@stably/workspace';
import { Hono } from 'hono';
import PQueue from 'p-queue';
import { z } from 'zod';
import { atMost, bodyOf } from './faults';
import { linksOf } from './files';
import { guide, jobView, summaryOf } from './job-view';
import { allRows, runRowOf, tableOf } from './rows';
import { runRequestSchema, startRun } from './run-api';
import { noSuchRun, runView } from './run-view';
import { changeSchedule, changeSchema, listSchedules } from './schedules';
import type { Services } from './services';
import { Trends } from './trends';

const LONGEST_GUIDANCE = 4000;

const startSchema = runRequestSchema.extend({ project: z.string() });
const guidanceSchema = z.strictObject({ text: z.string().trim().min(1).max(LONGEST_GUIDANCE) });
const decisionSchema = z.strictObject({ issue: z.string(), decision: z.enum(['apply', 'revert', 'reject']) });
const publishSchema = z.strictObject({ dryRun: z.boolean() });

export interface Choices {
  projects: string[];
  autofix: boolean;
}

/** What the page reads and does. */
export function pageApi(services: Services): Hono {
  const { root, env, keys, projects, queue } = services;
  const trends = new Trends(root, linksOf(keys));
  // A double click must not publish twice, nor a revert run in the middle of a commit.
  const writes = new PQueue({ concurrency: 1 });

  return new Hono()
    .use(atMost(1))
    .get('/runs', (c) => c.json(tableOf(allRows(services), c.req.query())))
    .get('/runs/:id', (c) => c.json(runView(services, c.req.param('id'))))
    .get('/jobs/:id', (c) => c.json(jobView(services, c.req.param('id'))))
    .get('/flaky', async (c) => c.json(await trends.flaky()))
    .get('/heals', async (c) => c.json(await trends.heals()))
    .get('/schedules', (c) => c.json(listSchedules(root)))
    .get('/projects', async (c) => {
      const names = (await projects.all()).map(({ name }) => name);
      return c.json<Choices>({ projects: names.sort(), autofix: loadConfig(root).autofix ?? false });
    })
    .post('/runs', async (c) => {
      const { project, autofix } = await bodyOf(c.req, startSchema);
      return c.json(await startRun(services, project, autofix), 202);
    })
    .post('/runs/:id/fix', async (c) => {
      const row = runRowOf(services, c.req.param('id'));
      if (!row) throw noSuchRun(c.req.param('id'));
      const own = await Promise.all(row.projects.map((name) => projects.named(name)));
      return c.json(queue.fix(row.id, own), 202);
    })
    .post('/jobs/:id/guidance', async (c) => {
      guide(services, c.req.param('id'), (await bodyOf(c.req, guidanceSchema)).text);
      return c.json({});
    })
    .post('/jobs/:id/decision', async (c) => {
      const { id } = summaryOf(services, c.req.param('id'));
      const { issue, decision } = await bodyOf(c.req, decisionSchema);
      await writes.add(() => decide(root, id, issue, decision));
      return c.json({});
    })
    .post('/pull-request', async (c) => {
      const { dryRun } = await bodyOf(c.req, publishSchema);
      return c.json(await writes.add(() => publish({ root, mode: 'pull-request', dryRun, env, say() {} })));
    })
    .post('/schedules', async (c) => {
      changeSchedule(root, await bodyOf(c.req, changeSchema));
      return c.json({});
    });
}
