import { parseDocument } from 'yaml';
import { memoize, unique, type Text, type Violation } from '@stably/contracts';
import { isScript, parseModule, positionAt, type Module } from '@stably/syntax';
import { explain, violation, type HasEvidence } from './rules';
import { snapshotChanges } from './snapshots';
import { isModule, Suite } from './suite';
import { compareSuites } from './compare-suites';

interface FileChange {
  file: string;
  /** Undefined where the file was added. */
  before: string | undefined;
  /** Undefined where the file was deleted. */
  after: string | undefined;
}

export interface GuardInput {
  files: FileChange[];
  /** The rest of the test code. */
  unchanged: { file: string; text: string }[];
  /** Whether the app's diff shows that a text was reworded so. */
  hasEvidence(before: Text, after: Text): boolean;
}

type Parse = (file: string, text: string) => Module;

/** The ways in which edits to test code weaken the tests. It traces each test before and after, and compares the two. */
export function guard({ files, unchanged, hasEvidence }: GuardInput): Violation[] {
  const parsers = memoize((file: string) =>
    memoize((text: string) => parseModule(file, isScript(file) ? text : `export default ${text}`)),
  );
  const parse: Parse = (file, text) => parsers(file)(text);
  const damage = files.flatMap((change) => damageTo(change, parse));
  if (damage.length > 0) return damage;

  const suiteOf = (side: 'before' | 'after'): Suite => {
    const texts = new Map(unchanged.map(({ file, text }) => [file, text]));
    for (const { file, [side]: text } of files) if (text !== undefined) texts.set(file, text);
    return new Suite(texts, parse);
  };
  const changed = files.map(({ file }) => file).filter(isScript);
  const roots = files.some(isShared)
    ? [...changed, ...unchanged.map(({ file }) => file).filter(isScript)]
    : changed;
  const faults = compareSuites(suiteOf('before'), suiteOf('after'), { roots, changed }, hasEvidence);
  const snapshots = files.flatMap((change) => snapshotViolations(change, files, hasEvidence));
  return unique(
    [...faults.map(explain), ...snapshots],
    ({ rule, file, line }) => `${rule} ${file} ${line}`,
  ).sort((a, b) => a.file.localeCompare(b.file) || a.line - b.line);
}

/** Whether the change can reach tests in other files. */
function isShared({ file, before, after }: FileChange): boolean {
  return isModule(file) && (!isScript(file) || /\bexports?\b/.test(`${before} ${after}`));
}

function damageTo({ file, before, after }: FileChange, parse: Parse): Violation[] {
  if (after === undefined) return [];
  const isEmpty = (text: string): boolean =>
    isScript(file)
      ? !parse(file, text).error && parse(file, text).program.body.length === 0
      : text.trim() === '';
  if (isEmpty(after))
    return before === undefined || isEmpty(before) ? [] : [violation('emptied-file', file, 1, before)];
  const line = errorLine(file, after, parse);
  return line ? [violation('syntax-error', file, line, after.split('\n')[line - 1] ?? '')] : [];
}

function errorLine(file: string, text: string, parse: Parse): number | undefined {
  if (/\.ya?ml$/.test(file)) return parseDocument(text).errors[0]?.linePos?.[0].line;
  if (!isModule(file)) return undefined;
  const module = parse(file, text);
  if (module.error) return positionAt(module.text, module.error.offset).line;
  try {
    if (!isScript(file)) JSON.parse(text.trim());
    return undefined;
  } catch {
    return 1;
  }
}

function snapshotViolations(
  { file, before, after }: FileChange,
  all: FileChange[],
  hasEvidence: HasEvidence,
): Violation[] {
  if (before === undefined || !/\.(ya?ml|txt|csv)$/.test(file)) return [];
  if (after === undefined) {
    const moved = all.some((other) => other.before === undefined && other.after === before);
    return moved ? [] : [violation('removed-assertion', file, 1, before)];
  }
  return snapshotChanges(before, after, hasEvidence).map(({ rule, line, text, was }) =>
    violation(rule, file, line, text, was),
  );
}
