import { autoHealSchema, CATEGORIES, configSchema, FIX_DEFAULTS, optionSchemas } from '@stably/contracts';
import { z } from 'zod';

type Schema = z.core.JSONSchema.JSONSchema;

function typeOf({ enum: values, const: constant, type, items }: Schema): string {
  if (values || constant !== undefined)
    return (values ?? [constant]).map((value) => `\`${value}\``).join(', ');
  return type === 'array' ? `list of ${typeOf(items as Schema)}` : String(type);
}

function table(schema: z.ZodType, isListed: (name: string) => boolean): string {
  const defaults: Record<string, unknown> = FIX_DEFAULTS;
  const rows = Object.entries(z.toJSONSchema(schema).properties ?? {})
    .filter(([name]) => isListed(name))
    .map(([name, own]) => {
      const fallback = name in defaults ? ` Default: \`${defaults[name]}\`.` : '';
      return `| \`${name}\` | ${typeOf(own as Schema)} | ${(own as Schema).description}${fallback} |`;
    });
  return ['| Name | Type | Meaning |', '| --- | --- | --- |', ...rows].join('\n');
}

/** `docs/reference.md`. */
export function referencePage(): string {
  const settings = configSchema.shape.agent.unwrap().shape.fix.unwrap();
  const categories = Object.entries(CATEGORIES).map(
    ([name, { meaning, writes }]) =>
      `| \`${name}\` | ${meaning} | ${writes === 'nothing' ? writes : `${writes} code`} |`,
  );
  return `<!-- Generated from the schemas in packages/contracts. Update it with \`npx vitest run reference -u\`. -->

# Reference

Settings layer, weakest first: defaults, \`agent.fix\` in \`stably.yaml\`, the target's \`options\`, flags.

## Options of \`triage\`, \`fix\` and \`validate\`

${table(optionSchemas.triage, () => true)}

## Options of \`fix\` alone

${table(optionSchemas.fix, (name) => !(name in optionSchemas.triage.shape) && !(name in settings.shape))}

## \`agent.fix\` in \`stably.yaml\`

Each is also an option of \`fix\`.

${table(settings, () => true)}

## Top level of \`stably.yaml\`

${table(configSchema, (name) => name !== 'agent')}

## \`autoHeal\` in \`stably.config.ts\`

${table(autoHealSchema, () => true)}

## Categories

| Category | Meaning | May write |
| --- | --- | --- |
${categories.join('\n')}
`;
}
