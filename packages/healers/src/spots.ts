import type { Site } from '@stably/contracts';
import {
  ancestorsOf,
  calleeName,
  descendants,
  parentOf,
  receiverOf,
  sourceOf,
  type Module,
  type Node,
  type NodeOf,
} from '@stably/syntax';
import { assertionOf } from './races/assertion';
import { isAsync } from './races/effects';
import { statementOf } from './statements';
import type { Tracer } from './tracing';
import { declarationAt, functionAround } from './tracing/scopes';

const PAGE = /(^|[.#])_?(page|popup)\d?$/i;
const OTHER_PAGE = /(?<!\bpage\s*=\s*await [\w.]+)\.newPage\(|\.waitForEvent\(\s*.(popup|page)\b/;
const ONLY_OF_PAGES = /^(goto|toHaveURL|toHaveTitle)$/;
const TAKES_SELECTOR = /^(click|dblclick|tap|check|uncheck|hover|focus|textContent|innerText|inputValue)$/;

/** A call of the test that runs once whenever its statement does, beside which another can be awaited. */
export interface Spot {
  module: Module;
  call: NodeOf<'CallExpression'>;
  statement: Node;
  owner: Node;
}

/** The spot of each frame, innermost first. None where the user opted out. */
export function spotsAlong(tracer: Tracer, stack: Site[]): (Spot | undefined)[] {
  if (tracer.isOptedOut(stack)) return [];
  return stack.map((site) => {
    const found = tracer.callAt(site);
    const statement = found && statementOf(found.call);
    const owner = statement && functionAround(statement);
    if (!found || !statement || !owner || !isAsync(owner)) return undefined;
    const around = [found.call, ...ancestorsOf(found.call)];
    return around.slice(0, around.indexOf(statement)).some(isBranch)
      ? undefined
      : { ...found, statement, owner };
  });
}

function isBranch(node: Node): boolean {
  const parent = parentOf(node);
  if (parent?.type === 'LogicalExpression') return node === parent.right;
  if (parent?.type === 'ConditionalExpression') return node !== parent.test;
  return node.type.endsWith('Statement') || node.type === 'SwitchCase';
}

/** The locator or page that a call acts on or makes a claim about, where it can be written a second time. */
export function subjectOf(call: Node): Node | undefined {
  const subject = assertionOf(call)?.subject ?? receiverOf(call);
  const isPlain =
    subject &&
    /^(Identifier|(Member|Call)Expression)$/.test(subject.type) &&
    !descendants(subject).some(({ type }) => /^(Await|Update|Assignment)Expression$/.test(type));
  return isPlain ? subject : undefined;
}

/** Whether one of Playwright's own calls is made on a page, and not on a locator. */
export function isOnPage({ module, call }: Spot): boolean {
  const [name, subject, [first]] = [calleeName(call) ?? '', subjectOf(call), call.arguments];
  return (
    ONLY_OF_PAGES.test(name) ||
    (!!subject && PAGE.test(sourceOf(module, subject))) ||
    (TAKES_SELECTOR.test(name) && /^(Template)?Literal$/.test(first?.type ?? ''))
  );
}

/** An expression for the page, valid at the spot. `innermost` says that its call is Playwright's own. */
export function pageAt(spot: Spot, innermost: boolean): string | undefined {
  const { module, call, statement } = spot;
  const subject = innermost ? subjectOf(call) : undefined;
  if (!subject) return pageInScope(module, statement);
  if (isOnPage(spot)) return sourceOf(module, subject);
  // A page object may be called `cartPage` too, but has methods of its own.
  const first = descendants(subject).findLast((node) => node.start === subject.start && receiverOf(node));
  const root = first && /^(getBy|locator$|frameLocator$)/.test(calleeName(first) ?? '') && receiverOf(first);
  if (root && /(page|popup)\d?$/i.test(sourceOf(module, root))) return sourceOf(module, root);
  return pageInScope(module, statement) ?? `${sourceOf(module, subject)}.page()`;
}

/** The one page that a statement can be working on. */
export function pageInScope(module: Module, statement: Node): string | undefined {
  const owner = functionAround(statement) ?? statement;
  if (OTHER_PAGE.test(module.text.slice(owner.start, statement.start))) return undefined;
  const name = declarationAt(statement, 'page');
  const isSomethingElse = /^page\??\s*(:\s*(number|string)\b|=\s*(new\b|[\d'"]))/;
  if (name && name.start < statement.start && !isSomethingElse.test(module.text.slice(name.start)))
    return 'page';
  const type = ancestorsOf(statement).find((node) => node.type === 'ClassBody');
  return type && /\bthis\.[#_]?page\b/.exec(sourceOf(module, type))?.[0];
}
