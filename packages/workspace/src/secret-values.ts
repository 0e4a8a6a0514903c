import { resolve } from 'node:path';
import { globSync } from 'tinyglobby';
import { readEnvFile } from './env-file';

type Env = Record<string, string | undefined>;

/** Lists the variables that `--env-file` and `--env` gave or read, for this process and those that it starts. */
export const GIVEN_VARIABLES = 'STABLY_REDACT';

const SECRET_NAME =
  /secret|passw(or)?d|passphrase|token(?!s|iz)|credential|(api|access|private)key|_(key|pass|pw|pin|otp|pat|salt|dsn)_|._pwd_|_(auth|authorization|cookies?|session_id)_$/;
const NAME_OF_A_SETTING =
  /_(type|name|url|uri|endpoint|path|file|dir|header|label|field|selector|prefix|provider|mode|length|ttl|timeout|expiry|port)_$|^_git_config_key_/;
const SAMPLE_FILE = /\.(example|sample|template|dist|defaults)(\.|$)/i;

/** So common in code and messages that hiding them would garble a report, and so guessable that it hides nothing. */
export const COMMON_WORD = /^(true|false|null|none|undefined|test|password|secret|token)$/i;
const PLAIN_URL = /^[a-z][a-z\d+]*:\/\/[^\s@?]*$|^([a-z\d-]+\.)+[a-z]+(:\d+)?$/;
const PATH = /^(\.{0,2}\/|~\/|[A-Za-z]:\\)[^+=]*$|^[\w.-]+(\/[a-z\d_.-]+)+\/?$/;
const PORT_OR_LOOPBACK = /^\d{1,5}$|^(https?:\/\/)?(localhost|127\.0\.0\.1)(:\d+)?\/?$/;
const RANDOM_RUN = /[A-Za-z\d]{20}/;

export function looksSecret(name: string): boolean {
  const words = `_${name.replace(/([a-z])([A-Z])/g, '$1_$2').replace(/[^a-z\d]/gi, '_')}_`.toLowerCase();
  return words.includes('webhook') || (SECRET_NAME.test(words) && !NAME_OF_A_SETTING.test(words));
}

function looksHarmless(value: string): boolean {
  if (PLAIN_URL.test(value) || PATH.test(value)) return !RANDOM_RUN.test(value);
  const isWords = value.split(/[\s_.,:/-]/).every((word) => /^(\p{L}*|\d*)$/u.test(word));
  return value.length < 8 || (value.length < 16 && isWords);
}

function variablesIn(path: string): [string, string | undefined][] {
  try {
    return Object.entries(readEnvFile(path));
  } catch {
    return [];
  }
}

function declaredVariables(root: string, folders: string[]): [string, string | undefined][] {
  return [...new Set(['.', ...folders])].flatMap((folder) => {
    const cwd = resolve(root, folder);
    return globSync(['.env*', '.*.env'], { cwd, dot: true, expandDirectories: false })
      .filter((name) => !SAMPLE_FILE.test(name))
      .flatMap((name) => variablesIn(resolve(cwd, name)));
  });
}

/** The characters that only `value` decides, at each of the three offsets that it can have in longer base64. */
function base64Forms(bytes: Buffer): string[] {
  const cores = [0, 1, 2].map((offset) =>
    Buffer.concat([Buffer.alloc(offset), bytes])
      .toString('base64')
      .slice(Math.ceil((offset * 4) / 3), Math.floor(((offset + bytes.length) * 4) / 3)),
  );
  return [bytes.toString('base64'), ...cores].flatMap((form) => [
    form,
    form.replaceAll('+', '-').replaceAll('/', '_'),
  ]);
}

function formsOf(value: string): string[] {
  return [
    value,
    // A diff or a log puts its own prefix before each line.
    ...value.split(/\r?\n/).filter((line) => line.trim().length >= 16),
    encodeURI(value),
    encodeURIComponent(value),
    new URLSearchParams({ '': value }).toString().slice(1),
    JSON.stringify(value).slice(1, -1),
    value.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;'),
    value.replaceAll('&', '&amp;').replaceAll('"', '&quot;'),
    ...base64Forms(Buffer.from(value)),
    // As a browser's `btoa` has it.
    ...base64Forms(Buffer.from(value, 'latin1')),
  ];
}

export function spellingsOf(secrets: string[]): string[] {
  const hidden = secrets.filter((value) => value.length >= 4 && !COMMON_WORD.test(value));
  return [...new Set(hidden.flatMap((value) => formsOf(Buffer.from(value).toString())))];
}

/** Every spelling of the secrets in the environment and in the env files of the root and `folders`. */
export function secretValues(root: string, folders: string[], env: Env): string[] {
  // Nx expands `${…}` as it loads a file, so a variable may have another value in the environment.
  const declared = declaredVariables(root, folders).flatMap(([name, value]) => [
    { name, value: value ?? '' },
    { name, value: env[name] ?? '' },
  ]);
  const variables = [...declared, ...Object.entries(env).map(([name, value = '']) => ({ name, value }))];
  const urlPasswords = variables.map(({ value }) => /^[\w+]+:\/\/[^:/@]*:([^/]+)@/.exec(value)?.[1] ?? '');
  const given = env[GIVEN_VARIABLES]?.split(',').map((name) => env[name]?.trim() ?? '') ?? [];
  const secrets = [
    ...given.filter((value) => !PORT_OR_LOOPBACK.test(value)),
    ...variables.filter(({ name }) => looksSecret(name)).map(({ value }) => value.trim()),
    ...[...declared.map(({ value }) => value), ...urlPasswords].filter((value) => !looksHarmless(value)),
  ];
  return spellingsOf(secrets);
}
