import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { expect, it } from 'vitest';
import { tempWorkspace } from './temp-workspace';

const starting = (script, times) => `for (let n = 0; n < ${times}; n++)
  require('node:child_process').spawnSync(process.execPath, ['${script}'], { stdio: 'inherit' });`;

it('is shared by the tasks of one command, where Nx does not give its pid', () => {
  const cwd = tempWorkspace({ 'bin/nx.js': starting('shell.js', 2), 'shell.js': starting('task.js', 1) });
  buildSync({
    stdin: { contents: `console.log(require('./command-id').commandId())`, resolveDir: import.meta.dirname },
    outfile: join(cwd, 'task.js'),
    bundle: true,
    platform: 'node',
  });
  const command = () =>
    execFileSync(process.execPath, ['bin/nx.js'], { cwd, env: { NX_TASK_TARGET_PROJECT: 'e2e' } })
      .toString()
      .split('\n');
  const [first, second] = command();
  expect(first).toBe(second);
  expect(command()).not.toContain(first);
});
