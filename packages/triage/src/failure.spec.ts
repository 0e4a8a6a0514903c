import type { Finding, Result, Signal, Suspect } from '@stably/contracts';
import { expect, test } from 'vitest';
import type { Background } from './cause';
import { triage } from './triage';

interface Given extends Partial<Background> {
  title?: string;
  message?: string;
  finding?: Partial<Finding>;
  signal?: Signal;
}

const site = { file: 'e2e/a.spec.ts', line: 3, column: 1 };
const looking = (arg: string) => [{ method: 'getByText', arg, stack: [] }];
const dead = (text: string): Partial<Finding> => ({ kind: 'dead', steps: looking(text) });
const got = (expected: string, received: string): Partial<Finding> => ({ expected: [expected], received });
const hunk = (file: string, before: string, after: string, more: Partial<Suspect> = {}): Suspect => ({
  ...{ file, before, after, line: 1, logic: true, age: 'earlier' },
  ...more,
});

function issuesOf(...failures: Given[]) {
  const results = failures.map(({ title = 'works', message = 'Error: no', finding, signal }, id): Result => {
    const blank = { action: 'click', url: '', followed: false, evidence: [], against: [], stack: [site] };
    return {
      test: { ...site, id: String(id), title, project: '' },
      status: 'failed',
      serial: false,
      errors: [{ message, stack: [site] }],
      findings: finding ? [{ ...blank, kind: 'mismatch', steps: looking('it'), ...finding }] : [],
      signals: signal ? [signal] : [],
    };
  });
  const nothing = { suspects: [], edited: false, unset: { blamed: [], read: [] }, images: [] };
  const backgrounds = new Map(failures.map((failure, id) => [String(id), { ...nothing, ...failure }]));
  return triage({ results, backgrounds, describe: ({ steps }) => `<${steps[0]?.arg}>` });
}

const FARE = hunk('app/fare.ts', 'seats * rate', 'rate');
const CLOCK = hunk('app/clock.ts', 'tick(1)', 'tick(2)');
const GUARD = hunk('app/form.ts', "if (!name) return warn('Name is required');", '');
const API = hunk('api/routes.ts', "on('/api/trips', list)", "on('/api/trips', crash)");
const MARKUP = hunk('app/home.html', '<b>', '<i>', { logic: false, age: 'recent' });
const PENDING = { ...dead('Trips'), pending: [{ method: 'GET', url: 'http://a.test/api/trips?key=1' }] };
const SHOT: Given = {
  message: 'Error: expect(page).toHaveScreenshot(expected) failed\n\n  12 pixels (ratio 0.01) are different.',
  images: [{ kind: 'image', summary: 'home: diff', file: 'diff.png' }],
};
const DIFFERS = 'A screenshot differs from its baseline in 12 pixels';
const DISABLED: Given = { finding: { kind: 'blocked' }, message: 'Timeout\n - element is not enabled' };
const TWICE: Given = {
  finding: { kind: 'ambiguous', steps: looking('Book') },
  message: 'strict mode violation: x resolved to 2 elements',
};
const BANNER: Signal = { kind: 'error-message', text: 'The page shows the error "Denied"' };

