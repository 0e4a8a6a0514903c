import type { Evidence, Result } from '@stably/contracts';
import type { Background } from '@stably/triage';
import { digest, type Trail } from '@stably/workspace';
import type { Session } from './session';
import { unsetVariables } from './unset-variables';

/** The app's changes since the test last changed, up to its failing step. */
export async function trailOf(
  { history, testFiles }: Session,
  { test, errors, findings }: Result,
): Promise<Trail> {
  const dead = findings.filter(({ kind, remedy }) => kind === 'dead' && !remedy);
  const frames = [...errors, ...dead.flatMap(({ steps }) => steps)]
    .flatMap(({ stack }) => stack)
    .filter(({ file, line }) => line > 0 && testFiles.all.includes(file));
  const first = Math.max(test.line, 1);
  // The outermost frame is in the test's body, where inner ones may be in a helper further down.
  const last = errors.flatMap(({ stack }) => stack).findLast(({ file }) => file === test.file)?.line ?? first;
  const body = Array.from({ length: Math.max(last - first, 0) + 1 }, (_, at) => ({
    file: test.file,
    line: first + at,
  }));
  return (await history.trail()).behind([...body, ...frames]);
}

export async function backgroundOf(session: Session, result: Result): Promise<Background> {
  const { context, node, servers, testFiles } = session;
  const { suspects, edited } = await trailOf(session, result);
  const code = {
    sources: context.sources,
    files: testFiles.all,
    config: node.config ?? '',
    env: servers.suite.env,
  };
  return { suspects, edited, unset: unsetVariables(code, result), images: holdImages(session, result) };
}

/** Their names are the same in every job, since they go into the id. `illustrate` makes paths of them. */
function holdImages({ album }: Session, { test, images = [] }: Result): Evidence[] {
  return images.map(({ name, kind, base64 }) => {
    const id = digest(`${test.id} ${name}`).slice(0, 10);
    const file = `${id}-${kind}.png`;
    album?.hold(file, test.id, base64);
    return { kind: 'image', summary: `${name}: ${kind}`, file };
  });
}
