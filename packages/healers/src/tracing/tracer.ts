import { unique, type Edit, type Site, type Sources, type Substitution, type Text } from '@stably/contracts';
import {
  ancestorsOf,
  isFunction,
  positionAt,
  sourceOf,
  type Module,
  type Node,
  type NodeOf,
} from '@stably/syntax';
import { argumentAt } from './calls';
import { Flow } from './flow';
import { callAt, framesOf } from './frames';
import { quote } from './literals';
import { openSuite, type Suite } from './suite';
import { isOptedOut } from './opt-out';
import { refTo } from './ref';
import { textsIn, type Path } from './shapes';
import { substitute } from './substitute';
import { isTolerated } from './tolerated';

/** Leads from what a test did at run time to the place in the test code that says so. */
export class Tracer {
  private readonly suite: Suite;

  constructor(sources: Sources, testFiles: readonly string[]) {
    this.suite = openSuite(sources, testFiles);
  }

  /** Undefined for a file that is missing, does not parse, or is neither a script nor JSON. */
  module(file: string): Module | undefined {
    return this.suite.module(file);
  }

  callAt(site: Site): { module: Module; call: NodeOf<'CallExpression'> } | undefined {
    const [frame] = framesOf(this.suite, [site]);
    const call = frame && callAt(frame);
    return call && { module: frame.module, call };
  }

  /** Alternatives, best first. Empty to decline. */
  substitute(substitution: Substitution): Edit[][] {
    const found = substitution.stack[0] && this.callAt(substitution.stack[0]);
    if (!found || this.isOptedOut(substitution.stack)) return [];
    return substitute(this.suite, refTo(found.module, found.call), substitution);
  }

  /** The strings and patterns that an argument may be or hold. */
  literalsOf(site: Site, path: Path): { text: Text; path: Path }[] {
    const found = this.callAt(site);
    if (!found) return [];
    const flow = new Flow(this.suite, framesOf(this.suite, [site]));
    const values = argumentAt(flow, refTo(found.module, found.call), path);
    return unique(values.flatMap((value) => textsIn(flow, value, path)));
  }

  /** What an expression may stand for. Where that is unknown, it stands for itself. */
  valueOf(module: Module, node: Node): { module: Module; node: Node }[] {
    const values = new Flow(this.suite, [])
      .resolve(refTo(module, node))
      .filter((value) => value.gap !== 'absent')
      .map((value) => (value.gap ? { module, node } : { module: value.module, node: value.node }));
    return unique(values, (value) => value.node);
  }

  quote(module: Module, text: Text): string {
    return quote(module, text);
  }

  /** The lines of the test in whose body an edit lies. Undefined for shared code. */
  testAround({ file, start }: Edit): { first: number; last: number } | undefined {
    const module = this.module(file);
    const test = module?.nodes.find((node) => {
      if (node.type !== 'CallExpression' || !/^(test|it)(\.only)?$/.test(sourceOf(module, node.callee)))
        return false;
      const body = node.arguments.at(-1);
      return !!body && isFunction(body) && body.start <= start && start < body.end;
    });
    const inHelper =
      test &&
      ancestorsOf(test).some((node) => node.type === 'FunctionDeclaration' || node.type.startsWith('Export'));
    if (!module || !test || inHelper) return undefined;
    return { first: positionAt(module.text, test.start).line, last: positionAt(module.text, test.end).line };
  }

  /** Whether one of the frames would swallow a failure. */
  isTolerated(stack: Site[]): boolean {
    return isTolerated(framesOf(this.suite, stack));
  }

  isOptedOut(stack: Site[]): boolean {
    return framesOf(this.suite, stack).some(isOptedOut);
  }
}
