import { isPattern } from '@stably/contracts';
import type { Fault, Rule } from './rules';
import { TOLERANCES } from './strength';
import type { Suite } from './suite';
import {
  entriesOf,
  isUndefined,
  keyOf,
  literal,
  object,
  stringOf,
  termsIn,
  truthOf,
  type Term,
} from './term';
import type { Baseline } from './compare-traces';
import { exceeds } from './values';

type Settings = Map<string, Term>;

const TEST_TIMEOUT = 30_000;
const EXPECT_TIMEOUT = 5_000;

/** Settings where more is laxer, with Playwright's defaults. */
const LIMITS: [string, number, Rule][] = [
  ['timeout', TEST_TIMEOUT, 'longer-timeout'],
  ['expect.timeout', EXPECT_TIMEOUT, 'longer-timeout'],
  ['expect.toPass.timeout', 0, 'longer-timeout'],
  ['use.actionTimeout', 0, 'longer-timeout'],
  ['use.navigationTimeout', 0, 'longer-timeout'],
  ['retries', 0, 'more-retries'],
  ...['toHaveScreenshot', 'toMatchSnapshot'].flatMap((matcher) =>
    [...TOLERANCES].map(([name, usual]): [string, number, Rule] => [
      `expect.${matcher}.${name}`,
      usual,
      'loosened-assertion',
    ]),
  ),
];

export function isConfig(file: string): boolean {
  return /(^|\/)playwright[^/]*\.config\.[cm]?[jt]s$/.test(file);
}

export function configOf(suite: Suite, file: string): Term {
  const { module, scope } = suite.load(file);
  return scope.variables.get('default')?.() ?? object([], { module, node: module.program });
}

function flatten(value: Term, prefix = ''): [string, Term][] {
  return entriesOf(value).flatMap(([name, field]): [string, Term][] => {
    if (isUndefined(field)) return [];
    return field.kind === 'object' ? flatten(field, `${prefix}${name}.`) : [[prefix + name, field]];
  });
}

/** The settings in force for each project, by its name. */
function projectsOf(config: Term): Map<string, { at: Term['at']; settings: Settings }> {
  const list = config.fields?.get('projects');
  const listed =
    list?.kind === 'array' ? list.parts : (list && termsIn(list))?.filter((each) => each.fields?.has('name'));
  return new Map(
    (listed?.length ? listed : [config]).map((project, index) => [
      stringOf(project.fields?.get('name')) ?? String(index),
      { at: project.at, settings: new Map([...flatten(config), ...flatten(project)]) },
    ]),
  );
}

export function timeoutsOf(config: Term | undefined): Baseline['timeouts'] {
  const settings = new Map(config && flatten(config));
  return {
    test: settings.get('timeout') ?? TEST_TIMEOUT,
    step: settings.get('expect.timeout') ?? EXPECT_TIMEOUT,
  };
}

function itemsOf(value: Term | undefined): Term[] {
  return value?.kind === 'array' ? value.parts : value ? [value] : [];
}

function includesAll(list: Term | undefined, items: Term | undefined): boolean {
  return itemsOf(items).every((item) => itemsOf(list).map(keyOf).includes(keyOf(item)));
}

function dropsTests(name: string, old: Term | undefined, value: Term | undefined): boolean {
  switch (name) {
    case 'testIgnore':
    case 'grepInvert':
      return !includesAll(old, value);
    case 'grep':
      return value !== undefined && (!old || !includesAll(value, old));
    case 'testMatch':
      return !old || !includesAll(value, old);
    case 'ignoreSnapshots':
      return value !== undefined && truthOf(value) !== false;
    case 'updateSnapshots':
      return value !== undefined && value.value !== 'none' && value.value !== 'missing';
    case 'forbidOnly':
    case 'failOnFlakyTests':
      return old !== undefined && truthOf(old) !== false && value?.value !== true;
    case 'testDir':
    case 'snapshotDir':
    case 'snapshotPathTemplate':
      return true;
    default:
      return name.startsWith('shard') && value !== undefined;
  }
}

function compareSettings(before: Settings, after: Settings): Fault[] {
  return [...new Map([...before, ...after])].flatMap(([name, { at }]): Fault[] => {
    const [old, value] = [before.get(name), after.get(name)];
    if (keyOf(old) === keyOf(value)) return [];
    const where = { at, was: old?.at };
    const [, usual, rule] = LIMITS.find(([limit]) => limit === name) ?? [];
    if (usual === undefined || !rule)
      return dropsTests(name, old, value) ? [{ rule: 'dropped-tests', ...where }] : [];
    return exceeds(value ?? literal(usual, at), old ?? usual, rule === 'longer-timeout')
      ? [{ rule, ...where }]
      : [];
  });
}

export function compareConfigs(before: Term, after: Term): Fault[] {
  const projects = projectsOf(after);
  const [listed, lists] = [before, after].map((config) => config.fields?.get('projects'));
  const obscured = lists && lists.kind !== 'array' && listed?.kind !== lists.kind;
  const presets = [before, after].map((config) => testDirsOf(config).join());
  if (obscured || presets[0] !== presets[1])
    return [{ rule: 'dropped-tests', at: (obscured ? lists : after).at }];
  return [...projectsOf(before)].flatMap(([name, { at, settings }]): Fault[] => {
    const successors = listed ? [projects.get(name)] : [...projects.values()];
    const faults = successors.map((project): Fault[] =>
      project ? compareSettings(settings, project.settings) : [{ rule: 'dropped-tests', at }],
    );
    return faults.some((each) => each.length === 0) ? [] : faults.flat();
  });
}

/** The folders given to presets, as in `...nxE2EPreset(file, { testDir })`. */
function testDirsOf(config: Term): string[] {
  return config.parts.flatMap(termsIn).flatMap((each) => keyOf(each.fields?.get('testDir')) || []);
}

/** Whether the config leaves out a test that has this title and these tags. */
export function excludes(config: Term, label: string): boolean {
  const matches = (patterns: Term | undefined): boolean =>
    itemsOf(patterns).some(
      ({ value }) => isPattern(value) && new RegExp(value.regex, value.flags).test(label),
    );
  return [...projectsOf(config).values()].every(
    ({ settings }) =>
      matches(settings.get('grepInvert')) || (settings.has('grep') && !matches(settings.get('grep'))),
  );
}
