#!/usr/bin/env -S node --
// Without the `--`, Node takes our `--env-file` for its own, and exits where the file is not in its directory.
import { runCli } from './program';

const code = await runCli(process.argv.slice(2));
// `watch` ends in the middle of a run. Exiting is what stops that run's servers.
process.stderr.write('', () => process.stdout.write('', () => process.exit(code)));
