import { FIX_DEFAULTS, StablyError } from '@stably/contracts';
import { expect, it } from 'vitest';
import { loadSettings } from './settings';
import { tempWorkspace } from './temp-workspace';

const load = (yaml, options = {}, command = 'fix') =>
  loadSettings(tempWorkspace(yaml === undefined ? {} : { 'stably.yaml': yaml }), command, options);

it.each([undefined, '', '# nothing\n', 'agent:\n', 'agent:\n  fix:\n    # testCode: flag\nschedules:\n'])(
  'gives the defaults for %j',
  (yaml) => {
    expect(load(yaml)).toEqual(FIX_DEFAULTS);
  },
);

it.each([
  ['UTF-16', Buffer.from('\uFEFFagent:\r\n  fix:\r\n    rules: é語\r\n', 'utf16le'), 'é語'],
  ['CR', 'agent:\r  fix:\r    rules: é語\r', 'é語'],
  ['no-break spaces in a text', 'agent:\n  fix:\n    rules: |\n      Note:\u00A0this', 'Note:\u00A0this\n'],
])('reads a file with %s', (_, yaml, rules) => {
  expect(load(yaml).rules).toBe(rules);
});

it('puts options over the file over the defaults', () => {
  const yaml = '\uFEFFagent:\r\n  fix:\r\n    testCode: flag\r\n    maxBudgetUsd: 5\r\n';
  const options = { maxBudgetUsd: 0, testCode: undefined, _: [], verbose: true, __overrides_unparsed__: [] };
  expect(load(yaml, options)).toEqual({ ...FIX_DEFAULTS, testCode: 'flag', maxBudgetUsd: 0 });
});

it.each([
  [
    'version: 1\nagnet:\n',
    'Unknown key in stably.yaml, line 2\n"agnet" is not a setting.\nDid you mean "agent"?',
  ],
  [
    'schedules:\n  night:\n    corn: x',
    'line 3\n"schedules.night.corn" is not a setting.\nDid you mean "cron"?',
  ],
  ['agent:\n  testCode: flag', 'line 2\n"agent.testCode" is not a setting.\nMove it under agent.fix.'],
  ['agent:\n  autofix: true', 'line 2\n"agent.autofix" is not a setting.\nMove it to the top level.'],
  ['agent:\n  fix:\n    testCode: Flags', 'line 3\nagent.fix.testCode is "Flags".\nDid you mean "flag"?'],
  ['agent:\n  fix:\n    testCode:', 'line 3\nagent.fix.testCode is empty.'],
  ['agent:\n  fix:\n    maxBudgetUsd: $5', 'line 3\nagent.fix.maxBudgetUsd is "$5".\nIt must be a number.'],
  ['agent:\n  fix:\n    healAllowlist:\n      - a\n      - 1', 'line 5\nagent.fix.healAllowlist.1 is 1.'],
  ['\nschedules:\n  night:\n    autofix: true', 'line 3\nschedules.night.cron is missing.'],
  ['hello', 'line 1\nThe content is "hello".\nIt must be a section of keys.'],
  ['agent:\n\tfix: {}', 'Syntax error in stably.yaml, line 2\nTabs are not allowed as indentation: fix: {}'],
  [
    'agent:\n  fix:\n    healAllowlist:\n      - **/src',
    'line 4\nA value that starts with * is read as an alias: - **/src',
  ],
  [
    'future: 1\nversion: 2',
    'line 2\nversion is 2, and this release of stably reads version 1.\nUpgrade stably.',
  ],
  ['```yaml\nversion: 1\n```\n', 'line 1\nThis is a Markdown fence'],
  ['version: 1\nautofix:\u00A0true\n', 'line 2\nThis line has a no-break or wide space'],
  ['agent:\n\u00A0\u00A0fix: {}\n', 'line 2\nThis line has a no-break or wide space'],
])('explains the mistake in %j', (yaml, message) => {
  expect(() => load(yaml)).toThrow(StablyError);
  expect(() => load(yaml)).toThrow(message);
});

it.each([
  ['fix', { dryrun: true }, 'options of fix\n"dryrun" is not a setting.\nDid you mean "dryRun"?'],
  ['triage', { dryRun: true }, 'options of triage\n"dryRun" is not a setting.'],
  ['fix', { maxParallelWorkers: 0 }, 'maxParallelWorkers is 0.\nToo small: expected number to be >0.'],
])('explains the mistake in %s %j', (command, options, message) => {
  expect(() => load(undefined, options, command)).toThrow(message);
});

it('names a stably.yml as the likely slip', () => {
  expect(() => loadSettings(tempWorkspace({ 'stably.yml': '' }), 'fix', {})).toThrow(
    'Rename it to stably.yaml.',
  );
});
