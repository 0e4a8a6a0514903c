import { posix } from 'node:path';
import { isScript, type Module, type Node } from '@stably/syntax';
import { rootContext, type Context } from './context';
import { evaluate } from './expressions';
import { propertyOf } from './members';
import { runAll } from './statements';
import { term, type Place, type Term } from './term';
import type { Declaration } from './tests';

export function nameOf(node: Node): string {
  if (node.type === 'Identifier' || node.type === 'PrivateIdentifier') return node.name;
  return node.type === 'Literal' ? String(node.value) : '';
}

export function isModule(file: string): boolean {
  return isScript(file) || file.endsWith('.json');
}

/** All test code as it was before the edits, or as it is after them. A file is read when it is first needed. */
export class Suite {
  readonly tests: Declaration[] = [];
  /** The functions that have been traced. */
  readonly reached = new Set<Node>();
  private readonly loaded = new Map<string, Context>();

  constructor(
    readonly texts: Map<string, string>,
    private readonly parse: (file: string, text: string) => Module,
  ) {}

  load(file: string): Context {
    let context = this.loaded.get(file);
    if (!context) {
      context = rootContext(this, this.parse(file, this.texts.get(file) ?? ''));
      this.loaded.set(file, context);
      runAll(context.module.program.body, context);
    }
    return context;
  }

  /** The top-level values of the files whose text matches. */
  valuesIn(matches: (text: string) => boolean): Term[] {
    return [...this.texts]
      .filter(([file, text]) => isScript(file) && matches(text))
      .flatMap(([file]) => [...this.load(file).scope.variables.values()].map((read) => read()));
  }

  /** Path aliases and barrels are not followed: whichever file exports the name is taken. */
  imported(name: string, specifier: string, at: Place): Term {
    const file = this.resolve(specifier, at.module.file);
    if (name === '*') return term('namespace', specifier, at);
    const own = file === undefined ? undefined : this.exported(file, name, at);
    if (own || /^(@playwright\/|playwright|node:)/.test(specifier)) return own ?? term('name', name, at);
    for (const [other, text] of this.texts) {
      if (name === 'default' || other === at.module.file || !isScript(other)) continue;
      const found = text.includes(name) && text.includes('export') && this.exported(other, name, at);
      if (found) return found;
    }
    return term('name', name, at);
  }

  exported(file: string, name: string, at: Place): Term | undefined {
    const context = this.load(file);
    const read = (key: string): Term | undefined => context.scope.variables.get(key)?.();
    for (const node of context.module.program.body) {
      if (node.type !== 'ExportNamedDeclaration') continue;
      const local = node.specifiers.find((specifier) => nameOf(specifier.exported) === name)?.local;
      if (local && node.source) {
        return this.imported(nameOf(local), node.source.value, { module: context.module, node });
      }
      if (local) return evaluate(local, context);
      const { declaration } = node;
      const declared = declaration?.type === 'VariableDeclaration' ? declaration.declarations : [declaration];
      if (declared.some((each) => each && 'id' in each && each.id && nameOf(each.id) === name))
        return read(name);
    }
    const whole = read('default');
    if (name === 'default') return whole;
    return whole?.fields?.has(name) ? propertyOf(whole, name, at, context) : undefined;
  }

  /** A relative path is resolved. Any other is matched by its last segment, if only one file has it. */
  resolve(specifier: string, from: string): string | undefined {
    const stem = (path: string): string => path.replace(/(\/index)?\.[cm]?[jt]sx?$/, '');
    const files = [...this.texts.keys()].filter(isModule);
    const path = stem(posix.join(posix.dirname(from), specifier));
    const exact = files.find((file) => stem(file) === path);
    if (exact || specifier.startsWith('@playwright/')) return exact;
    const alike = files.filter(
      (file) => posix.basename(stem(file)) === posix.basename(path) && file !== from,
    );
    return alike.length === 1 ? alike[0] : undefined;
  }
}
