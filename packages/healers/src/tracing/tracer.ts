import { unique, type Edit, type Site, type Sources, type Substitution, type Text } from '@stably/contracts';
import type { Module, Node, NodeOf } from '@stably/syntax';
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

  /** Whether one of the frames would swallow a failure. */
  isTolerated(stack: Site[]): boolean {
    return isTolerated(framesOf(this.suite, stack));
  }

  isOptedOut(stack: Site[]): boolean {
    return framesOf(this.suite, stack).some(isOptedOut);
  }
}
