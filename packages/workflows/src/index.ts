export { splitArguments } from './arguments';
export { checkCron } from './cron';
export { WORKFLOWS_FOLDER } from './names';
export { ciOptionsSchema, type CiOptions } from './options';
export { planWorkflows, type WorkflowPlan } from './plan';
export { detectToolchain, type ReadFile, type Toolchain } from './toolchain';
export { rememberedOptions, workflowFiles, type WorkflowSettings } from './workflows';
