import { sep } from 'node:path';
import { StablyError, type Result, type Run } from '@stably/contracts';
import type { Session } from './session';

export function requireSound({ servers }: Session, { errors }: Run): void {
  const [error] = errors.filter(({ message }) => !/No tests found/.test(message));
  if (error) {
    const place = error.stack[0] ? `${error.stack[0].file}:${error.stack[0].line}` : undefined;
    const detail = error.message.replaceAll(`${servers.suite.root}${sep}`, '');
    const title = error.message.startsWith('SyntaxError')
      ? `${place ?? 'A spec'} does not parse.`
      : `Playwright failed outside any test${place ? `, at ${place}` : ''}.`;
    throw new StablyError(title, detail, 'Correct that and run again. No file was changed.');
  }
}

/** `run` is the recorded run that the tests were taken from. */
export function requireTests({ context, project, testDirs }: Session, results: Result[], run?: string): void {
  if (results.every((result) => result.status === 'skipped')) {
    const { spec, grep, playwrightProject } = context.settings;
    const filters = Object.entries({ spec, grep, playwrightProject, run }).flatMap(([name, value]) =>
      value ? `${name} "${value}"` : [],
    );
    throw new StablyError(
      `No tests ran in ${project.name}.`,
      results.length > 0
        ? 'Every selected test is skipped.'
        : `Playwright found none in ${testDirs.join(', ')}${filters.length > 0 ? ` for ${filters.join(' and ')}` : ''}.`,
      filters.length > 0
        ? 'Widen the selection.'
        : "Add a test, or correct the config's `testDir` and `testMatch`.",
    );
  }
}
