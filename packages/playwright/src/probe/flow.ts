import {
  showText,
  type Evidence,
  type Fingerprint,
  type Origin,
  type Remedy,
  type Site,
  type Step,
} from '@stably/contracts';
import {
  confirms,
  dismissalRank,
  isOpener,
  isWaypoint,
  mentions,
  objectionToConfirming,
  reportsTrouble,
  sourceOfElement,
  wordingOf,
} from '@stably/matcher';
import { userFrames } from '../stack';
import { lastQuestion } from './activity';
import { build, stepsOf } from './chains';
import { rewritesFor } from './moved';
import { isAction, type Scene, type Verdict } from './operation';
import { firstThatFinds, matchesOf, nameOf, withEvidence } from './relocation';

const CONTROLS =
  ':is(button, a, summary, input[type=button], input[type=submit], [role=button], [role=tab], [role=link]):visible';
const DIALOGS = ':is(dialog, [role=dialog], [role=alertdialog], [aria-modal=true]):visible';
const POINTING = ['click', 'dblclick', 'check', 'uncheck', 'hover', 'tap'];
const OPENERS_TRIED = 4;
const OPENING_MS = 800;
const CLICK_MS = 2000;

const css = (arg: string): Step[] => [{ method: 'locator', arg, stack: [] }];
const at = ({ file, line, commit }: Origin): Partial<Evidence> => ({ file, line, commit });

interface Obstacle {
  state?: 'hidden' | 'disabled' | 'covered';
  /** The text of what covers it. */
  cover?: string;
}

function inspect({ operation, steps }: Scene): Promise<Obstacle> {
  return build(operation.scope, steps).evaluateAll(([element]): Obstacle => {
    if (!element) return {};
    const { x, y, width, height } = element.getBoundingClientRect();
    if (width * height === 0 || !element.checkVisibility({ visibilityProperty: true }))
      return { state: 'hidden' };
    if (element.matches(':disabled, [aria-disabled=true]')) return { state: 'disabled' };
    const hit = (element.getRootNode() as Document).elementFromPoint(x + width / 2, y + height / 2);
    if (!hit || element.contains(hit) || (hit.contains(element) && !document.querySelector('dialog:modal')))
      return {};
    let layer = document.querySelector('dialog:modal') ?? hit;
    while (
      layer.parentElement &&
      layer.parentElement !== document.body &&
      !layer.parentElement.contains(element)
    )
      layer = layer.parentElement;
    return { state: 'covered', cover: (layer as HTMLElement).innerText?.replace(/\s+/g, ' ').trim() };
  });
}

/** Why an element that is there cannot be used. */
export async function obstacleTo(scene: Scene): Promise<Verdict | undefined> {
  if (scene.steps.length === 0) return undefined;
  const { state, cover = '' } = await inspect(scene);
  if (!state || (state === 'covered' && !isAction(scene.operation, ...POINTING))) return undefined;
  const by = cover && cover.length < 200 ? ` by ${showText(cover)}` : '';
  return {
    kind: 'blocked',
    received: state,
    evidence: [{ kind: 'page', summary: `The element is ${state}${by}` }],
    against: [],
  };
}

interface Control {
  element: Fingerprint;
  origin: Origin;
}

/** A step that is stuck because the way to it changed. Only controls that the app's diff added are ever tried. */
export async function examineFlow(scene: Scene, verdict: Verdict): Promise<Verdict> {
  const { changes, questions } = scene.answer;
  const asked = questions.length > 0 ? await nativeConfirmation(scene, verdict) : undefined;
  if (asked) return asked;
  if (changes.added.length > 0) {
    const [dialog] = (await matchesOf(scene, css(DIALOGS))).slice(-1);
    const isNew = dialog && sourceOfElement(dialog, changes.added, 'within');
    const controls = (await matchesOf(scene, css(CONTROLS))).flatMap((element): Control[] => {
      const origin =
        sourceOfElement(element, changes.added) ??
        (dialog && element.path.startsWith(dialog.path) ? isNew : undefined);
      return origin ? [{ element, origin }] : [];
    });
    for (const examiner of [confirmation, overlay, opener]) {
      const found = await examiner(scene, verdict, controls, dialog);
      if (found) return found;
    }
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

function clicking(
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

async function opener(scene: Scene, verdict: Verdict, controls: Control[]): Promise<Verdict | undefined> {
  if (verdict.kind !== 'dead' && verdict.received !== 'hidden') return undefined;
  const { steps, stack, operation, answer } = scene;
  const openers = answer.changes.added.filter(
    (element) => isOpener(element) && answer.homes.includes(element.file),
  );
  const options: { verdict: Verdict; control: Step[] }[] = [];
  for (const { element } of controls) {
    const origin = sourceOfElement(element, openers);
    if (
      !origin ||
      element.attributes['aria-selected'] === 'true' ||
      element.attributes['aria-expanded'] === 'true'
    )
      continue;
    // Each row of a list may have its own menu.
    let control: Step[] | undefined;
    for (let outer = steps.length - 1; outer >= 0 && !control; outer--) {
      const own: Scene = { ...scene, steps: steps.slice(0, outer) };
      const found = await firstThatFinds(
        own,
        await rewritesFor({ ...own, operation: { ...operation, purpose: 'act' } }, element, outer, outer),
        element,
      );
      if (found && (outer === 0 || found.to.length === 1)) control = [...own.steps, ...found.to];
      else if (
        outer > 0 &&
        (await matchesOf(scene, own.steps)).length === 1 &&
        controls.filter((other) => other.element.name === element.name).length > 1
      )
        break;
    }
    const evidence: Evidence = {
      kind: 'diff',
      summary: `A control moved behind the new ${nameOf(element)}`,
      ...at(origin),
    };
    if (control)
      options.push({
        control,
        verdict: clicking(
          scene,
          { ...verdict, evidence: [] },
          { kind: 'click', when: 'before', stack, control },
          evidence,
        ),
      });
  }
  if (!options[0]) return undefined;
  const clear = async (): Promise<Verdict> => {
    const target = build(operation.scope, [...steps, { method: 'first', stack: [] }]);
    for (const option of options.slice(0, OPENERS_TRIED)) {
      const found = (await option.verdict.clear?.()) ?? verdict;
      if (
        await target.waitFor({ timeout: OPENING_MS }).then(
          () => true,
          () => false,
        )
      )
        return found;
    }
    return withEvidence(verdict, 'page', 'It is not behind any menu, tab or disclosure that the diff added');
  };
  return { ...options[0].verdict, clear };
}

/** A step that only led on to the next, and that the app has done away with. */
function waypoint({ operation, steps, stack, answer }: Scene, verdict: Verdict): Verdict | undefined {
  const removed = answer.changes.removed.filter((element) => mentions(steps, element));
  const [gone] = removed;
  if (!gone || verdict.kind !== 'dead' || !isAction(operation, 'click', 'tap')) return undefined;
  if (!removed.every((element) => isWaypoint(element, answer.changes.removed))) return undefined;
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
  if (!isWaypoint({ ...merger.element, text: merger.before }, answer.changes.removed)) return undefined;
  const summary = `The step through ${showText(merger.before)} is gone: ${showText(merger.after)} now does its job`;
  return {
    kind: 'dead',
    remedy: { kind: 'drop', stack },
    evidence: [{ kind: 'diff', summary, ...at(merger) }],
    against: [],
    skip: true,
  };
}
