import type { TaskResult } from '@nx/devkit';
import { cacheId, StablyError } from '@stably/contracts';
import { applyPlans, deferredPlan, renewCacheKey } from '@stably/pipeline';

export async function applyResults(root: string, results: TaskResult[]): Promise<void> {
  const problems: string[] = [];
  const plans = results.flatMap(({ task, status }) => {
    const plan = deferredPlan(root, task.target.project, task.target.target);
    if (plan && plan.taskHash === task.hash) return ['skipped', 'stopped'].includes(status) ? [] : [plan];
    if (status.includes('cache')) {
      renewCacheKey(root, cacheId(task.projectRoot ?? ''));
      problems.push(`${task.id}: Nx did not restore its cached plan.`);
    }
    return [];
  });
  for (const [index, report] of (await applyPlans(root, plans)).entries()) {
    const planned = plans[index]?.report.issues ?? [];
    const lost = report.issues.filter((issue, at) => issue.status !== planned[at]?.status);
    problems.push(...lost.map((issue) => `${report.project}: ${issue.outcome}`));
  }
  if (problems.length > 0)
    throw new StablyError('stably could not write every repair.', problems.join('\n'), 'Run `fix` again.');
}
