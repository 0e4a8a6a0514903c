import { execFile } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { promisify, stripVTControlCharacters } from 'node:util';
import { StablyError, type GraphNode } from '@stably/contracts';
import { plainGraph, readGraph, withSuites } from '@stably/workspace';

function nxBin(root: string): string {
  const require = createRequire(join(root, 'nx.json'));
  try {
    const manifest = require.resolve('nx/package.json');
    return join(dirname(manifest), (require(manifest) as { bin: { nx: string } }).bin.nx);
  } catch {
    throw new StablyError(
      'Nx is not installed.',
      `${root} has an nx.json, and nx cannot be resolved from there.`,
      "Install the workspace's dependencies.",
    );
  }
}

/** In a process of its own, because Nx fixes its root as it loads, and its plugins run the user's configs. */
async function nxGraph(root: string): Promise<GraphNode[]> {
  const bin = nxBin(root);
  const folder = mkdtempSync(join(tmpdir(), 'stably-graph-'));
  const file = join(folder, 'graph.json');
  // With no head, Nx searches the working tree for what is affected, which the file does not even hold.
  const env = { NX_HEAD: 'HEAD', ...process.env, NX_NO_CLOUD: 'true', NX_WORKSPACE_ROOT_PATH: root };
  try {
    const { stdout, stderr } = await promisify(execFile)(process.execPath, [bin, 'graph', `--file=${file}`], {
      cwd: root,
      env,
      maxBuffer: Infinity,
    }).catch((error: { stdout: string; stderr: string }) => error);
    // Nx goes on with a part of the graph, in which an app's file could pass for test code.
    if (!existsSync(file) || `${stdout}${stderr}`.includes('partial graph')) {
      const detail = stripVTControlCharacters(stderr || stdout)
        .replace(/^\s+at .*\n/gm, '')
        .replace(/\s*\n\s*/g, '\n');
      throw new StablyError(
        'Nx could not build the project graph.',
        detail.trim(),
        'Run `nx show projects` to see why.',
      );
    }
    return readGraph(root, JSON.parse(readFileSync(file, 'utf8')).graph);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

export async function loadGraph(root: string, configs: string[]): Promise<GraphNode[]> {
  return existsSync(join(root, 'nx.json'))
    ? withSuites(root, await nxGraph(root), configs)
    : plainGraph(root, configs);
}
