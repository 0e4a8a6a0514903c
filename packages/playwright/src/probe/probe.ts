import type { Locator, TestInfo } from '@playwright/test';
import type { Signal } from '@stably/contracts';
import type { Link } from '../link';
import { activityOf } from './activity';
import type { Basics } from './assertions';
import { carriedOver } from './carry';
import { build, quietly, stepsOf } from './chains';
import { examineMoved } from './moved';
import { Notebook } from './notebook';
import type { Attempt, Ending, Operation, Verdict } from './operation';
import { Sightings } from './sightings';
import type { Course } from './sitting';
import { watch } from './watch';

const MOST_REMEDIES_PER_STEP = 4;
const MOST_SIGHTINGS = 16;
const NOTHING_KNOWN = { evidence: [], against: [] };

/** Sees each step of the tests in one worker, notes what goes wrong, and follows the evidence past dead ends. */
export class Probe {
  readonly sightings = new Sightings(MOST_SIGHTINGS);
  private readonly notebooks = new WeakMap<TestInfo, Notebook>();

  constructor(
    private readonly link: Link,
    private readonly testInfo: () => TestInfo | undefined,
  ) {}

  signal(signal: Signal): void {
    this.notebook()?.signal(signal);
  }

  /** An action has its element, and begins. */
  sight(operation: Basics, locator: Locator): void {
    this.notebook()?.aftermath.act(operation);
    this.remember(operation, locator);
  }

  private remember(operation: Basics, locator: Locator | undefined): void {
    const notebook = this.notebook();
    if (!notebook || !locator) return;
    const { steps, stack } = notebook.placeOf({ operation, target: {}, steps: stepsOf('', locator) });
    void this.sightings.take({ ...operation, steps, site: stack[0] }, (key, sighting) =>
      this.link.call('sighting', { ...notebook.attempt, key, sighting }),
    );
  }

  visit(operation: Basics, url: string): void {
    const notebook = this.notebook();
    if (!notebook) return;
    notebook.witness?.step(operation, url);
    notebook.aftermath.act(operation);
    Object.assign(notebook.trail, { visit: operation.trace, action: undefined });
    // Whether the address is still served shows only if the test fails later.
    const place = notebook.placeOf({ operation, target: { expected: [{ string: url }] } });
    void notebook.note(notebook.newKey(), place, { kind: 'absent', ...NOTHING_KNOWN });
  }

  /** A step that needs its element, or its expected value, and waits for it. */
  async waiting(operation: Operation): Promise<unknown> {
    const notebook = this.notebook();
    notebook?.witness?.step(operation);
    let course: Course = { operation, target: operation.target };
    let attempt = operation.attempt(course.target);
    let unsound = false;
    for (let remedies = 0; notebook && remedies < MOST_REMEDIES_PER_STEP; remedies++) {
      const [current, running] = [course, attempt];
      const verdict = await safely(operation, () => watch(notebook, current, running));
      if (verdict?.skip) return undefined;
      if (!verdict) break;
      unsound = !verdict.remedy;
      if (unsound) break;
      if (verdict.next) {
        notebook.detours.push({
          from: notebook.placeOf(course).steps,
          verdict,
          renames: verdict.next.renames,
        });
        course = { operation, ...verdict.next };
      }
      // An action that is under way goes on by itself once the way is clear.
      if (verdict.next || operation.purpose !== 'act' || (await hasFailed(attempt))) attempt = again(course);
    }

    const ending = await attempt.ending;
    if (notebook && !ending.ok) await noteTimeout(notebook, operation);
    if (ending.ok && unsound)
      throw new Error('This step succeeded only after stably had tried a new control.');
    if (ending.ok && operation.purpose !== 'act') this.remember(operation, course.target.locator);
    if (ending.ok && notebook && operation.purpose === 'act' && course.target.locator) {
      notebook.trail.action = {
        name: operation.action,
        locator: course.target.locator,
        trace: operation.trace,
      };
    }
    return finish(operation, ending);
  }

