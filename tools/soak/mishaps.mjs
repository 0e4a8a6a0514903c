import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, rmSync, statfsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { COMMANDS } from './kills.mjs';
import { breakAgain, faultsOf, isRepaired } from './workspace.mjs';

export async function* twoAtOnce(workspace) {
  for (const pair of [
    ['cli', 'cli'],
    ['nx', 'cli'],
    ['nx', 'nx'],
  ]) {
    breakAgain(workspace);
    const endings = await Promise.all(pair.map((command) => workspace.start(...COMMANDS[command]).done));
    const faults = await faultsOf(workspace);
    if (!isRepaired(workspace) || endings.some(({ code }) => code !== 0))
      faults.push(`not repaired by both:\n${endings.map(({ output }) => output).join('\n')}`);
    yield { what: `${pair.join(' and ')} at once`, faults };
  }
}

/** Moves the workspace to a small file system, which takes root, and fills that at each phase. */
export async function* fullDisk(workspace) {
  const disk = join(workspace.home, 'disk');
  mkdirSync(disk);
  execFileSync('mount', ['-t', 'tmpfs', '-o', 'size=16m', 'none', disk]);
  try {
    const [from, filler] = [workspace.root, join(disk, 'filler')];
    workspace.root = join(disk, 'workspace');
    cpSync(from, workspace.root, { recursive: true, verbatimSymlinks: true });
    workspace.before.git[2] = workspace.git('worktree', 'list');
    for (const [command, phase, pagesLeft] of [
      ['cli', 'initializing', 0],
      ['cli', 'triage', 0],
      ['cli', 'validation', 0],
      ['cli', 'validation', 12],
      ['nx', 'validation', 0],
      ['nx', 'Report:', 0],
    ]) {
      breakAgain(workspace);
      const running = workspace.start(...COMMANDS[command]);
      running.child.stdout.on('data', function fill() {
        if (!running.output.includes(phase)) return;
        this.off('data', fill);
        const { bavail, bsize } = statfsSync(disk);
        writeFileSync(filler, Buffer.alloc((bavail - pagesLeft) * bsize));
      });
      const { code, output } = await running.done;
      rmSync(filler);
      const faults = await faultsOf(workspace);
      if (code === 0 ? !isRepaired(workspace) : !/space|disk/i.test(output))
        faults.push(`exit code ${code}:\n${output}`);
      const again = await workspace.start(...COMMANDS[command]).done;
      if (again.code !== 0 || !isRepaired(workspace))
        faults.push(`the next fix did not repair:\n${again.output}`);
      yield { what: `${command} with ${pagesLeft} pages of disk left from "${phase}"`, faults, output };
    }
  } finally {
    execFileSync('umount', ['--lazy', disk]);
  }
}
