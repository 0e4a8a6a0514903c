import { createRequire } from 'node:module';
import { DESCRIPTIONS, type Command as Name } from '@stably/contracts';
import { Command, CommanderError } from 'commander';
import { prepare, type Ending, type GlobalFlags, type Invocation } from './invocation';

const repeated = (value: string, earlier: string[] = []): string[] => [...earlier, value];

type Run = (invocation: Invocation, command: Command) => Promise<Ending>;

function selecting(command: Command, flag: string): Command {
  return command
    .option(`${flag} <name>`, 'Only this e2e project. Repeatable.', repeated)
    .option('--affected', 'Only the projects that the changes since the base affect.');
}

/** `afterDashes` is `--` and what follows it, where that belongs to Playwright. */
function createProgram(
  action: (run: Run) => (...args: unknown[]) => Promise<void>,
  afterDashes: string[],
): Command {
  const { version } = createRequire(import.meta.url)('../package.json') as { version: string };
  const program = new Command('stably')
    .description('Repairs failing Playwright tests from evidence, and never hides a bug.')
    .version(version, '--version')
    .option('--cwd <folder>', 'Act as if started in this folder.')
    .option('-c, --config <file>', 'Only this Playwright config.')
    .option('--env <name>', 'Set the variables of environments.<name> in stably.yaml.')
    .option('--env-file <file>', 'Set the variables of this file. Repeatable.', repeated)
    .option('--json', 'Print one JSON document, and all else to stderr.')
    .helpCommand(false)
    .exitOverride()
    .configureHelp({ showGlobalOptions: true })
    .configureOutput({
      writeOut: (text) => (program.opts().json ? process.stderr : process.stdout).write(text),
    })
    .hook('preSubcommand', async (_, command) => {
      const name = command.name() === 'watch' ? 'fix' : command.name();
      if (name in DESCRIPTIONS) (await import('./flags')).addFlags(command, name as Name);
    });

  program
    .command('init')
    .description('Write the settings files, and register the plugin in an Nx workspace.')
    .action(action(async (invocation) => (await import('./init')).init(invocation)));

  selecting(program.command('test'), '--nx-project')
    .description('Run Playwright and record the run. Other arguments go to Playwright.')
    .argument('[arguments...]')
    .option('--autofix', 'Go on to fix after a red run. Default: autofix in stably.yaml.')
    .option('--no-autofix', 'Do not.')
    .allowUnknownOption()
    .helpOption(false)
    .action(
      action(async (invocation, command) => {
        if (command.args.some((arg) => ['--help', '-h'].includes(arg)))
          invocation.say(command.helpInformation());
        return (await import('./test')).test(invocation, [...command.args, ...afterDashes], command.opts());
      }),
    );

  for (const name of ['fix', 'triage', 'validate'] as const) {
    const command = selecting(program.command(name), '--project').description(DESCRIPTIONS[name]);
    if (name !== 'validate')
      command.argument('[runId]', 'A recorded run, or the path of Playwright reports.');
    command.action(
      action(async (invocation) => {
        const options = { ...(command.args.length > 0 && { runId: command.args[0] }), ...command.opts() };
        return (await import('./repair')).repair(invocation, name, options);
      }),
    );
  }

  program
    .command('runs')
    .description('List the recorded runs, or show one.')
    .argument('[runId]')
    .action(action(async (invocation, { args }) => (await import('./runs')).runs(invocation, args[0])));

  program
    .command('pr')
    .description('Put the verified repairs on one branch, with one draft pull request.')
    .option('--commit', 'Commit to the current branch instead.')
    .option('--push', 'Push that commit.')
    .option('--dry-run', 'Say what would be published, and change nothing.')
    .option('--base <branch>', 'The branch that the repairs are for.')
    .option('--remote <name>', 'The git remote to push to.')
    .action(action(async (invocation, command) => (await import('./pr')).pr(invocation, command.opts())));

  program
    .command('watch')
    .description('Triage the projects that each saved file affects. Press f to fix.')
    .option('--project <name>', 'Only this e2e project. Repeatable.', repeated)
    .option('--fix', 'Fix after each save, without being asked.')
    .action(
      action(async (invocation, command) => (await import('./watch')).watch(invocation, command.opts())),
    );

  program
    .command('dashboard')
    .description('Serve the dashboard and the run API.')
    .option('--port <number>', 'The port, or 0 for any that is free.', '4590')
    .option('--host <address>', 'The address to listen on.', '127.0.0.1')
    .option('--allow-host <name>', "Also answer to this name, such as a proxy's. Repeatable.", repeated)
    .action(
      action(async (invocation, command) =>
        (await import('./dashboard')).dashboard(invocation, command.opts()),
      ),
    );
  return program;
}

async function endingOf(error: unknown): Promise<Ending> {
  if (error instanceof CommanderError) {
    // Commander has printed it.
    const { exitCode, code, message } = error;
    const title = code === 'commander.help' ? 'No command was given.' : message.replace(/^error: /, '');
    const fault = { title, detail: '', remedy: 'See `stably --help`.' };
    const release = code === 'commander.version' ? message : undefined;
    return { exitCode, document: exitCode === 0 ? { release } : { error: fault } };
  }
  const { printFault } = await import('./faults');
  return { exitCode: 1, document: { error: printFault(error) } };
}

/** Runs a command line, and gives its exit code. */
export async function runCli(argv: string[]): Promise<number> {
  const dashes = argv.includes('--') ? argv.indexOf('--') : argv.length;
  const own = argv.slice(0, dashes);
  // Commander drops a `--`, which Playwright must see.
  const args = own.includes('test') ? own : argv;

  let ending: Ending = { exitCode: 0, document: {} };
  const program: Command = createProgram(
    (run) =>
      async (...given) => {
        ending = await run(await prepare(program.opts<GlobalFlags>()), given.at(-1) as Command);
      },
    argv.slice(args.length),
  );
  try {
    await program.parseAsync(args, { from: 'user' });
  } catch (error) {
    ending = await endingOf(error);
  }
  if (own.includes('--json')) {
    const reports = (program.args[0] ?? '') in DESCRIPTIONS ? [] : undefined;
    const document = { version: 1, success: ending.exitCode === 0, reports, ...ending.document };
    process.stdout.write(`${JSON.stringify(document, null, 2)}\n`);
  }
  return ending.exitCode;
}
