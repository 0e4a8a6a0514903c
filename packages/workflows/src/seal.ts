import { createHash } from 'node:crypto';
import { Lexer, parseDocument } from 'yaml';

const SEAL = /^\uFEFF?# stably-checksum: (\w+)[ \t]*\r?\n/;

/** It covers the name, data and comments. Line ends and a formatter's changes are not edits. */
function checksumOf(file: string, body: string): string | undefined {
  const document = parseDocument(body.replaceAll('\r\n', '\n'));
  if (document.errors.length > 0) return undefined;
  const comments = [...new Lexer().lex(body)].filter((token) => token.startsWith('#'));
  const content = JSON.stringify([file, document.toJS(), comments.map((comment) => comment.trim())]);
  return createHash('sha256').update(content).digest('hex').slice(0, 16);
}

export function seal(file: string, body: string): string {
  return `# stably-checksum: ${checksumOf(file, body)}\n${body}`;
}

/** The checksum that a file was generated with. Undefined for a person's file. */
export function sealOf(text: string): string | undefined {
  return SEAL.exec(text)?.[1];
}

export function isAsGenerated(file: string, text: string): boolean {
  return SEAL.test(text) && sealOf(text) === checksumOf(file, text.replace(SEAL, ''));
}
