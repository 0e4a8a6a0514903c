import type { PromiseExecutor } from '@nx/devkit';
import { run } from '../run';

const executor: PromiseExecutor = (options, context) => run('validate', options, context);
export default executor;
