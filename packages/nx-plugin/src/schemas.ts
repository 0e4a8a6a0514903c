import { autoHealSchema, configSchema, DESCRIPTIONS, optionSchemas, type Command } from '@stably/contracts';
import { ciOptionsSchema } from '@stably/workflows';
import { z } from 'zod';

const INIT = 'Register the stably plugin and write its settings files.';
const CI = 'Write the GitHub workflows that test, repair and open a draft pull request.';

/** The types of `stably/test`. */
function declarations(): string {
  const settings = Object.entries(z.toJSONSchema(autoHealSchema).properties ?? {}).map(([name, schema]) => {
    const { description, type } = schema as z.core.JSONSchema.JSONSchema;
    return `    /** ${description} */\n    ${name}?: ${type};\n`;
  });
  return `export { expect, test } from '@playwright/test';

/** The default export of \`stably.config.ts\`. */
export interface StablyConfig {
  autoHeal?: {
${settings.join('')}  };
}
`;
}

/** The manifests and schemas that the build writes into `dist/`. */
export function generatedFiles(): Record<string, object | string> {
  const commands = Object.keys(optionSchemas) as Command[];
  const each = <T>(entry: (command: Command) => [string, T]): Record<string, T> =>
    Object.fromEntries(commands.map(entry));
  return {
    'executors.json': {
      executors: each((name) => [
        name,
        { implementation: `./${name}.js`, schema: `./${name}.schema.json`, description: DESCRIPTIONS[name] },
      ]),
    },
    'generators.json': {
      generators: {
        init: { factory: './init.js', schema: './init.schema.json', description: INIT },
        ci: { factory: './ci.js', schema: './ci.schema.json', description: CI },
      },
    },
    'init.schema.json': { title: 'init', description: INIT, type: 'object', properties: {} },
    'ci.schema.json': {
      ...z.toJSONSchema(ciOptionsSchema, { target: 'draft-7' }),
      title: 'ci',
      description: CI,
    },
    'test.d.cts': declarations(),
    'stably.schema.json': z.toJSONSchema(configSchema, { target: 'draft-7' }),
    ...each((name) => [
      `${name}.schema.json`,
      {
        ...z.toJSONSchema(optionSchemas[name], { target: 'draft-7' }),
        version: 2,
        outputCapture: 'direct-nodejs',
        title: name,
        description: DESCRIPTIONS[name],
        // Our own check names the nearest valid option; Nx's does not.
        additionalProperties: true,
      },
    ]),
  };
}
