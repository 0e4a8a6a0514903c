import { REFERENCE, StablyError, unique, type Config } from '@stably/contracts';
import { readEnvFile } from './env-file';
import { rangesByShape } from './secret-shapes';
import { COMMON_WORD, GIVEN_VARIABLES, looksSecret } from './secret-values';

export interface Environment {
  /** Absolute paths, weakest first. */
  files: string[];
  name?: string;
  environments?: Config['environments'];
}

function variablesOf(file: string): NodeJS.Dict<string> {
  try {
    return readEnvFile(file);
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    throw new StablyError(
      `The env file ${file} cannot be read.`,
      code === 'ENOENT' ? 'There is no such file.' : message,
      'Correct the path after --env-file.',
    );
  }
}

function soundVariablesOf(file: string): NodeJS.Dict<string> {
  const variables = variablesOf(file);
  const garbled = Object.keys(variables).find((name) => variables[name]?.includes('\uFFFD'));
  if (garbled === undefined) return variables;
  throw new StablyError(
    `The env file ${file} is not saved as UTF-8.`,
    `${garbled} has a letter that cannot be read.`,
    'Save it again as UTF-8.',
  );
}

function pick(name: string, environments: Environment['environments'] = {}): Record<string, string> {
  const names = Object.keys(environments);
  if (names.includes(name)) return environments[name] ?? {};
  throw new StablyError(
    `There is no environment ${JSON.stringify(name)}.`,
    `stably.yaml has ${names.join(', ') || 'none'}.`,
    `Add its variables under environments.${name}, or name another.`,
  );
}

function holdsSecret(variable: string, template: string): boolean {
  const hasReference = template.search(REFERENCE) >= 0;
  const isSwitch = template.length <= 1 || COMMON_WORD.test(template);
  return rangesByShape(template).length > 0 || (looksSecret(variable) && !hasReference && !isSwitch);
}

/** No message shows a value. */
function expand(place: string, variable: string, template: string, env: NodeJS.ProcessEnv): string {
  if (template.replace(REFERENCE, '').includes('${')) {
    throw new StablyError(
      `${place} in stably.yaml has a reference that cannot be read.`,
      'A reference is `${NAME}`, with no default value.',
      'Correct it.',
    );
  }
  if (holdsSecret(variable, template)) {
    throw new StablyError(
      `${place} in stably.yaml looks like a secret.`,
      'That file is committed, so it refers to secrets and never holds them.',
      `Write \${${variable}} there, and set that in the environment or in an --env-file.`,
    );
  }
  return template.replace(REFERENCE, (_, name: string) => {
    // CI hosts give a secret that does not exist as an empty variable.
    if (env[name]) return env[name];
    throw new StablyError(
      `${name} is ${name in env ? 'empty' : 'not set'}.`,
      `${place} in stably.yaml refers to it.`,
      'Set it in the environment or in an --env-file.',
    );
  });
}

/** Adds the files' variables where `env` has none, then those of the named environment, and has them redacted. */
export function applyEnvironment(env: NodeJS.ProcessEnv, { files, name, environments }: Environment): void {
  const filed: NodeJS.Dict<string> = Object.assign({}, ...files.map(soundVariablesOf));
  const known = { ...filed, ...env };
  const templates = Object.entries(name === undefined ? {} : pick(name, environments));
  const picked = templates.map(([variable, template]) => [
    variable,
    expand(`environments.${name}.${variable}`, variable, template, known),
  ]);
  const referred = templates.flatMap(([, template]) =>
    [...template.matchAll(REFERENCE)].map(([, to]) => `${to}`),
  );
  const final: NodeJS.ProcessEnv = { ...known, ...Object.fromEntries(picked) };
  const hidden = unique([...Object.keys(filed), ...referred]).flatMap((variable) => {
    if (final[variable] === known[variable]) return variable;
    // `AUTH: Bearer ${AUTH}` leaves the secret itself under no name.
    return referred.includes(variable) ? alias(final, variable, known[variable]) : [];
  });
  Object.assign(env, final);
  if (hidden.length > 0) env[GIVEN_VARIABLES] = [env[GIVEN_VARIABLES] ?? [], hidden].flat().join();
}

function alias(env: NodeJS.ProcessEnv, variable: string, value: string | undefined): string {
  const name = `${GIVEN_VARIABLES}_${variable}`;
  env[name] = value;
  return name;
}
