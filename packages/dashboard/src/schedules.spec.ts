import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { changeSchedule, listSchedules } from './schedules';
import { tempFolder } from './temp-dashboard';

const ON = { action: 'edit', name: 'a', autofix: true };
const ADD = { action: 'add', name: 'b', cron: '5  1 * * *' };
const REMOVE = { action: 'remove', name: 'a' };
const A = "schedules:\n  a:\n    cron: '0 2 * * *'";
const B = '  b:\n    cron: "5 1 * * *"\n';

it.each([
  ['flips a switch', `${A}\n    autofix:   false   # why\n`, ON, `${A}\n    autofix:   true   # why\n`],
  [
    'adds a switch',
    `${A} # 2 am\n\n# next\nautofix: false\n`,
    ON,
    `${A} # 2 am\n    autofix: true\n\n# next\nautofix: false\n`,
  ],
  ['keeps a missing last line end', A, ON, `${A}\n    autofix: true`],
  [
    'keeps a BOM, CRLF and wide indents',
    '\uFEFF# é\r\nschedules:\r\n    a:\r\n        cron: 0 2 * * *\r\n',
    ADD,
    '\uFEFF# é\r\nschedules:\r\n    a:\r\n        cron: 0 2 * * *\r\n    b:\r\n        cron: "5 1 * * *"\r\n',
  ],
  [
    'keeps the kind of quotes',
    `${A}\n`,
    { ...ON, autofix: undefined, cron: '1 2 * * *' },
    `${A.replace('0 2', '1 2')}\n`,
  ],
  [
    'writes arguments as text',
    `${A}\n`,
    { action: 'edit', name: 'a', stablyTestArgs: '-g "a: #b"' },
    `${A}\n    stablyTestArgs: "-g \\"a: #b\\""\n`,
  ],
  [
    'drops empty arguments',
    `${A}\n    stablyTestArgs: >\n      -g a\nautofix: true\n`,
    { action: 'edit', name: 'a', stablyTestArgs: '' },
    `${A}\nautofix: true\n`,
  ],
  [
    'edits a flow map',
    'schedules:\n  a: {cron: "0 2 * * *"} # c\n',
    ON,
    'schedules:\n  a: {cron: "0 2 * * *", autofix: true} # c\n',
  ],
  ['fills an empty flow map', 'schedules: {}\n', ADD, 'schedules: { b: { cron: "5 1 * * *" } }\n'],
  [
    'fills an empty section',
    'schedules: # none\n  # a:\nautofix: true\n',
    ADD,
    `schedules: # none\n${B}  # a:\nautofix: true\n`,
  ],
  ['starts a file', '', ADD, `schedules:\n${B}`],
  ['follows comments', '# schedules:\n#   a:', ADD, `# schedules:\n#   a:\nschedules:\n${B}`],
  [
    'follows a text block',
    'agent:\n  fix:\n    rules: |\n      Be kind.\n',
    ADD,
    `agent:\n  fix:\n    rules: |\n      Be kind.\nschedules:\n${B}`,
  ],
  ['follows an empty section', 'agent:\n  # fix:\n', ADD, `agent:\nschedules:\n${B}  # fix:\n`],
  ['quotes a name', '', { ...ADD, name: 'true: #1' }, 'schedules:\n  "true: #1":\n    cron: "5 1 * * *"\n'],
  ['removes one', `${A}\n  # about b\n${B}`, REMOVE, `schedules:\n  # about b\n${B}`],
  ['removes the last one', `${A}\nautofix: true\n`, REMOVE, 'schedules:\nautofix: true\n'],
  [
    'removes one from a flow map',
    'schedules: { a: { cron: x }, b: { cron: y } }',
    REMOVE,
    'schedules: { b: { cron: y } }',
  ],
])('%s', (_, before, change, after) => {
  const root = tempFolder(before ? { 'stably.yaml': before } : {});
  changeSchedule(root, JSON.parse(JSON.stringify(change)));
  expect(readFileSync(join(root, 'stably.yaml'), 'utf8')).toBe(after);
});

it.each([
  [A, { ...ADD, cron: '@daily' }, 'has a bad cron'],
  [A, { ...ADD, name: 'a' }, 'already'],
  [A, { ...ON, name: 'other' }, 'has no schedule'],
  [A, { ...ON, stablyTestArgs: '-g "a' }, 'A quote is not closed'],
  ['schedules:\n  a: &same\n    cron: x\n  b: *same\n', ON, 'an anchor or an alias'],
  ['schedules: [', ADD, 'Syntax error'],
  [Buffer.from(`# é\n${A}`, 'latin1'), ON, 'not UTF-8'],
])('leaves %j as it is for %o', (before, change, message) => {
  const root = tempFolder({ 'stably.yaml': before });
  expect(() => changeSchedule(root, change)).toThrow(message);
  expect(readFileSync(join(root, 'stably.yaml'))).toEqual(Buffer.from(before));
});

it('lists each with its next time or its flaw, and the switch that applies', () => {
  const root = tempFolder({ 'stably.yaml': `autofix: true\n${A}\n  b: { cron: x, autofix: false }` });
  expect(listSchedules(root)).toEqual([
    { name: 'a', cron: '0 2 * * *', autofix: true, nextAt: expect.stringMatching(/T02:00:00.000Z$/) },
    { name: 'b', cron: 'x', autofix: false, flaw: expect.stringContaining('five fields') },
  ]);
});
