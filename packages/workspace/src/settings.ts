import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  configSchema,
  decodeSaved,
  FIX_DEFAULTS,
  optionSchemas,
  StablyError,
  type Command,
  type Config,
  type Options,
  type Settings,
} from '@stably/contracts';
import { positionAt } from '@stably/syntax';
import { isCollection, isMap, isNode, isScalar, parseDocument, visit, type Document } from 'yaml';
import { parseSettings, valueAt, type Path } from './settings-mistakes';

const FILE = 'stably.yaml';
const NX_OPTIONS = ['_', 'verbose', '__overrides_unparsed__'];

/** What a copy from a web page or a chat brings along. YAML's own errors blame something else for it. */
const PASTED = [
  { mark: /^```/m, cause: 'This is a Markdown fence', advice: 'Remove the lines with ```.' },
  {
    mark: /^ *(-|[\w-]+:)?[\u00A0\u3000]/m,
    cause: 'This line has a no-break or wide space, which YAML reads as a letter',
    advice: 'Type its spaces again.',
  },
];

type Read = (file: string) => Buffer | null;

function readConfigText(read: Read): string {
  const bytes = read(FILE);
  if (!bytes) {
    if (!read('stably.yml')) return '';
    throw new StablyError('stably.yml is not read', `Settings come from ${FILE}.`, `Rename it to ${FILE}.`);
  }
  return decodeSaved(bytes);
}

function syntaxError(
  text: string,
  offset: number,
  cause: string,
  advice = 'Indent with spaces, and put quotes around a value that has `: ` in it or starts with a symbol.',
): StablyError {
  const { line } = positionAt(text, offset);
  return new StablyError(
    `Syntax error in ${FILE}, line ${line}`,
    `${cause}: ${text.split('\n')[line - 1]?.trim()}`,
    advice,
  );
}

function parseYaml(text: string): Document {
  const document = parseDocument(text, { prettyErrors: false, merge: true });
  const [error] = document.errors;
  if (error) throw syntaxError(text, error.pos[0], error.message);
  visit(document, {
    Alias(_, alias) {
      if (alias.resolve(document)) return;
      throw syntaxError(text, alias.range?.[0] ?? 0, 'A value that starts with * is read as an alias');
    },
  });
  return document;
}

/** Where the last key of the path is written, or else the nearest section around it. */
function offsetOf(document: Document, path: Path): number {
  if (path.length === 0) return document.contents?.range?.[0] ?? 0;
  const section = document.getIn(path.slice(0, -1), true);
  const node = isMap(section)
    ? section.items.find(({ key }) => isScalar(key) && String(key.value) === path.at(-1))?.key
    : isCollection(section) && section.get(path.at(-1), true);
  return isNode(node) && node.range ? node.range[0] : offsetOf(document, path.slice(0, -1));
}

/** YAML reads a section whose children are all commented out as null. */
function dropEmptySections(data: unknown): void {
  for (const issue of configSchema.safeParse(data).error?.issues ?? []) {
    const isSection = issue.code === 'invalid_type' && ['object', 'record', 'array'].includes(issue.expected);
    if (isSection && valueAt(data, issue.path) === null) {
      Reflect.deleteProperty(valueAt(data, issue.path.slice(0, -1)) as object, issue.path.at(-1) ?? '');
    }
  }
}

function parseConfig(text: string): Config {
  const document = parseYaml(text);
  const placeOf = (path: Path): string => `${FILE}, line ${positionAt(text, offsetOf(document, path)).line}`;
  const data: unknown = document.toJS() ?? {};

  const version = valueAt(data, ['version']);
  if (typeof version === 'number' && version > 1) {
    throw new StablyError(
      `Newer format in ${placeOf(['version'])}`,
      `version is ${version}, and this release of stably reads version 1.`,
      'Upgrade stably.',
    );
  }
  dropEmptySections(data);
  return parseSettings(configSchema, data, placeOf);
}

export function loadConfig(
  root: string,
  read: Read = (file) => (existsSync(join(root, file)) ? readFileSync(join(root, file)) : null),
): Config {
  const text = readConfigText(read);
  try {
    return parseConfig(text);
  } catch (error) {
    const paste = PASTED.find(({ mark }) => mark.test(text));
    throw paste ? syntaxError(text, text.search(paste.mark), paste.cause, paste.advice) : error;
  }
}

/** The defaults, overridden by `agent.fix` of stably.yaml, overridden by the executor's options. */
export function loadSettings(root: string, command: Command, options: unknown): Settings {
  const config = loadConfig(root);
  const given = Object.entries(options ?? {}).filter(
    ([key, value]) => value !== undefined && !NX_OPTIONS.includes(key),
  );
  const placeOf = (): string => `the flags or target options of ${command}`;
  const own = parseSettings<Options>(optionSchemas[command], Object.fromEntries(given), placeOf);
  return { ...FIX_DEFAULTS, ...config.agent?.fix, ...own };
}
