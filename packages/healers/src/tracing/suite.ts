import { memoize, type Sources } from '@stably/contracts';
import { isScript, parseModule, type Module } from '@stably/syntax';

/** The workspace's code, parsed on demand, and the part of it that is test code. */
export interface Suite {
  module(file: string): Module | undefined;
  imported(from: Module, specifier: string): Module | undefined;
  testModules(): Module[];
  isTestCode(module: Module): boolean;
}

export function isJson(file: string): boolean {
  return file.endsWith('.json');
}

/** JSON is an expression once it is in parentheses. */
function parseJson(file: string, text: string): Module {
  const module = parseModule(file, `(${text})`);
  for (const node of module.nodes) {
    node.start--;
    node.end--;
  }
  return { ...module, text };
}

export function openSuite(sources: Sources, testFiles: readonly string[]): Suite {
  const tests = new Set(testFiles);
  const module = memoize((file: string) => {
    const text = isScript(file) || isJson(file) ? sources.read(file) : undefined;
    const parsed = text === undefined ? undefined : (isJson(file) ? parseJson : parseModule)(file, text);
    return parsed?.error ? undefined : parsed;
  });
  return {
    module,
    imported(from, specifier) {
      const file = sources.resolve(from.file, specifier);
      return file === undefined ? undefined : module(file);
    },
    testModules: () => [...tests].flatMap((file) => module(file) ?? []),
    isTestCode: ({ file }) => tests.has(file),
  };
}