  /** A step that is content with no match. It follows only what this test has already followed. */
  async passive(operation: Operation): Promise<unknown> {
    const notebook = this.notebook();
    notebook?.witness?.step(operation);
    const carried = notebook?.detours.length
      ? await safely(operation, () => this.carry(notebook, operation))
      : undefined;
    const ending = await operation.attempt(
      carried ? { ...operation.target, locator: carried } : operation.target,
    ).ending;
    if (notebook && !ending.ok) await noteTimeout(notebook, operation);
    if (notebook && !carried) await safely(operation, () => this.noteAbsence(notebook, operation, ending));
    if (notebook?.witness && !ending.ok)
      await safely(operation, async () =>
        notebook.witness?.atStep(await notebook.sceneOf({ operation, target: operation.target })),
      );
    return finish(operation, ending);
  }

  private async carry(notebook: Notebook, operation: Operation): Promise<Locator | undefined> {
    const course = { operation, target: operation.target };
    const place = notebook.placeOf(course);
    const carried = carriedOver(notebook, place.steps);
    if (!carried || (await build(operation.scope, place.steps).count()) > 0) return undefined;
    if ((await notebook.sceneOf(course)).answer.optedOut) return undefined;
    await notebook.note(notebook.newKey(), place, carried.verdict, { followed: true });
    return build(operation.scope, carried.steps);
  }

  private async noteAbsence(notebook: Notebook, operation: Operation, ending: Ending): Promise<void> {
    const course = { operation, target: operation.target };
    const place = notebook.placeOf(course);
    let verdict: Verdict = { kind: ending.ok ? 'absent' : 'mismatch', ...NOTHING_KNOWN };
    if (ending.ok && operation.purpose === 'read') {
      const value = await ending.finish();
      const found = Array.isArray(value)
        ? value.length > 0
        : operation.action === 'isHidden'
          ? !value
          : !!value;
      if (found) return this.remember(operation, operation.target.locator);
      if (!operation.action.startsWith('waitFor')) notebook.aftermath.overtake(operation);
    }
    const absent = place.steps.length > 0 && (await build(operation.scope, place.steps).count()) === 0;
    if (ending.ok && !absent && !place.target.expected) return;
    if (absent && /^(count|all|evaluateAll)/.test(operation.action)) {
      const scene = await notebook.sceneOf(course);
      if (!scene.answer.optedOut && scene.answer.changes.renames.length === 0)
        verdict = await examineMoved(scene, verdict);
    }
    await notebook.note(notebook.newKey(), place, verdict);
  }

  notebook(): Notebook | undefined {
    const test = this.testInfo();
    if (!test) return undefined;
    if (!this.notebooks.has(test)) this.notebooks.set(test, new Notebook(this.link, test));
    return this.notebooks.get(test);
  }
}

/** A fault of ours, or a page that closed under us, must leave the step's own outcome intact. */
function safely<T>({ page }: Operation, look: () => Promise<T>): Promise<T | undefined> {
  return quietly(page, look).catch(() => undefined);
}

/** Only the test's own timeout, which no wait lengthens, may run out on a busy page and leave a race to guess at. */
async function noteTimeout({ aftermath, test }: Notebook, operation: Operation): Promise<void> {
  if (test.status === 'timedOut' || !aftermath.hasOvertaken) return;
  const activity = await safely(operation, () => activityOf(operation.page, Infinity));
  if (!activity || activity.state === 'busy') aftermath.dropOvertaken();
}

function again({ operation, target }: Course): Attempt {
  let attempt: Attempt | undefined;
  void quietly(operation.page, async () => void (attempt = operation.attempt(target)));
  return attempt as Attempt;
}

async function hasFailed({ ending }: Attempt): Promise<boolean> {
  return (await Promise.race([ending, undefined]))?.ok === false;
}

function finish({ trace }: Operation, ending: Ending): Promise<unknown> {
  return ending.finish().catch((error: Error) => {
    // The call was made after an await of ours, which cut it off from the test's own frames.
    error.stack = `${error.name}: ${error.message}\n${trace.stack?.replace(/^.*\n/, '')}`;
    throw error;
  });
}
