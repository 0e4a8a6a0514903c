import { Parser } from 'htmlparser2';
import { domName, isBinding, isCondition, isEvent } from './attributes';
import { canonical, QUOTED } from './code';
import {
  BLOCK,
  childDrafts,
  emptyDraft,
  lineFinder,
  type Attribute,
  type Draft,
  type Expression,
  type Part,
  type Token,
} from './reading';

export type ReadExpression = (source: string, line: number, slot?: string) => Expression;

/** What was cut out of markup so that an HTML parser can read the rest. */
type Cut = { read: (slot?: string) => Expression } | { block: string };

const MARK = /\uFDD0(\d+)\uFDD2*\uFDD1/;
const LINE_END = /[\n\uFDD2]/g;
const MAX_DEPTH = 200;
const MUSTACHE =
  /\{\{([^]*?)\}\}\}?|<%=([^]*?)%>|\{%[^]*?%\}|<[%?][^]*?[%?]>|(?<![\w.])@(?:if|else|for|empty|switch|case|default|defer|placeholder|loading|error)\b(?:[^{}<=(]*\([^{]*\))?\s*\{|@let\s[^;]*;|\}/g;
const BRACE = new RegExp(`${QUOTED.source}|[{}]`, 'g');
const TRANSPARENT = /^(template|ng-container)$/;

/** Markup from which code is cut out piece by piece. Marks keep the line count of what they stand for. */
export class Template {
  private text = '';
  private readonly cuts: Cut[] = [];
  private line: number;
  readonly blocks: Token[] = [];

  constructor(
    private readonly firstLine: number,
    private readonly readExpression: ReadExpression,
  ) {
    this.line = firstLine;
  }

  addExpression(source: string, read?: (slot?: string) => Expression): void {
    const { line } = this;
    this.cut(source, { read: read ?? ((slot) => this.readExpression(source, line, slot)) });
  }

  /** Markup with `{{ }}`, Angular's blocks or a server's tags. */
  addMustaches(text: string): void {
    let done = 0;
    let open = 0;
    for (const match of text.matchAll(MUSTACHE)) {
      const [whole] = match;
      if (whole === '}' && open === 0) continue;
      if (whole === '}') open--;
      else if (whole.startsWith('@') && whole.endsWith('{')) open++;
      this.addText(text.slice(done, match.index));
      this.addCode(match[1] ?? match[2] ?? whole, (match[1] ?? match[2]) === undefined);
      done = match.index + whole.length;
    }
    this.addText(text.slice(done));
  }

  /** Svelte's and Astro's markup. */
  addBraces(text: string): void {
    let done = 0;
    for (let start = text.indexOf('{'); start >= 0; start = text.indexOf('{', done)) {
      const end = closingBrace(text, start);
      this.addText(text.slice(done, start));
      this.addCode(text.slice(start + 1, end).replace(/^@html /, ''), false);
      done = end + 1;
    }
    this.addText(text.slice(done));
  }

  /** The outermost elements. */
  read(): Draft[] {
    const lineAt = lineFinder(this.text, this.firstLine, LINE_END);
    const root = emptyDraft('', this.firstLine, '');
    const stack = [{ draft: root, guards: [] as string[] }];
    const top = (): (typeof stack)[number] =>
      stack[Math.min(stack.length - 1, MAX_DEPTH)] ?? { draft: root, guards: [] };
    let attributes: Attribute[] = [];
    const parser: Parser = new Parser(
      {
        onattribute: (name, value) =>
          attributes.push(this.attributeOf(name, value, lineAt(parser.startIndex))),
        onopentag: (tag) => {
          const guard = top().guards.join(' ');
          const draft = { ...emptyDraft(tag, lineAt(parser.startIndex), guard), attributes };
          attributes = [];
          const isWrapper = stack.length === 1 && TRANSPARENT.test(tag) && draft.attributes.length === 0;
          if (!isWrapper) top().draft.content.push(draft);
          stack.push({ draft: isWrapper ? root : draft, guards: [] });
        },
        onclosetag: () => {
          const closed = stack.pop();
          if (closed) closed.draft.endLine = lineAt(parser.endIndex);
        },
        ontext: (text) => {
          const { draft, guards } = top();
          for (const piece of this.split(text)) {
            if (typeof piece === 'string') draft.content.push(piece);
            else if ('read' in piece) draft.content.push(piece.read());
            else draft.content.push(enterBlock(guards, piece.block, lineAt(parser.startIndex)));
          }
        },
      },
      { lowerCaseTags: false, lowerCaseAttributeNames: false, recognizeSelfClosing: true },
    );
    parser.end(this.text);
    return childDrafts(root.content);
  }

  private addText(text: string): void {
    this.text += text;
    this.line += text.split('\n').length - 1;
  }

  private addCode(source: string, isBlock: boolean): void {
    if (!isBlock && !/^(\s*[#:/@]|else$)/.test(source)) return this.addExpression(source);
    const block = canonical(source);
    this.blocks.push({ code: block, line: this.line });
    this.cut(source, { block });
  }

  private cut(source: string, cut: Cut): void {
    const lineEnds = source.split('\n').length - 1;
    this.text += `\uFDD0${this.cuts.push(cut) - 1}${'\uFDD2'.repeat(lineEnds)}\uFDD1`;
    this.line += lineEnds;
  }

  private split(text: string): (string | Cut)[] {
    return text.split(MARK).flatMap((piece, at) => (at % 2 === 0 ? piece : this.cuts[Number(piece)]) || []);
  }

  private partsOf(text: string, slot: string): Part[] {
    return this.split(text).map((piece) =>
      typeof piece === 'string' ? piece : 'read' in piece ? piece.read(slot) : ' ',
    );
  }

  private attributeOf(written: string, value: string, line: number): Attribute {
    if (MARK.test(written)) return { name: '...', parts: this.partsOf(written, ''), line };
    const toggled = /^(?:\[class\.|class:(?!list$))([^\]]+)/.exec(written)?.[1];
    if (toggled) return { name: 'class', parts: [toggled], line };
    const name = domName(written);
    const isCode = /^(:|\[|v-)/.test(written) || isEvent(name) || isBinding(name) || isCondition(name);
    const isBound = isCode && value !== '' && !MARK.test(value);
    return {
      name,
      parts: isBound ? [this.readExpression(value, line, name)] : this.partsOf(value, name),
      line,
    };
  }
}

function closingBrace(text: string, start: number): number {
  let depth = 0;
  BRACE.lastIndex = start;
  for (let match = BRACE.exec(text); match; match = BRACE.exec(text)) {
    if (match[0] === '{') depth++;
    if (match[0] === '}' && --depth === 0) return match.index;
  }
  return text.length;
}

/** Updates the open conditions. The result parts the words before the block from those in it. */
function enterBlock(guards: string[], block: string, line: number): Draft {
  const closes = /^(\}$|\/|\{ % (- )?end|< % (\} % >|end))/.test(block);
  const continues = /^(:|else$|\{ % (- )?el)/.test(block);
  const opens = /^(@ .*\{$|#|\{ % (- )?(if|for|unless)|< % .*\{ % >)/.test(block);
  const closed = closes || continues ? guards.pop() : undefined;
  if (continues) guards.push(`${closed} ${block}`);
  else if (opens) guards.push(block);
  return emptyDraft(BLOCK, line, guards.join(' '));
}
