import { childrenOf, parentOf, sourceOf, unwrap, type Node } from '@stably/syntax';
import { numbersIn } from './code';
import { piecesOf, type Script } from './expressions';
import { isJsx } from './jsx';
import { isMarkupString } from './markup';
import type { Token } from './reading';

const INERT = /^(Import(?!Expression)|ExportAll|TS(Type(?!Assertion)|Interface))/;
const SILENT =
  /^(Program|Block|Expression|Empty|Export|Variable|Property|Template|Tagged|Chain|TS|JSX|Object)/;

function codeOf(script: Script, node: Node, isState: (node: Node) => boolean): string {
  if (node.type === 'Identifier') return node.name;
  if (node.type === 'TemplateElement') return numbersIn(node.value.raw).join(' ');
  if (node.type === 'Literal') {
    if (typeof node.value !== 'string') return sourceOf(script.module, node);
    return isState(node) ? script.codeOf(node) : numbersIn(node.value).join(' ');
  }
  if (SILENT.test(node.type) || piecesOf(node)) return '';
  return 'operator' in node ? node.operator : node.type;
}

/** Where the node's own sign is written, which for an operator is not where the node starts. */
function offsetOf(script: Script, node: Node): number {
  if ('operator' in node && 'left' in node) return script.module.text.indexOf(node.operator, node.left.end);
  return node.start;
}

function isWords(node: Node): boolean {
  const parent = parentOf(node);
  return parent?.type === 'Property' && parent.key === node && piecesOf(unwrap(parent.value)) !== undefined;
}

/** Of markup, only the conditions and loops around elements: each element answers for its own code. */
export function readLogic(script: Script, isState: (node: Node) => boolean): Token[] {
  const tokens: Token[] = [];
  const visit = (node: Node, inMarkup: boolean): boolean => {
    if (INERT.test(node.type) || isWords(node)) return false;
    const isMarkup = isJsx(node) || isMarkupString(node);
    const isFrame = isMarkup || (inMarkup && (node.type.startsWith('JSX') || piecesOf(node) !== undefined));
    const code = isFrame ? '' : codeOf(script, node, isState);
    if (code) tokens.push({ code, line: script.lineAt(offsetOf(script, node)) });
    let holdsMarkup = isMarkup;
    for (const child of childrenOf(node)) {
      const count = tokens.length;
      if (visit(child, isFrame)) holdsMarkup = true;
      else if (isFrame) tokens.length = count;
    }
    return holdsMarkup;
  };
  visit(script.module.program, false);
  return [...tokens, ...script.blocks];
}
