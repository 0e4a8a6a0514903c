import { plural, type Evidence, type Hunk } from '@stably/contracts';
import type { Case, Verdict } from './cause';
import { bestOf, evidenceOf, soughtBy, type Ranked } from './suspects';
import { differInNumbers, looksBroken } from './values';

const FIX_THE_APP =
  'The test looks right. Fix the app, or change the test yourself if the new behaviour is meant.';
const STYLING = /\s*\b(style|sx|css|class(Name)?)=(\{\{[^]*?\}\}|"[^"]*"|'[^']*')/g;

/** The first rule with a verdict decides. */
export const RULES: ((failure: Case) => Verdict | undefined)[] = [
  ({ unset }) => missingVariables(unset.blamed),
  objection,
  serviceDown,
  ({ unset, signals, telling }) =>
    telling.length > 0 || signals.some(({ kind }) => kind === 'server-error' || kind === 'page-error')
      ? undefined
      : missingVariables(unset.read),
  troubleOnThePage,
  screenshot,
  slowResponse,
  lookAlike,
  wrongBehaviour,
];

function named(ranked: Ranked[], label?: string): Evidence[] {
  return bestOf(ranked).map(({ hunk }) => evidenceOf(hunk, label));
}

function signsOf({ signals }: Case): Evidence[] {
  return signals.map(({ text }) => ({ kind: 'signal', summary: text }));
}

function bug(rootCause: string, evidence: Evidence[], key?: string): Verdict {
  return { category: 'actual_bug', rootCause, evidence, key, advice: FIX_THE_APP };
}

function missingVariables(names: string[]): Verdict | undefined {
  if (names.length === 0) return undefined;
  const [subject, them] = names.length === 1 ? ['variable', 'is'] : ['variables', 'are'];
  return {
    category: 'miscellaneous',
    rootCause: `The environment ${subject} ${names.join(', ')} ${them} not set`,
    advice: `Set ${names.join(', ')} in the shell or in an env file, and run again.`,
  };
}

function objection(failure: Case): Verdict | undefined {
  const against = failure.symptom.finding?.against ?? [];
  if (!against[0]) return undefined;
  const places = against.map(({ file }) => file);
  const behind = failure.suspects.filter(
    ({ hunk, related }) => related && (places.includes(hunk.file) || !places[0]),
  );
  return bug(against[0].summary, [...against, ...signsOf(failure), ...named(behind)]);
}

function serviceDown(failure: Case): Verdict | undefined {
  const [signal] = failure.signals;
  // A dev server's proxy answers for a service that it cannot reach.
  const byProxy = signal?.kind === 'server-error' && / 50[234]$/.test(signal.text);
  const explains = ({ direct, hunk }: Ranked): boolean =>
    direct || (byProxy && /\b50[234]\b/.test(hunk.after));
  if (!signal || (signal.kind !== 'unreachable' && !byProxy) || failure.suspects.some(explains))
    return undefined;
  return {
    category: 'miscellaneous',
    rootCause: `A service is not up: ${signal.text}`,
    key: signal.url && URL.canParse(signal.url) ? `down ${new URL(signal.url).host}` : undefined,
    evidence: signsOf(failure),
    advice: "Start it from the Playwright config's `webServer`.",
  };
}

function troubleOnThePage(failure: Case): Verdict | undefined {
  const { signals, edited, telling, suspects } = failure;
  const [signal] = signals;
  if (!signal) return undefined;
  // A test that opens the wrong address, or types the wrong thing, earns these by itself.
  const earned = signal.kind === 'not-found' || signal.kind === 'error-message';
  if (earned && edited && telling.length === 0) return undefined;
  return bug(signal.text, [...signsOf(failure), ...named(suspects)], signal.text.replace(/\/\d+\b/g, '/0'));
}

function screenshot({ symptom, images, ranked }: Case): Verdict | undefined {
  const message = symptom.error?.message ?? '';
  const review = 'accept them yourself with `playwright test --update-snapshots`.';
  if (/A snapshot doesn't exist/.test(message)) {
    const advice = `stably writes no baselines. Take them and ${review}`;
    return { category: 'miscellaneous', rootCause: 'A snapshot has no baseline', advice, flagged: true };
  }
  if (images.length === 0) return undefined;

  const pixels = /(\d+) pixels \(ratio/.exec(message)?.[1];
  const verdict = (category: Verdict['category'], evidence: Evidence[]): Verdict => ({
    category,
    rootCause: `A screenshot differs from its baseline${pixels ? ` in ${plural(Number(pixels), 'pixel')}` : ''}`,
    key: `screenshot ${images[0]?.file}`,
    evidence: [...images, ...evidence],
    advice: `Compare the images. If the new ones are right, ${review}`,
    flagged: true,
  });
  const recent = ranked.filter(({ hunk }) => hunk.age === 'recent');
  const changes = recent.length > 0 ? recent : ranked.filter(({ hunk }) => hunk.age === 'earlier');
  const logic = changes.filter(({ hunk }) => hunk.logic && !isStyling(hunk));
  if (logic.length === 0)
    return verdict(changes.length > 0 ? 'ui_change' : 'miscellaneous', named(changes, 'Changed'));
  const onlyLogic = logic.length === changes.length && recent.length > 0;
  return onlyLogic || logic.some(({ related }) => related)
    ? verdict('actual_bug', named(logic))
    : verdict('miscellaneous', named(changes, 'Changed'));
}

function isStyling({ before, after }: Hunk): boolean {
  return before.replace(STYLING, '') === after.replace(STYLING, '');
}

function slowResponse({ symptom, telling }: Case): Verdict | undefined {
  const open = (symptom.finding?.pending ?? []).map(({ method, url }) => `${method} ${url.split(/[?#]/)[0]}`);
  if (!open[0]) return undefined;
  const rootCause = `A response was too slow: ${open[0]} was still open when the time ran out`;
  const evidence = open.map((request): Evidence => ({
    kind: 'timing',
    summary: `${request} had no answer yet`,
  }));
  const related = telling.filter(({ related }) => related);
  if (related.length > 0) return bug(rootCause, [...named(related), ...evidence]);
  const advice =
    'Find out why the service is slow. If that is to be expected, make the test wait for the response.';
  return { category: 'unstable', rootCause, evidence, advice };
}

/** The app gained another element with the locator's words. One that shows twice by a change of logic is a bug. */
function lookAlike({ symptom, ranked }: Case): Verdict | undefined {
  if (symptom.kind !== 'ambiguous') return undefined;
  const count = (code: string, text: string): number => code.toLowerCase().split(text.toLowerCase()).length;
  const added = ranked.filter(({ hunk }) =>
    soughtBy(symptom).some((text) => count(hunk.after, text) > count(hunk.before, text)),
  );
  if (added.length === 0) return undefined;
  const advice = 'Narrow the locator to the element that the test means, with a scope or `exact`.';
  return { category: 'test_outdated', rootCause: symptom.text, evidence: named(added, 'Changed'), advice };
}

function wrongBehaviour({ symptom, edited, suspects, telling }: Case): Verdict | undefined {
  const { values, text } = symptom;
  const wrong = values && (looksBroken(values) || (differInNumbers(values) && !edited));
  if (!wrong && telling.length === 0) return undefined;
  // Tests whose one best suspect is the same hunk fail on the same bug.
  const [first, second] = bestOf(suspects);
  const sole = first?.related && first.score > (second?.score ?? 0) ? first.hunk : undefined;
  return {
    ...bug(text, named(suspects), sole && `${sole.file} ${sole.before} ${sole.after}`),
    unclear: !wrong,
  };
}
