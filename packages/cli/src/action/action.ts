import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync } from 'node:fs';
import { delimiter, resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import { reportSchema, StablyError } from '@stably/contracts';
import { splitArguments } from '@stably/workflows';
import { parse } from 'jsonc-parser';
import { z } from 'zod';
import { outputsOf, PASSED, UNKNOWN, type Outputs } from './outputs';

/** With `autofix: true`, every shard of `test` would go on to a fix of its own. */
const FLAGS = new Map([
  ['test', ['--no-autofix']],
  ['triage', ['--json']],
  ['fix', ['--json']],
  ['pr', []],
]);
const resultSchema = z.object({ success: z.boolean(), reports: z.array(reportSchema) });

interface Ending {
  code: number;
  outputs: Outputs;
}

async function runCommand(cli: string, env: NodeJS.ProcessEnv): Promise<Ending> {
  const {
    STABLY_INPUT_COMMAND: command = '',
    STABLY_INPUT_ARGS: args = '',
    STABLY_INPUT_ENV: environment,
    STABLY_INPUT_TOKEN: token,
    ...inherited
  } = env;
  const flags = FLAGS.get(command);
  if (!flags) {
    throw new StablyError(
      `Unknown command ${JSON.stringify(command)}`,
      `The input \`command\` takes: ${[...FLAGS.keys()].join(', ')}.`,
      'Give one of those, and put its arguments in `args`.',
    );
  }
  const argv = [
    command,
    ...flags,
    ...(environment ? [`--env=${environment}`] : []),
    ...splitArguments(args, 'the input `args`'),
  ];
  const hasReports = flags.includes('--json');
  // Without the `--`, Node takes an `--env-file` for its own.
  const child = spawn(process.execPath, ['--', cli, ...argv], {
    env: {
      ...inherited,
      ...(command === 'pr' && token ? { GITHUB_TOKEN: token } : {}),
      // As under npx: a `webServer` command may name `nx` or `vite` alone.
      PATH: [resolve('node_modules/.bin'), env['PATH']].join(delimiter),
    },
    stdio: ['ignore', hasReports ? 'pipe' : 'inherit', 'inherit'],
  });
  for (const signal of ['SIGINT', 'SIGTERM'] as const) process.on(signal, () => child.kill(signal));
  const [printed] = await Promise.all([child.stdout ? text(child.stdout) : '', once(child, 'close')]);
  const code = child.exitCode ?? 1;
  if (!hasReports) return { code, outputs: command === 'test' && code === 0 ? PASSED : UNKNOWN };

  const result = resultSchema.safeParse(parse(printed)).data;
  if (result) return { code, outputs: outputsOf(code === 0 && result.success, result.reports) };
  console.error(`stably ${command} ended without a report.\n${printed}`);
  return { code: code || 1, outputs: UNKNOWN };
}

/** Runs the CLI at `cli` as action.yml's inputs ask, sets the step's outputs, and answers with its exit code. */
export async function runAction(cli: string, env: NodeJS.ProcessEnv): Promise<number> {
  const { code, outputs } = await runCommand(cli, env).catch((error: unknown): Ending => {
    console.error(error instanceof StablyError ? error.message : error);
    return { code: 1, outputs: UNKNOWN };
  });
  const lines = Object.entries(outputs).map(([name, value]) => `${name}=${value}\n`);
  if (env['GITHUB_OUTPUT']) appendFileSync(env['GITHUB_OUTPUT'], lines.join(''));
  return code;
}
