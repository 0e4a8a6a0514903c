import { examineCrowd } from './ambiguous';
import { build } from './chains';
import { examineDead } from './dead';
import { examineFlow, mergedStep } from './flow';
import { obstacleTo } from './obstacle';
import { examineMismatch } from './mismatch';
import type { Scene, Verdict } from './operation';
import { examineShift } from './shifted';
import { examineMoved } from './moved';

interface Circumstances {
  /** Several elements matched where one must. */
  crowded: boolean;
  acting: boolean;
  /** The page is worth a close look. Otherwise only the diff's renames are tried. */
  thorough: boolean;
}

/** Why a step is stuck, and what the evidence says to do. Looks only: nothing here changes the page. */
export async function examine(scene: Scene, circumstances: Circumstances): Promise<Verdict | undefined> {
  const verdict = await verdictOn(scene, circumstances);
  if (!verdict || !scene.answer.optedOut) return verdict;
  const optedOut = {
    kind: 'page' as const,
    summary: 'A stably-ignore comment opts this step out of repairs',
  };
  return { kind: verdict.kind, received: verdict.received, against: verdict.against, evidence: [optedOut] };
}

async function verdictOn(
  scene: Scene,
  { crowded, acting, thorough }: Circumstances,
): Promise<Verdict | undefined> {
  if (crowded) return examineCrowd(scene);
  const dead = scene.steps.length > 0 && (await build(scene.operation.scope, scene.steps).count()) === 0;
  if (dead && acting) return undefined;
  let verdict = dead ? await examineDead(scene) : await examineMismatch(scene);
  if (verdict?.remedy || !thorough) return verdict;

  verdict ??= await obstacleTo(scene);
  if (!verdict) return undefined;
  // What the diff holds against the app is not for weaker evidence to overrule.
  const contested =
    scene.answer.changes.renames.some((rename) => rename.refusal) && verdict.against.length > 0;
  if (contested) return mergedStep(scene, verdict) ?? verdict;
  for (const examiner of dead ? [examineMoved, examineFlow] : [examineShift, examineFlow]) {
    verdict = await examiner(scene, verdict);
    if (verdict.remedy) break;
  }
  return verdict;
}
