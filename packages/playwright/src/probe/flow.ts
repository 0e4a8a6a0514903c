import {
  showText,
  type Evidence,
  type Fingerprint,
  type Origin,
  type Site,
  type Step,
} from '@stably/contracts';
import {
  confirms,
  dismissalRank,
  isWaypoint,
  mentions,
  objectionToConfirming,
  reportsTrouble,
  sourceOfElement,
  wordingOf,
} from '@stably/matcher';
import { userFrames } from '../stack';
import { lastQuestion } from './activity';
import { stepsOf } from './chains';
import { at, clicking } from './clicking';
import { rewritesFor } from './moved';
import { inspect } from './obstacle';
import { examineOpeners } from './opener';
import { isAction, type Scene, type Verdict } from './operation';
import { firstThatFinds, matchesOf, nameOf } from './relocation';

const CONTROLS =
  ':is(button, a, summary, input[type=button], input[type=submit], [role=button], [role=tab], [role=link]):visible';
const DIALOGS = ':is(dialog, [role=dialog], [role=alertdialog], [aria-modal=true]):visible';

const IRREVERSIBLE =
  /delete|remove|erase|discard|destroy|wipe|revoke|terminate|deactivate|leave|cancel|reset|clear|empty|unsubscribe|close account|pay|buy|purchase|transfer/i;
const APPLIES = /^(search|find|go|filter|(apply|update|show)( filters?| results)?)$/i;

const css = (arg: string): Step[] => [{ method: 'locator', arg, stack: [] }];

interface Control {
  element: Fingerprint;
  origin: Origin;
}

/** A step that is stuck because the way to it changed. Only controls that the app's diff added are ever tried. */
export async function examineFlow(scene: Scene, verdict: Verdict): Promise<Verdict> {
  const { changes, questions } = scene.answer;
  const asked = questions.length > 0 ? await nativeConfirmation(scene, verdict) : undefined;
  if (asked) return asked;
  if (changes.added.length + changes.hunks.length > 0) {
    const [dialog] = (await matchesOf(scene, css(DIALOGS))).slice(-1);
    const isNew = dialog && sourceOfElement(dialog, changes.added, 'within');
    const shown = await matchesOf(scene, css(CONTROLS));
    const controls = shown.flatMap((element): Control[] => {
      const origin =
        sourceOfElement(element, changes.added) ??
        (dialog && element.path.startsWith(dialog.path) ? isNew : undefined);
      return origin ? [{ element, origin }] : [];
    });
    const found =
      (await confirmation(scene, verdict, controls, dialog)) ??
      (await overlay(scene, verdict, controls, dialog)) ??
      (await submission(scene, verdict, controls)) ??
      (await examineOpeners(scene, verdict, shown));
    if (found) return found;
  }
  return waypoint(scene, verdict) ?? verdict;
}

function lastAction({ trail, root }: Scene): { words: string; stack: Site[] } | undefined {
  const { action } = trail;
  if (!action || !['click', 'tap', 'press', 'check', 'uncheck', 'dblclick'].includes(action.name))
    return undefined;
  const own = stepsOf(root, action.locator).filter(({ method }) => /^(locator|getBy)/.test(method));
  return { words: wordingOf(own.slice(-1)), stack: userFrames(root, action.trace.stack) };
}

async function locatorOf(
  scene: Scene,
  element: Fingerprint,
  preferScoped = false,
): Promise<Step[] | undefined> {
  const own: Scene = { ...scene, steps: [] };
  const rewrites = await rewritesFor(own, element, 0, 0);
  const inDialog = rewrites.filter(({ to }) => preferScoped && /dialog/.test(String(to[0]?.arg)));
  return (await firstThatFinds(own, [...inDialog, ...rewrites], element))?.to;
}

async function confirmation(
  scene: Scene,
  verdict: Verdict,
  controls: Control[],
  dialog?: Fingerprint,
): Promise<Verdict | undefined> {
  const last = lastAction(scene);
  const inDialog = controls.filter(({ element }) => !dialog || element.path.startsWith(dialog.path));
  // Without a dialog, only a way to say no marks a question.
  if (!last || (!dialog && !inDialog.some(({ element }) => dismissalRank(element.name) === 0)))
    return undefined;
  const [yes, ...others] = inDialog.filter(({ element }) => confirms(element.name, last.words));
  if (!yes || others.length > 0) return undefined;
  const objection = objectionToConfirming(
    `${yes.element.name} ${dialog?.text ?? yes.element.neighbours}`,
    last.words,
  );
  if (objection) {
    const summary = `A new step asks to ${showText(yes.element.name)}, but ${objection}`;
    return { ...verdict, against: [{ kind: 'diff', summary, ...at(yes.origin) }, ...verdict.against] };
  }
  const control = await locatorOf(scene, yes.element, true);
  const summary = `The app now asks for confirmation with the ${nameOf(yes.element)}`;
  return (
    control &&
    clicking(
      scene,
      verdict,
      { kind: 'click', when: 'after', stack: last.stack, control },
      { kind: 'diff', summary, ...at(yes.origin) },
    )
  );
}

