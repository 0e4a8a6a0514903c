import { invoke } from './calls';
import { emptyTrace, type Context, type Trace } from './context';
import { isLocator } from './locators';
import { instantiate } from './members';
import type { Suite } from './suite';
import { entriesOf, type Term } from './term';

/**
 * The traces of a file's helpers, page objects and fixtures, by name. It leaves out the functions that tests have
 * reached, since those are judged within the tests, unless their name is `wanted`.
 */
export function traceDefinitions(
  suite: Suite,
  file: string,
  wanted?: Map<string, Trace>,
): Map<string, Trace> {
  const root = suite.load(file);
  const reached = new Set(suite.reached);
  const traces = new Map<string, Trace>();
  const seen = new Set<Term>();
  const visit = (name: string, value: Term): void => {
    if (value.at.module.file !== file || seen.has(value)) return;
    seen.add(value);
    const context: Context = { ...root, trace: emptyTrace() };
    const judged = wanted ? wanted.has(name) : !reached.has(value.at.node);
    if (value.kind === 'class') {
      const instance = instantiate(value, undefined, context);
      for (const [member, field] of [...(instance.fields ?? []), ...(value.fields ?? [])]) {
        if (member !== 'constructor') visit(`${name}.${member}`, field);
      }
      traces.set(name, context.trace);
    } else if (value.kind === 'function' || isLocator(value)) {
      if (!judged) return;
      const subject = invoke(value, undefined, context);
      if (isLocator(subject))
        context.trace.steps.push({ name, subject, args: [], at: subject.at, guards: [] });
      traces.set(name, context.trace);
    } else {
      for (const [key, field] of entriesOf(value)) visit(`${name}.${key}`, field);
      value.parts.forEach((part, index) => visit(`${name}.${index}`, part));
    }
  };
  const imports = root.module.program.body.flatMap((node) =>
    node.type === 'ImportDeclaration' ? node.specifiers : [],
  );
  for (const [name, read] of root.scope.variables) {
    if (!imports.some(({ local }) => local.name === name)) visit(name, read());
  }
  return traces;
}
