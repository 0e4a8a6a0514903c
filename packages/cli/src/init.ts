import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { initialise } from '@stably/workspace';
import type { Ending, Invocation } from './invocation';

export function init({ root, say }: Invocation): Ending {
  const written: string[] = [];
  initialise(
    {
      read: (file) => (existsSync(join(root, file)) ? readFileSync(join(root, file)) : null),
      write(file, content) {
        writeFileSync(join(root, file), content);
        written.push(file);
        say(`Wrote ${file}`);
      },
    },
    say,
  );
  say(`stably is set up in ${root}. To run the tests: npx --no stably test`);
  return { exitCode: 0, document: { root, written } };
}
