import { setTimeout as sleep } from 'node:timers/promises';
import { activityOf, type Activity } from './activity';
import { examine } from './examine';
import type { Notebook } from './notebook';
import type { Attempt, Ending, Scene, Verdict } from './operation';
import { visibleSignals } from './signals';
import type { Course } from './sitting';

const FIRST_LOOK_MS = 100;
const SLOWEST_LOOK_MS = 200;
/** How long a page gets to settle after several elements matched at once. */
const SETTLE_MS = 3000;

/** Renames already proven in this worker whose old literal is gone from the app: no need to wait on them again. */
const proven = new Set<string>();

/**
 * Watches a step while it waits, and notes why it is stuck. Answers with a verdict only once that has been followed:
 * when the page will not change any more, or the step's real timeout has passed.
 */
export async function watch(
  notebook: Notebook,
  course: Course,
  attempt: Attempt,
): Promise<Verdict | undefined> {
  const { page } = course.operation;
  const startedAt = performance.now();
  const key = notebook.newKey();
  const state: { ending?: Ending } = {};
  void attempt.ending.then((ending) => (state.ending = ending));
  const succeeded = new Promise<undefined>(
    (resolve) => void attempt.ending.then(({ ok }) => ok && resolve(undefined)),
  );
  let look: { version: string; scene: Scene; verdict?: Verdict } | undefined;

  for (let pause = FIRST_LOOK_MS; ;) {
    const nap = sleep(pause, undefined, { ref: false });
    await (state.ending ? nap : Promise.race([attempt.ending, nap]));
    pause = Math.min(Math.max(pause, 40) * 1.2, SLOWEST_LOOK_MS);
    if (state.ending?.ok) return look?.verdict && notebook.withdraw(key).then(() => undefined);

    // A step that nobody awaited must fail while its test can still be blamed.
    if (state.ending && /has been closed|Test ended/.test(state.ending.message)) return undefined;

    const activity = await activityOf(page, notebook.timeLeft);
    // Playwright gives up at once on several matches, though the page may be about to change.
    const crowded = !!state.ending?.message.includes('strict mode violation');
    const waitedOut =
      notebook.isLate ||
      (crowded
        ? activity.state !== 'busy' || performance.now() - startedAt > SETTLE_MS
        : state.ending?.ok === false);
    if (!waitedOut && (crowded || (activity.state === 'busy' && proven.size === 0))) continue;

    const unchanged = look?.version === activity.version;
    if (!look || !unchanged || (waitedOut && !look.verdict)) {
      const scene =
        look?.scene ?? (await notebook.onOurTime(Promise.race([notebook.sceneOf(course), succeeded])));
      if (!scene) return undefined;
      const thorough = waitedOut || activity.state !== 'busy';
      const verdict = await examine(scene, { crowded, acting: !!attempt.acting, thorough });
      look = { version: thorough ? activity.version : '', scene, verdict };
      if (verdict) await notebook.note(key, scene, verdict);
      else await notebook.withdraw(key);
    }

    const { scene, verdict } = look;
    const mayFollow =
      !scene.answer.tolerated && notebook.test.expectedStatus === 'passed' && !state.ending?.ok;
    // Once an action has its element, only a choice that it cannot make is safe to take from it.
    const committed = attempt.acting && !state.ending && verdict?.kind !== 'mismatch';
    if (verdict && mayFollow && (verdict.clear || ((verdict.next || verdict.skip) && !committed))) {
      if (waitedOut || isCertain(verdict, activity, unchanged)) {
        attempt.abandoned = !verdict.clear;
        notebook.refund(performance.now() - startedAt + (verdict.clear ? SETTLE_MS : 0));
        notebook.refund(await notebook.photographer.atRemedy(scene, verdict));
        // The way may have cleared by itself meanwhile.
        if (verdict.clear && (state.ending as Ending | undefined)?.ok) continue;
        const outcome = (await verdict.clear?.()) ?? verdict;
        await notebook.note(key, scene, outcome, { followed: !!outcome.remedy });
        return { ...outcome, clear: verdict.clear };
      }
      if (!unchanged) pause = 1;
    }
    if (verdict && unchanged && activity.state === 'idle') await notebook.witness?.stuck(scene, attempt);
    if (waitedOut) {
      const witnessed = notebook.witness?.atStep(scene, attempt);
      const pictured = notebook.photographer.atFailure(scene, verdict, !!state.ending);
      if (verdict && activity.state === 'busy')
        await notebook.note(key, scene, verdict, { pending: activity.requests });
      for (const signal of await visibleSignals(page)) notebook.signal(signal);
      // The step may yet succeed in the time that is left.
      const { ok } = await attempt.ending;
      if (!ok || notebook.witness?.paused) await witnessed;
      await (ok ? notebook.withdraw(key) : pictured);
      return undefined;
    }
  }
}

function isCertain({ next }: Verdict, { state }: Activity, unchanged: boolean): boolean {
  const renames = next?.renames ?? [];
  const gone = renames.length > 0 && renames.every((rename) => !rename.beforeElsewhere);
  const keys = renames.map((rename) => JSON.stringify(rename));
  const certain =
    (unchanged && (state === 'idle' || (state === 'ticking' && gone))) ||
    (gone && keys.every((key) => proven.has(key)));
  if (certain && gone) for (const key of keys) proven.add(key);
  return certain;
}
