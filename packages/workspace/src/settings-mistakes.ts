import { StablyError } from '@stably/contracts';
import { closest } from 'fastest-levenshtein';
import { z } from 'zod';

export type Path = PropertyKey[];
type JsonSchema = z.core.JSONSchema.JSONSchema;

const TYPE_NAMES: Record<string, string> = {
  string: 'text (put it in quotes)',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
  object: 'a section of keys',
  record: 'a section of keys',
};

export function valueAt(data: unknown, path: Path): unknown {
  return path.reduce<unknown>(
    (value, key) => (value as Record<PropertyKey, unknown> | undefined)?.[key],
    data,
  );
}

/** The path of every key that the schema knows, with `<name>` where the user chooses one. */
function keysOf(schema: JsonSchema | boolean | undefined, path: string[] = []): string[][] {
  if (typeof schema !== 'object') return [];
  return [
    ...Object.entries(schema.properties ?? {}).flatMap(([key, child]) => [
      [...path, key],
      ...keysOf(child, [...path, key]),
    ]),
    ...keysOf(schema.additionalProperties, [...path, '<name>']),
  ];
}

function nearest(word: string, choices: string[]): string {
  const lowered = choices.map((choice) => choice.toLowerCase());
  return choices[lowered.indexOf(closest(word.toLowerCase(), lowered))] ?? word;
}

function adviceOnKey(schema: z.ZodType, section: Path, key: string): string {
  const known = keysOf(z.toJSONSchema(schema));
  const elsewhere = known.find((path) => path.at(-1) === key);
  if (elsewhere) {
    return `Move it ${elsewhere.length > 1 ? `under ${elsewhere.slice(0, -1).join('.')}` : 'to the top level'}.`;
  }
  const siblings = known
    .filter((path) => path.length === section.length + 1)
    .filter((path) => section.every((part, index) => path[index] === part || path[index] === '<name>'))
    .flatMap((path) => path.slice(-1));
  return `Did you mean "${nearest(key, siblings)}"? Valid here: ${siblings.join(', ')}.`;
}

function adviceOnValue(issue: z.core.$ZodIssue, value: unknown): string {
  if (issue.code === 'invalid_type') return `It must be ${TYPE_NAMES[issue.expected] ?? issue.expected}.`;
  if (issue.code !== 'invalid_value') return `${issue.message}.`;
  const choices = issue.values.map((choice) => JSON.stringify(choice));
  return `Did you mean ${nearest(JSON.stringify(value ?? ''), choices)}? Valid here: ${choices.join(', ')}.`;
}

/** The data, or an error about its first mistake. `placeOf` says where the user wrote a key. */
export function parseSettings<T>(schema: z.ZodType<T>, data: unknown, placeOf: (path: Path) => string): T {
  const result = schema.safeParse(data);
  if (result.success) return result.data;

  // A mistyped key also shows as a missing one, and says more.
  const { issues } = result.error;
  const issue = issues.find(({ code }) => code === 'unrecognized_keys') ?? (issues[0] as z.core.$ZodIssue);
  if (issue.code === 'unrecognized_keys') {
    const [key = ''] = issue.keys;
    const path = [...issue.path, key];
    const advice = adviceOnKey(schema, issue.path, key);
    throw new StablyError(`Unknown key in ${placeOf(path)}`, `"${path.join('.')}" is not a setting.`, advice);
  }
  const value = valueAt(data, issue.path);
  const shown = value === undefined ? 'missing' : value === null ? 'empty' : JSON.stringify(value);
  throw new StablyError(
    `Wrong value in ${placeOf(issue.path)}`,
    `${issue.path.join('.') || 'The content'} is ${shown}.`,
    adviceOnValue(issue, value),
  );
}
