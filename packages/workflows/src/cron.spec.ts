import { expect, it } from 'vitest';
import { checkCron } from './cron';

it.each([
  '0 2 * * *',
  '*/5 * * * *',
  '*/7 * * * *',
  '20/15 4-6 * * *',
  '0,58 2 * * *',
  '0 1-5,3 * * *',
  '0 0 29 2 *',
  '0 0 30 2 1',
  '0 9 * JAN-jun mon-FRI',
  '0 9 * * SAT,SUN',
  '0 9 * * */7',
])('takes %s', (cron) => {
  expect(checkCron('night', cron)).toBe(cron);
});

it('evens out the spaces', () => {
  expect(checkCron('night', ' 0\t2  * *\u00A0*\n')).toBe('0 2 * * *');
});

it.each([
  ['', 'five fields, not 0'],
  ['0 2 * *', 'five fields, not 4'],
  ['0 0 2 * * *', 'five fields, not 6'],
  ['@daily', 'no names such as @daily'],
  ['60 2 * * *', '"60" is no minute'],
  ['H 2 * * *', '"H" is no minute'],
  ['*/0 2 * * *', '"*/0" is no minute'],
  ['0, 2 * * *', '"" is no minute'],
  ['0 22-2 * * *', '"22-2" is no hour'],
  ['0 2 L * *', '"L" is no day of the month'],
  ['0 2 ? * MON', '"?" is no day of the month'],
  ['0 2 * MON *', '"MON" is no month'],
  ['0 2 * * 7', '"7" is no day of the week'],
  ['0 2 * * 1-7', '"1-7" is no day of the week'],
  ['0 2 * * FRI-SUN', '"FRI-SUN" is no day of the week'],
  ['0 2 * * 1#2', '"1#2" is no day of the week'],
  ['* 2 * * *', 'at most once in 5 minutes'],
  ['*/4 * * * *', 'at most once in 5 minutes'],
  ['0,58 * * * *', 'at most once in 5 minutes'],
  ['0 2 30 2 *', 'No year has that date'],
  ['0 2 31 4,6 *', 'No year has that date'],
])('refuses %j', (cron, cause) => {
  expect(() => checkCron('night', cron)).toThrow(`The schedule "night" has a bad cron: "${cron}"`);
  expect(() => checkCron('night', cron)).toThrow(cause);
});