// prettier-ignore
test.each<[string, Given, string, string, string[]?]>([
  ['a wrong total', { finding: got('Fare: 20', 'Fare: 10'), suspects: [CLOCK, FARE] }, 'actual_bug', 'Expected "Fare: 20" of <it>, received "Fare: 10"', [FARE.file]],
  ['a wrong count', { message: 'Error: toBe\n\nExpected: 3\nReceived: 2' }, 'actual_bug', 'Expected 3, received 2'],
  ['a number that the test just got wrong', { finding: got('Fare: 20', 'Fare: 10'), edited: true, suspects: [FARE] }, 'miscellaneous', 'Expected "Fare: 20" of <it>, received "Fare: 10"'],
  ['a handler that throws', { finding: dead('Done'), suspects: [FARE, CLOCK], signal: { kind: 'page-error', text: 'The page threw', stack: 'at http://a.test/clock.ts:1:1' } }, 'actual_bug', 'The page threw', [CLOCK.file]],
  ['a 500', { suspects: [CLOCK, API], signal: { kind: 'server-error', text: 'GET /api/trips answered 500', url: 'http://a.test/api/trips' } }, 'actual_bug', 'GET /api/trips answered 500', [API.file]],
  ['a redirect to a missing page', { suspects: [hunk('app/go.ts', "go('/done')", "go('/dnoe')", { logic: false })], signal: { kind: 'not-found', text: '404', url: 'http://a.test/dnoe' } }, 'actual_bug', '404', ['app/go.ts']],
  ['an error for a success', { finding: got('Booked', 'Booking failed') }, 'actual_bug', 'Expected "Booked" of <it>, received "Booking failed"'],
  ['a missing translation', { finding: got('Welcome', 'home.title') }, 'actual_bug', 'Expected "Welcome" of <it>, received "home.title"'],
  ['lost validation', { finding: dead('Name is required'), suspects: [CLOCK, GUARD] }, 'actual_bug', 'Nothing matches <Name is required>', [GUARD.file]],
  ['lost access control', { title: 'keeps guests out', finding: dead('Log in'), suspects: [hunk('app/gate.ts', 'isGuest', 'false')] }, 'actual_bug', 'Nothing matches <Log in>', ['app/gate.ts']],
  ['a removed control', { finding: { ...dead('Book'), against: [{ kind: 'diff', summary: 'It was removed', file: 'app/a.html' }] } }, 'actual_bug', 'It was removed', ['app/a.html']],
  ['a disabled control', { ...DISABLED, suspects: [hunk('app/a.html', '<button>', '<button disabled>', { logic: false })] }, 'actual_bug', '<it> is there, but disabled', ['app/a.html']],
  ['a disabled control and no history', DISABLED, 'miscellaneous', '<it> is there, but disabled'],
  ['a new look-alike', { ...TWICE, suspects: [hunk('app/a.html', '', '<a>Book later</a>', { logic: false })] }, 'test_outdated', '<Book> matches 2 elements, where it must match one', ['app/a.html']],
  ['a doubled element', { ...TWICE, suspects: [{ ...CLOCK, age: 'recent' }] }, 'actual_bug', '<Book> matches 2 elements, where it must match one', [CLOCK.file]],
  ['a wrong test and an unrelated old commit', { finding: dead('Weather'), suspects: [CLOCK] }, 'miscellaneous', 'Nothing matches <Weather>'],
  ['a wrong test that came with its feature', { finding: dead('Fare'), suspects: [{ ...FARE, age: 'with-test' }] }, 'miscellaneous', 'Nothing matches <Fare>'],
  ['a slow response', { finding: PENDING, suspects: [CLOCK] }, 'unstable', 'A response was too slow: GET http://a.test/api/trips was still open when the time ran out'],
  ['a response that a change broke', { finding: PENDING, suspects: [API] }, 'actual_bug', 'A response was too slow: GET http://a.test/api/trips was still open when the time ran out', [API.file]],
  ['a service that is down', { finding: dead('Trips'), signal: { kind: 'unreachable', text: 'refused' } }, 'miscellaneous', 'A service is not up: refused'],
  ['a service down behind a proxy', { signal: { kind: 'server-error', text: 'GET /a answered 502' } }, 'miscellaneous', 'A service is not up: GET /a answered 502'],
  ['a variable that the error is about', { message: 'TypeError: undefined', unset: { blamed: ['PIN'], read: [] } }, 'miscellaneous', 'The environment variable PIN is not set'],
  ['a variable read on the way', { signal: BANNER, unset: { blamed: [], read: ['PIN'] } }, 'miscellaneous', 'The environment variable PIN is not set'],
  ['a bug beside an unset variable', { finding: got('Fare: 20', 'Fare: 10'), suspects: [FARE], unset: { blamed: [], read: ['PIN'] } }, 'actual_bug', 'Expected "Fare: 20" of <it>, received "Fare: 10"', [FARE.file]],
  ['a screenshot after new markup', { ...SHOT, suspects: [MARKUP, CLOCK] }, 'ui_change', DIFFERS, [MARKUP.file]],
  ['a screenshot after new logic', { ...SHOT, suspects: [{ ...FARE, age: 'recent' }] }, 'actual_bug', DIFFERS, [FARE.file]],
  ['a screenshot after no change', SHOT, 'miscellaneous', DIFFERS],
])('%s', (_name, given, category, rootCause, files = []) => {
  const issues = issuesOf(given).map((issue) => ({
    category: issue.category,
    rootCause: issue.rootCause,
    files: issue.evidence.filter(({ kind }) => kind === 'diff').map(({ file }) => file),
  }));
  expect(issues).toEqual([{ category, rootCause, files }]);
});

test('tests that fail on one hunk are one issue, and another bug is another', () => {
  const suspects = [FARE, GUARD];
  const issues = issuesOf(
    { finding: got('Fare: 20', 'Fare: 10'), suspects },
    { finding: got('Fare: 90', 'Fare: 30'), suspects },
    { finding: dead('Name is required'), suspects },
  );
  expect(issues.map(({ tests }) => tests.map(({ id }) => id))).toEqual([['0', '1'], ['2']]);
});
