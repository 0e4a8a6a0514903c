import { memoize } from '@stably/contracts';
import type { Node } from '@stably/syntax';
import { invoke } from './calls';
import { emptyTrace, guardsOf, type Construct, type Context, type Group, type Trace } from './context';
import { hazardsOf, isRunner } from './hazards';
import { nameOf } from './suite';
import { entriesOf, keyOf, object, stringOf, term, termsIn, type Place, type Term } from './term';

export interface Declaration {
  /** The spec that declares it, by itself or through a helper. */
  file: string;
  title: string;
  /** The title and tags, as `grep` sees them. */
  label: string;
  at: Place;
  body: Term;
  runner: Term;
  context: Context;
}

function pathOf(value: Term | undefined): string[] {
  return value?.kind === 'member' ? [...pathOf(value.receiver), value.name] : [];
}

/** Takes in a call that declares or marks a test, a group or a hook. Says whether the call was one. */
export function declare(call: Term, context: Context): boolean {
  const { receiver, parts, at } = call;
  const runner = receiver ?? term('name', call.name, at);
  if (!isRunner(runner)) return false;
  const path = receiver && call.name ? [...pathOf(receiver), call.name] : [];
  const [first] = parts;
  const body = parts.at(-1)?.kind === 'function' ? parts.at(-1) : undefined;
  const titled = parts.length > 1 || path.includes('describe');
  const block = path.includes('step') || !titled ? undefined : body;
  const marks = path.flatMap((label): Construct[] => {
    if (label === 'only') return [{ rule: 'focused-test', label, at }];
    if (!/^(skip|fixme|fail|slow)$/.test(label)) return [];
    const rule = label === 'slow' ? 'longer-timeout' : 'skipped-test';
    const detail = block || typeof first?.value === 'string' ? undefined : first;
    return [{ rule, label, at, detail: detail ?? term('name', 'always', at) }];
  });

  if (body && /^(before|after)(Each|All)$/.test(call.name)) {
    context.group.hooks.push({ name: call.name, body, guards: guardsOf(context) });
    return true;
  }
  if (!block || !first || ['extend', 'use'].includes(call.name)) {
    context.trace.constructs.push(...marks);
    return marks.length > 0;
  }
  const { file } = context.group;
  const trace = { ...emptyTrace(), constructs: marks };
  const inner = {
    ...context,
    guards: guardsOf(context),
    trace,
    group: { file, parent: context.group, trace, hooks: [] },
  };
  if (path.includes('describe')) {
    invoke(block, [], inner);
  } else {
    const title = stringOf(first) ?? keyOf(first);
    const tags = parts
      .slice(1, -1)
      .flatMap(termsIn)
      .flatMap((each) => stringOf(each) ?? []);
    context.suite.tests.push({
      file,
      title,
      label: [title, ...tags].join(' '),
      at,
      body: block,
      runner,
      context: inner,
    });
  }
  return true;
}

function groupsOf(group: Group | undefined): Group[] {
  return group ? [...groupsOf(group.parent), group] : [];
}

export function traceTest({ body, runner, at, context: declared }: Declaration): Trace {
  const groups = groupsOf(declared.group);
  const trace = { ...emptyTrace(), constructs: groups.flatMap((group) => group.trace.constructs) };
  const context = { ...declared, trace, stack: [], frame: { inherited: 0, results: [], exits: [] } };
  const info = term('name', 'testInfo', at);
  const definitions = termsIn(runner)
    .filter(({ kind, name }) => kind === 'call' && name === 'extend')
    .flatMap(({ parts }) => parts.flatMap(entriesOf));

  const requested = (consumer: Term, own?: number): Term => {
    const [parameter] = (consumer.at.node as { params?: Node[] }).params ?? [];
    if (parameter?.type !== 'ObjectPattern') return term('name', 'fixtures', at);
    const names = parameter.properties.flatMap((each) => (each.type === 'Property' ? nameOf(each.key) : []));
    const values = names.map((name): [string, Term] => {
      // A fixture that asks for its own name gets the one that it overrides.
      const from = own !== undefined && definitions[own]?.[0] === name ? own + 1 : 0;
      const index = definitions.findIndex(([each], position) => each === name && position >= from);
      return [name, fixture(index) ?? term('name', name, at)];
    });
    return object(values, at);
  };
  const started = new Set<number>();
  const setUp = memoize((index: number): Term | undefined => {
    started.add(index);
    const definition = definitions[index]?.[1];
    const [source, options] = definition?.kind === 'array' ? definition.parts : [definition];
    if (options) trace.constructs.push(...hazardsOf(term('call', 'configure', options.at, [options])));
    const use = term('name', 'use-fixture', at);
    if (source?.kind === 'function') invoke(source, [requested(source, index), use, info], context);
    started.delete(index);
    return source?.kind === 'function' ? use.parts[0] : source;
  });
  const fixture = (index: number): Term | undefined => (started.has(index) ? undefined : setUp(index));
  const runHooks = (prefix: string): void => {
    for (const { name, body, guards } of groups.flatMap((group) => group.hooks)) {
      if (name.startsWith(prefix)) invoke(body, [requested(body), info], { ...context, guards });
    }
  };

  definitions.forEach(([name, definition], index) => {
    if (name === 'context' || definition.parts[1]?.fields?.get('auto')?.value === true) fixture(index);
  });
  runHooks('before');
  invoke(body, [requested(body), info], context);
  runHooks('after');
  return trace;
}
