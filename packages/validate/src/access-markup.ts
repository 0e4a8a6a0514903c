import { Parser } from 'htmlparser2';
import { POWERFUL_GLOBALS, POWERFUL_MEMBERS, ruleIn, TAKES_ADDRESS } from './access-names';
import { scriptAccesses } from './access-script';
import { addressesIn } from './access-urls';
import type { Access } from './access-use';

const DIRECTIVE = /^(on|v-|[@:#([*])/;
const BLOCK_WORD = /^\s*([#:@](else if|\w+)|\/\w+\s*$|\.\.\.)/;

/** What an HTML page or a Vue, Svelte or Angular template reaches for, in its scripts, expressions and attributes. */
export function markupAccesses(file: string, text: string): Access[] {
  const found: Access[] = [];
  const add = (start: number, accesses: Access[]): void =>
    void found.push(...accesses.map((access) => ({ ...access, offset: start + access.offset })));
  const isSvelte = file.endsWith('.svelte');
  let template = text;
  let raw: { name: string; start: number; isData: boolean } | undefined;
  const parser = new Parser({
    onattribute(name, value) {
      add(parser.startIndex, addressesIn(value.replace(/[\t\r\n]/g, '').trim()));
      if (name === 'srcdoc') add(parser.startIndex, markupAccesses(file, value));
      if (DIRECTIVE.test(name) && !(isSvelte && value.startsWith('{')))
        add(parser.startIndex, expressionAccesses(file, value));
    },
    onopentag(name, { type = '' }) {
      if (name === 'script' || name === 'style')
        raw = { name, start: parser.endIndex + 1, isData: name === 'style' || /json|importmap/.test(type) };
    },
    onclosetag(name) {
      if (name !== raw?.name) return;
      const body = text.slice(
        raw.start,
        text.slice(parser.startIndex).startsWith('</') ? parser.startIndex : undefined,
      );
      add(raw.start, raw.isData ? addressesIn(body) : scriptAccesses(file, body));
      template =
        template.slice(0, raw.start) + ' '.repeat(body.length) + template.slice(raw.start + body.length);
      raw = undefined;
    },
  });
  parser.end(text);
  for (const { start, code } of bracedIn(template, isSvelte ? '{' : '{{'))
    add(start, expressionAccesses(file, code));
  return found;
}

function bracedIn(text: string, opening: string): { start: number; code: string }[] {
  const found = [];
  for (let at = text.indexOf(opening); at >= 0; at = text.indexOf(opening, at)) {
    const start = at + opening.length;
    const tokens = /"[^"\n]*"|'[^'\n]*'|\/\*.*?\*\/|[{}]|$/gs;
    tokens.lastIndex = start;
    for (let depth = 1; depth > 0;) {
      const { 0: token, index } = tokens.exec(text) as RegExpExecArray;
      depth = token ? depth + Number(token === '{') - Number(token === '}') : 0;
      at = index;
    }
    found.push({ start, code: text.slice(start, at) });
  }
  return found;
}

function expressionAccesses(file: string, given: string): Access[] {
  const code = given.replace(BLOCK_WORD, (word) => ' '.repeat(word.length));
  const parsed = [code, `(${code})`]
    .map((form) => scriptAccesses(file, form, true))
    .find((accesses) => accesses[0]?.rule !== 'syntax-error');
  if (parsed) return parsed;
  // Loops, pipes and slots have a grammar of their own, so only their words can be judged.
  const risky = code
    .match(/[\w$]+|\\/g)
    ?.some(
      (word) =>
        ruleIn([...POWERFUL_GLOBALS, ...POWERFUL_MEMBERS], word) ||
        TAKES_ADDRESS.has(word) ||
        /^(window|import|\\)$/.test(word),
    );
  return [
    ...addressesIn(code),
    ...(risky ? [{ rule: 'dynamic-code' as const, key: code, code, offset: 0 }] : []),
  ];
}
