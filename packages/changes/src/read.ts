import { isScript } from '@stably/syntax';
import { readPo, readProperties, readXliff, readYaml } from './catalogues';
import { Template } from './html';
import { readExpression } from './markup';
import { readOther } from './other';
import { lineFinder, readingOf, type Reading } from './reading';
import { readScript } from './script';

const MAX_LENGTH = 1_000_000;
const MINIFIED_LINE_LENGTH = 2000;
const SKIPPED = /\.(css|s[ac]ss|less|styl|map|lock|snap|svg|min\.\w+)$|-lock\.(json|yaml)$/i;
const EMBEDDED =
  /<!--[^]*?-->|(?<=^---\n)[^]*?(?=\n---)|<(script|style)\b((?:"[^"]*"|[^">])*)>([^]*?)<\/\1\s*>/gi;

function readPage(text: string, add: 'addBraces' | 'addMustaches'): Reading {
  const lineAt = lineFinder(text);
  const scripts = [...text.matchAll(EMBEDDED)].flatMap(
    ({ 0: whole, 1: tag, 2: attributes = '', 3: body, index }) => {
      if (whole.startsWith('<!--') || tag?.toLowerCase() === 'style') return [];
      const line = lineAt(index + (tag ? whole.indexOf('>') : 0));
      return [readScript(/lang=.ts\b/.test(attributes) ? 'page.ts' : 'page.tsx', body ?? whole, line)];
    },
  );
  const template = new Template(1, readExpression);
  template[add](text.replace(EMBEDDED, (whole) => `<!--${whole.replace(/.+/g, '')}-->`));
  return readingOf({ markup: template.read(), logic: template.blocks }, ...scripts);
}

const READERS: [RegExp, (text: string) => Partial<Reading>][] = [
  [
    /\.(x?html?|vue|hbs|handlebars|njk|jinja2?|j2|twig|liquid|ejs|erb|tmpl)$/i,
    (text) => readPage(text, 'addMustaches'),
  ],
  [/\.(svelte|astro)$/i, (text) => readPage(text, 'addBraces')],
  [/\.(json[c5]?|arb)$/i, (text) => readScript('catalogue.ts', `export default ${text}`)],
  [/\.ya?ml$/i, readYaml],
  [/\.properties$/i, readProperties],
  [/\.po$/i, readPo],
  [/\.(xlf|xliff)$/i, readXliff],
  [/\.(mdx?|txt|rst)$/i, () => ({})],
];

/** The text without BOM and CRs. */
export function clean(text = ''): string {
  return text.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');
}

export function isReadable(file: string, text: string): boolean {
  if (SKIPPED.test(file) || text.length > MAX_LENGTH || text.includes('\0')) return false;
  return text.length / text.split('\n').length < MINIFIED_LINE_LENGTH;
}

export function read(file: string, text: string): Reading {
  if (isScript(file)) return readingOf(readScript(file, text));
  return readingOf((READERS.find(([pattern]) => pattern.test(file))?.[1] ?? readOther)(text));
}
