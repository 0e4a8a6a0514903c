import type { ChildProcess } from 'node:child_process';
import { readFileSync, realpathSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { StablyError, type Edit } from '@stably/contracts';
import { applyEdits, parseModule, positionAt, sourceOf } from '@stably/syntax';
import { CONFIGURE_GLOBAL } from './protocol';

const OLDEST_MINOR = 52;

/** A Playwright config and the user's own Playwright, ready to launch. Paths are absolute and real. */
export interface Suite {
  root: string;
  config: string;
  /** The config's text with its export passed through our preload. It is overlaid, never written. */
  wrappedConfig: string;
  cli: string;
  env: NodeJS.ProcessEnv;
  /** At most one Playwright that has loaded and waits for a run. */
  spares: ChildProcess[];
}

const WITHHELD = /^(ANTHROPIC_.*|GITHUB_TOKEN|GH_TOKEN|STABLY_API_KEY)$/;
// Nx's task variables would make a nested `nx run app:serve` write into our task's output.
const DISTURBING =
  /^(NX_(TASK_.*|TERMINAL_.*|STREAM_OUTPUT|PREFIX_OUTPUT|FORKED_TASK_EXECUTOR|DRY_RUN|SKIP_NX_CACHE)|LERNA_PACKAGE_NAME|PW_TEST_REPORTER|PWDEBUG|FORCE_COLOR)$/;

export function openSuite(workspaceRoot: string, configFile: string): Suite {
  const root = realpathSync(workspaceRoot);
  const config = realpathSync(join(root, configFile));
  return {
    root,
    config,
    wrappedConfig: wrapConfig(configFile, readFileSync(config, 'utf8')),
    cli: findCli(config),
    spares: [],
    env: without(DISTURBING, envForTests(process.env)),
  };
}

/** Test processes get neither the model key nor the GitHub token. */
export function envForTests(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  return without(WITHHELD, env);
}

function without(names: RegExp, env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  return Object.fromEntries(Object.entries(env).filter(([name]) => !names.test(name)));
}

function findCli(config: string): string {
  const require = createRequire(config);
  let manifest: string;
  try {
    manifest = require.resolve('@playwright/test/package.json');
  } catch {
    throw new StablyError(
      'Playwright is not installed.',
      `@playwright/test cannot be resolved from ${config}.`,
      "Install the workspace's dependencies.",
    );
  }
  const { version } = require(manifest) as { version: string };
  if (version.startsWith('1.') && Number(version.split('.')[1]) < OLDEST_MINOR) {
    throw new StablyError(
      `Playwright ${version} is too old.`,
      `stably needs 1.${OLDEST_MINOR} or later.`,
      'Upgrade @playwright/test.',
    );
  }
  return join(dirname(manifest), 'cli.js');
}

export function wrapConfig(file: string, text: string): string {
  const module = parseModule(file, text);
  if (module.error) {
    throw new StablyError(
      `${file}:${positionAt(text, module.error.offset).line} does not parse.`,
      module.error.message,
      'Correct the Playwright config.',
    );
  }
  const configure = `globalThis.${CONFIGURE_GLOBAL}`;
  const edit = (start: number, end: number, text: string): Edit => ({ file, start, end, text });
  for (const node of module.program.body) {
    if (node.type === 'ExportDefaultDeclaration' || node.type === 'TSExportAssignment') {
      // The export moves to the end, since later statements may still change the config.
      const keyword = node.type === 'TSExportAssignment' ? '=' : 'default';
      const end = text.indexOf(keyword, node.start) + keyword.length;
      const rest = applyEdits(text, [edit(node.start, end, 'const __config =')]);
      return `${rest}\n;export ${keyword} ${configure}(__config);`;
    }
    if (node.type !== 'ExportNamedDeclaration') continue;
    const exported = node.specifiers.find(
      ({ exported }) => ('name' in exported ? exported.name : exported.value) === 'default',
    );
    if (!exported) continue;
    const local = sourceOf(module, exported.local);
    const imported = node.source && `import { ${local} as __config } from ${sourceOf(module, node.source)};`;
    const rest = applyEdits(text, [edit(exported.start, exported.end, `${local} as __unwrapped`)]);
    return `${rest}\n${imported ?? ''}export default ${configure}(${imported ? '__config' : local});`;
  }
  return `${text}\n;module.exports = ${configure}(module.exports.default ?? module.exports);`;
}
