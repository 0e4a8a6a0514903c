import type { ExecutorContext } from '@nx/devkit';
import { PLUGIN, StablyError, type Command } from '@stably/contracts';
import { deferPlan, execute } from '@stably/pipeline';
import { printProgress } from '@stably/report';
import { readGraph } from '@stably/workspace';
import { CACHE_KEY_SCRIPT } from '../targets';

export async function run(
  command: Command,
  options: unknown,
  context: ExecutorContext,
): Promise<{ success: boolean }> {
  const { root, projectName: project = '', targetName = '', nxJsonConfiguration: nxJson } = context;
  const { NX_TASK_HASH: hash, NX_TASK_TARGET_PROJECT, NX_TASK_TARGET_TARGET, NX_BASE } = process.env;
  const registered = nxJson.plugins?.some(
    (entry) => (typeof entry === 'string' ? entry : entry.plugin) === PLUGIN,
  );
  // Called from another executor, we are no task of our own, and the plugin's hook would not find our plan.
  const isTask = NX_TASK_TARGET_PROJECT === project && NX_TASK_TARGET_TARGET === targetName;
  const taskHash = command === 'fix' && registered && isTask ? hash : undefined;

  const base = NX_BASE || nxJson.defaultBase || 'main';
  const plan = await execute(
    {
      command,
      root,
      project,
      options,
      graph: readGraph(root, context.projectGraph),
      bases: [base, `origin/${base}`],
      emit: printProgress(process.stdout),
    },
    {
      defer: taskHash !== undefined,
      fault: command === 'fix' ? cacheFault(context, taskHash !== undefined) : undefined,
    },
  );
  if (taskHash) deferPlan(root, targetName, taskHash, plan);
  return { success: plan.report.success };
}

/** A cache hit that skips the repair, or that misses what the repair depends on, would be a lie. */
function cacheFault(
  { target, projectName, targetName }: ExecutorContext,
  deferred: boolean,
): StablyError | undefined {
  const keyed = JSON.stringify(target?.inputs ?? []).includes(CACHE_KEY_SCRIPT);
  const kept = target?.outputs?.some((output) => output.includes('.stably/projects/'));
  if (!target?.cache || (deferred && keyed && kept)) return undefined;
  return new StablyError(
    `${projectName}:${targetName} cannot be cached as it is declared.`,
    `Only the \`fix\` target that ${PLUGIN} infers, with its own inputs and outputs, applies its repairs again on a cache hit.`,
    'Remove `cache`, `inputs` and `outputs` from the target and from `targetDefaults`. `nx g stably:init` registers the plugin.',
  );
}