/** A field that used to take effect at once, and now has a button of its own for that. */
async function submission(scene: Scene, verdict: Verdict, controls: Control[]): Promise<Verdict | undefined> {
  const { action } = scene.trail;
  if (!action || !['fill', 'type', 'selectOption', 'check'].includes(action.name)) return undefined;
  const [field] = await matchesOf(scene, stepsOf(scene.root, action.locator));
  const around = field?.path.replace(/(\/label[^/]*)?\/[^/]+$/, '/');
  const [button, ...others] = controls.filter(
    ({ element }) => around && element.path.startsWith(around) && APPLIES.test(element.name),
  );
  const control = button && others.length === 0 ? await locatorOf(scene, button.element) : undefined;
  if (!button || !control) return undefined;
  const remedy = {
    kind: 'click' as const,
    when: 'after' as const,
    stack: userFrames(scene.root, action.trace.stack),
    control,
  };
  const summary = `A field now takes effect through the new ${nameOf(button.element)}`;
  return clicking(scene, verdict, remedy, { kind: 'diff', summary, ...at(button.origin) });
}

async function nativeConfirmation(scene: Scene, verdict: Verdict): Promise<Verdict | undefined> {
  const [last, question, origin] = [
    lastAction(scene),
    await lastQuestion(scene.operation.page),
    scene.answer.questions[0],
  ];
  if (!last || question === undefined || !origin) return undefined;
  const objection = objectionToConfirming(question, last.words);
  const evidence: Evidence = {
    kind: 'diff',
    summary: `The app now asks ${showText(question)} in a browser dialog`,
    ...at(origin),
  };
  if (objection)
    return { ...verdict, against: [{ ...evidence, summary: `${evidence.summary}, but ${objection}` }] };
  return {
    kind: verdict.kind,
    remedy: { kind: 'accept', stack: last.stack },
    evidence: [evidence],
    against: [],
  };
}

async function overlay(
  scene: Scene,
  verdict: Verdict,
  controls: Control[],
  dialog?: Fingerprint,
): Promise<Verdict | undefined> {
  const cover =
    verdict.received === 'covered'
      ? (await inspect(scene)).cover
      : verdict.kind === 'dead' && !scene.trail.action
        ? dialog?.text
        : undefined;
  if (cover === undefined || !scene.trail.visit || reportsTrouble(cover)) return undefined;
  // What the test's own action brought up is that action's result, and not ours to wave away.
  if (
    scene.trail.action &&
    dialog &&
    lastAction(scene) &&
    !/cookie|newsletter|subscribe|welcome|new|tour|survey/i.test(cover)
  )
    return undefined;
  const [dismiss] = controls
    .filter(
      ({ element }) =>
        dismissalRank(element.name) < Infinity &&
        (!cover || cover.includes(element.text) || element.path.startsWith(dialog?.path ?? '-')),
    )
    .sort((a, b) => dismissalRank(a.element.name) - dismissalRank(b.element.name));
  const control = dismiss && (await locatorOf(scene, dismiss.element, true));
  if (!dismiss || !control) return undefined;
  const remedy = {
    kind: 'click' as const,
    when: 'shown' as const,
    stack: userFrames(scene.root, scene.trail.visit.stack),
    control,
  };
  const summary = `A new overlay is in the way until its ${nameOf(dismiss.element)} is clicked`;
  return clicking(scene, { ...verdict, evidence: [] }, remedy, {
    kind: 'diff',
    summary,
    ...at(dismiss.origin),
  });
}

/** A question before something that cannot be undone protects the user, and losing it is a bug. */
function isSafeguard(scene: Scene): boolean {
  return IRREVERSIBLE.test(`${lastAction(scene)?.words ?? ''} ${wordingOf(scene.steps.slice(-1))}`);
}

/** A step that only led on to the next, and that the app has done away with. */
function waypoint(scene: Scene, verdict: Verdict): Verdict | undefined {
  const { operation, steps, stack, answer } = scene;
  const removed = answer.changes.removed.filter((element) => mentions(steps, element));
  const [gone] = removed;
  if (!gone || verdict.kind !== 'dead' || !isAction(operation, 'click', 'tap')) return undefined;
  if (!removed.every((element) => isWaypoint(element, answer.changes.removed)) || isSafeguard(scene))
    return undefined;
  const summary = `The step through the <${gone.tag}>${gone.text && ` ${showText(gone.text)}`} is gone from the app`;
  return {
    kind: 'dead',
    remedy: { kind: 'drop', stack },
    evidence: [{ kind: 'diff', summary, ...at(gone) }],
    against: [],
    skip: true,
  };
}

/** The control that the test has just clicked took over the job of the one that it wants next. */
export function mergedStep(scene: Scene, verdict: Verdict): Verdict | undefined {
  const { operation, steps, stack, answer } = scene;
  const clicked = lastAction(scene)?.words;
  const merger = answer.changes.renames.find(
    ({ before, after }) => after === clicked && before === wordingOf(steps.slice(-1)),
  );
  if (!merger?.element || verdict.kind !== 'dead' || !isAction(operation, 'click', 'tap')) return undefined;
  if (!isWaypoint({ ...merger.element, text: merger.before }, answer.changes.removed) || isSafeguard(scene))
    return undefined;
  const summary = `The step through ${showText(merger.before)} is gone: ${showText(merger.after)} now does its job`;
  return {
    kind: 'dead',
    remedy: { kind: 'drop', stack },
    evidence: [{ kind: 'diff', summary, ...at(merger) }],
    against: [],
    skip: true,
  };
}
