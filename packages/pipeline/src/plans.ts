import { planFile, planSchema, type Plan, type Report } from '@stably/contracts';
import { reportFiles } from '@stably/report';
import { applyRepairs, readJobFile, readStored, writeJob, writeStored } from '@stably/workspace';
import { z } from 'zod';
import { addToHistory } from './skips';

const deferredSchema = planSchema.extend({ taskHash: z.string() });

export function writeReport(root: string, report: Report): void {
  for (const [path, content] of reportFiles(report, (file) => readJobFile(root, file)))
    writeStored(root, path, content);
}

/** Stores a plan as the output of the Nx task with this hash. */
export function deferPlan(root: string, target: string, taskHash: string, plan: Plan): void {
  writeStored(root, planFile(plan.report.project, target), { ...plan, taskHash });
}

export function deferredPlan(
  root: string,
  project: string,
  target: string,
): z.infer<typeof deferredSchema> | undefined {
  return readStored(root, planFile(project, target), deferredSchema);
}

/** Writes the repairs of several projects as one, and each project's final report. */
export async function applyPlans(root: string, plans: Plan[]): Promise<Report[]> {
  const conflicts = await applyRepairs(
    root,
    plans.filter(({ repairs }) => repairs.length > 0),
  );
  return plans.map((plan) => {
    const { report, repairs } = plan;
    const refused = new Map(
      repairs.flatMap((repair) =>
        conflicts.get(repair) ? [[repair.issue, conflicts.get(repair) ?? '']] : [],
      ),
    );
    const issues = report.issues.map((issue) => {
      const outcome = refused.get(issue.id);
      return outcome
        ? { ...issue, status: 'unfixed' as const, diff: '', suggestion: issue.diff, outcome }
        : issue;
    });
    const lost = new Set(
      issues.filter(({ id }) => refused.has(id)).flatMap(({ tests }) => tests.map(({ id }) => id)),
    ).size;
    const final: Report = {
      ...report,
      issues,
      success: report.success && refused.size === 0,
      tests: {
        ...report.tests,
        repaired: Math.max(report.tests.repaired - lost, 0),
        failing: report.tests.failing + lost,
      },
      repairs:
        report.repairs !== 'pending' ? report.repairs : refused.size < repairs.length ? 'applied' : 'none',
    };
    const outcome = { ...plan, report: final, repairs: repairs.filter(({ issue }) => !refused.has(issue)) };
    writeReport(root, final);
    writeJob(root, outcome);
    addToHistory(root, outcome);
    return final;
  });
}
