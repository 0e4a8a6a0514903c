import type { PromiseExecutor } from '@nx/devkit';
import { run } from '../run';

const executor: PromiseExecutor = (options, context) => run('triage', options, context);
export default executor;
