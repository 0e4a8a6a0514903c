import { DRIFT } from './install.mjs';

/** The edits that move a UI package to its newer published version. */
export const upgrade = (name) => ['package.json', 'package-lock.json'].map((file) => [file, ...DRIFT[name]]);

/** Makes a route of the app's API answer late. `route` is the start of its first statement. */
export const slowRoute = (route, ms = 700) => [
  'routes.mjs',
  route,
  `await new Promise((resolve) => setTimeout(resolve, ${ms}));\n    ${route}`,
];
