import { posix } from 'node:path';
import { compareConfigs, configOf, excludes, isConfig, timeoutsOf } from './config';
import type { Trace } from './context';
import { traceDefinitions } from './definitions';
import { Pairing } from './pairing';
import type { Fault, HasEvidence } from './rules';
import type { Suite } from './suite';
import { keyOf } from './term';
import { traceTest, type Declaration } from './tests';
import { compareTraces, stepKey } from './compare-traces';

interface TracedTest extends Declaration {
  trace: Trace;
}

function testsOf(suite: Suite, files: string[]): TracedTest[] {
  const roots = new Set(files.filter((file) => suite.texts.has(file)));
  for (const file of roots) suite.load(file);
  return suite.tests
    .filter(({ file }) => roots.has(file))
    .map((test) => ({ ...test, trace: traceTest(test) }));
}

/** `.spec` for `cart.spec.ts`. A test that moves to a file of another kind may no longer be collected. */
function kindOf(file: string): string {
  return posix.extname(posix.parse(file).name).replace('.test', '.spec');
}

function likeness(before: TracedTest, after: TracedTest): number {
  const features = ({ trace }: TracedTest): Set<string> =>
    new Set(
      trace.steps
        .filter((step) => step.assertion || trace.steps.every(({ assertion }) => !assertion))
        .flatMap((step) => [stepKey(step), keyOf(step.subject), ...step.args.map(keyOf)]),
    );
  const [olds, news] = [features(before), features(after)];
  const shared = [...olds].filter((feature) => news.has(feature)).length;
  return shared / (olds.size + news.size - shared || 1);
}

function pairTests(before: TracedTest[], after: TracedTest[]): Pairing<TracedTest> {
  const steps = ({ trace }: TracedTest): string => trace.steps.map(stepKey).join('\n');
  const outline = ({ trace }: TracedTest): string => trace.steps.map(({ name }) => name).join();
  return new Pairing(before, after)
    .inOrder((test) => `${test.file} ${test.title} ${steps(test)}`)
    .inOrder((test) => `${test.file} ${test.title}`)
    .inOrder((test) => `${kindOf(test.file)} ${steps(test)}`)
    .inOrder((test) => `${kindOf(test.file)} ${test.title}`)
    .by((old, test) => kindOf(old.file) === kindOf(test.file) && likeness(old, test))
    .by((old, test) => old.file === test.file && outline(old) === outline(test));
}

/** Compares what the tests in `roots` do, and what the `changed` files define that none of those tests uses. */
export function compareSuites(
  before: Suite,
  after: Suite,
  files: { roots: string[]; changed: string[] },
  hasEvidence: HasEvidence,
): Fault[] {
  const configs = [...before.texts.keys()]
    .filter(isConfig)
    .map((file) => ({ old: configOf(before, file), config: after.texts.has(file) && configOf(after, file) }));
  const [main] = configs;
  const baseline = { hasEvidence, texts: before.texts, timeouts: timeoutsOf(main?.old) };
  const faults = configs.flatMap(({ old, config }): Fault[] =>
    config ? compareConfigs(old, config) : [{ rule: 'dropped-tests', at: old.at }],
  );

  const { pairs, removed, added } = pairTests(testsOf(before, files.roots), testsOf(after, files.roots));
  for (const { file, at } of removed) {
    faults.push({ rule: after.texts.has(file) ? 'removed-test' : 'removed-spec', at });
  }
  for (const [old, test] of pairs) {
    faults.push(...compareTraces(old.trace, test.trace, baseline));
    if (main && excludes(main.old, test.label) && !excludes(main.old, old.label)) {
      faults.push({ rule: 'skipped-test', at: test.at });
    }
  }
  const judged = new Set([...pairs.values()].flatMap(({ trace }) => trace.constructs));
  for (const construct of [...added].flatMap(({ trace }) => trace.constructs)) {
    if (construct.rule === 'focused-test' && !judged.has(construct)) faults.push(construct);
  }

  for (const file of files.changed.filter((each) => before.texts.has(each) && after.texts.has(each))) {
    const olds = traceDefinitions(before, file);
    for (const [name, trace] of traceDefinitions(after, file, olds)) {
      const old = olds.get(name);
      if (old) faults.push(...compareTraces(old, trace, baseline));
    }
  }
  return faults;
}
