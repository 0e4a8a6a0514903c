/** Where, below `.stably/`, a target's plan waits for the plugin's hook. */
export function planFile(project: string, target: string): string {
  return `projects/${project}/plan.${encodeURIComponent(target)}.json`;
}
