import { fileURLToPath } from 'node:url';
import { runAction } from './action';

process.exitCode = await runAction(fileURLToPath(new URL('./cli.js', import.meta.url)), process.env);
