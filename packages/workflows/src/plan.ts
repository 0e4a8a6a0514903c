import { isFileOfWorkspace } from './names';
import { isAsGenerated, sealOf } from './seal';
import { workflowFiles, type WorkflowSettings } from './workflows';

export interface WorkflowPlan {
  write: Map<string, string>;
  remove: string[];
  /** What would be written or removed, had a person not written or edited it. */
  kept: string[];
}

/** What to change in `.github/workflows`, whose files `existing` holds by name. */
export function planWorkflows(
  settings: WorkflowSettings,
  existing: ReadonlyMap<string, string>,
  force = false,
): WorkflowPlan {
  const wanted = workflowFiles(settings);
  const plan: WorkflowPlan = { write: new Map(), remove: [], kept: [] };
  for (const [file, text] of wanted) {
    const old = existing.get(file);
    const isOurs = old === undefined || isAsGenerated(file, old);
    const isCurrent = old !== undefined && sealOf(old) === sealOf(text);
    if (isOurs ? !isCurrent : force) plan.write.set(file, text);
    else if (!isOurs) plan.kept.push(file);
  }
  for (const [file, old] of existing) {
    if (wanted.has(file) || !isFileOfWorkspace(settings.folder, file) || !sealOf(old)) continue;
    (force || isAsGenerated(file, old) ? plan.remove : plan.kept).push(file);
  }
  return plan;
}
