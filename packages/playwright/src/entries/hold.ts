import { link } from '../link';

/** A global set-up that keeps the web servers up until stably is done with them. */
export default async function hold(): Promise<never> {
  const { call, noteDescendants } = link();
  await call('hold', process.env);
  await noteDescendants?.();
  // Failing the set-up is how to reach Playwright's teardown without loading a test.
  throw new Error('The servers are no longer needed.');
}
