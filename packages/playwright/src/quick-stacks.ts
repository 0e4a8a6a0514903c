/**
 * Playwright maps the whole stack to source at each call of its API, and the hooks make more such calls. Nearly all
 * frames repeat, so each is mapped once. Its name in a stack depends on its caller, which is therefore part of the key.
 */
export function cacheStackFrames(): void {
  const format = Error.prepareStackTrace;
  if (!format) return;
  const known = new Map<string, string>();
  const blank = { name: 'Error', message: '' } as Error;
  Error.prepareStackTrace = (error, frames) => {
    const names = frames.map(String);
    const lines = names.map((name, at) => {
      const key = `${name}\n${names[at + 1]}`;
      let line = known.get(key);
      if (line === undefined) {
        line = `\n${`${format(blank, frames.slice(at, at + 2))}`.split('\n')[1]}`;
        known.set(key, line);
      }
      return line;
    });
    return `${format(error, [])}${lines.join('')}`;
  };
}
