import { optionSchemas, type Command as Name } from '@stably/contracts';
import { Option, type Command } from 'commander';
import { z } from 'zod';

type Schema = z.core.JSONSchema.JSONSchema;

/** A value of the wrong kind stays text, so that the schema's own message names it. */
function valueOf({ type }: Schema, text: string, earlier: unknown): unknown {
  if (type === 'string') return text;
  // A comma inside braces belongs to a glob.
  if (type === 'array') return [...((earlier as string[] | undefined) ?? []), ...text.split(/,(?![^{]*})/)];
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

function placeholderOf({ type, enum: choices }: Schema): string {
  const names: Record<string, string> = { string: 'text', array: 'list', object: 'json' };
  return type === 'boolean' ? '' : ` <${choices?.join('|') ?? names[`${type}`] ?? 'number'}>`;
}

/** One flag for each option of the Nx target, in kebab-case and, unlisted, as Nx spells it. */
export function addFlags(command: Command, name: Name): void {
  const { properties = {} } = z.toJSONSchema(optionSchemas[name]);
  for (const [key, schema] of Object.entries(properties as Record<string, Schema>)) {
    // `--config` is the program's, and `watch` has no run to start from.
    if (key === 'config' || (key === 'runId' && command.registeredArguments.length === 0)) continue;
    const kebab = key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
    for (const spelling of new Set([kebab, key])) {
      const option = new Option(`--${spelling}${placeholderOf(schema)}`, schema.description);
      if (schema.type !== 'boolean') option.argParser((text, earlier) => valueOf(schema, text, earlier));
      command.addOption(option.hideHelp(spelling !== kebab || key === 'runId'));
    }
  }
}
