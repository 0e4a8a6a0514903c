import type { Evidence, Origin, Remedy } from '@stably/contracts';
import { build } from './chains';
import type { Scene, Verdict } from './operation';

const CLICK_MS = 2000;

export function at({ file, line, commit }: Origin): Partial<Evidence> {
  return { file, line, commit };
}

/** The verdict that a new control has to be clicked. */
export function clicking(
  scene: Scene,
  verdict: Verdict,
  remedy: Extract<Remedy, { kind: 'click' }>,
  evidence: Evidence,
): Verdict {
  const found: Verdict = {
    kind: verdict.kind,
    remedy,
    evidence: [evidence, ...verdict.evidence.filter(({ kind }) => kind === 'page')],
    against: [],
  };
  const clear = async (): Promise<Verdict> => {
    await build(scene.operation.scope, remedy.control).click({ timeout: CLICK_MS });
    return found;
  };
  return { ...found, clear };
}
