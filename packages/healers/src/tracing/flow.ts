import { unwrap, type Node } from '@stably/syntax';
import { resultOf } from './calls';
import { thisOf } from './classes';
import type { Frame } from './frames';
import { namespaceOf } from './imports';
import { access } from './members';
import { absent, at, inRows, orElse, unknown, type Ref } from './ref';
import type { Suite } from './suite';
import { variable } from './variables';

const MAX_STEPS = 50_000;
/** Enough for `f(f(x))`, and an end to recursion. */
const MAX_REENTRIES = 2;

/** Follows values back to where they are written, for one question. */
export class Flow {
  private steps = 0;
  private readonly active: Node[] = [];

  /** Without `frames`, no parameter is followed out to a caller: what is found holds for every caller. */
  constructor(
    readonly suite: Suite,
    readonly frames?: readonly Frame[],
  ) {}

  /** The expressions that `ref` may stand for and that stand for nothing else. */
  resolve(ref: Ref): Ref[] {
    if (ref.gap || ref.tuple) return [ref];
    return this.guarded(ref, () => this.step(at(ref, unwrap(ref.node))));
  }

  /** Gives up on cycles and on searches that grow too large. */
  guarded(ref: Ref, follow: () => Ref[]): Ref[] {
    const entries = this.active.filter((node) => node === ref.node).length;
    if (this.steps++ > MAX_STEPS || entries > MAX_REENTRIES) return [unknown(ref)];
    this.active.push(ref.node);
    const values = follow();
    this.active.pop();
    return values;
  }

  private step(ref: Ref): Ref[] {
    const { node } = ref;
    const follow = (child: Node): Ref[] => this.resolve(at(ref, child));
    switch (node.type) {
      case 'Identifier':
        return node.name === 'undefined' ? [absent(ref)] : variable(this, ref, node);
      case 'ThisExpression':
        return thisOf(this, ref);
      case 'MemberExpression':
        return access(this, ref, node);
      case 'CallExpression':
        return resultOf(this, ref, node);
      case 'ImportExpression':
        return [namespaceOf(this, ref, node.source)];
      case 'AwaitExpression':
        return follow(node.argument);
      case 'ConditionalExpression':
        return [node.consequent, node.alternate].flatMap(follow);
      case 'LogicalExpression':
        if (node.operator === '&&') return [absent(ref), ...follow(node.right)];
        return orElse(follow(node.left), (missing) => this.resolve(inRows(at(ref, node.right), missing)));
      case 'AssignmentExpression':
        return node.operator === '+=' ? [ref] : follow(node.right);
      case 'Literal':
        return [node.raw === 'null' ? absent(ref) : ref];
      default:
        return [ref];
    }
  }
}
