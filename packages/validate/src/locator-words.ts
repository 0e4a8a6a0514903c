import { escapeRegExp } from '@stably/contracts';
import { ancestorsOf, calleeName, isScript, parseModule, type Node } from '@stably/syntax';

const FINDS = /^(locator|getBy[A-Z]\w+|filter|click|fill|check|waitForSelector)$/;

export interface LocatorWord {
  text: string;
  /** The locator is the subject of an assertion, so its words are part of what the test claims. */
  claimed: boolean;
}

/** The texts by which a file finds elements, roles aside. `suite` is all test code, where its locators may be used. */
export function locatorWords(file: string, text: string, suite: string): LocatorWord[] {
  if (!isScript(file)) return [];
  return parseModule(file, text).nodes.flatMap((node): LocatorWord[] => {
    const value = textOf(node);
    const around = value ? ancestorsOf(node) : [];
    const call = around.find((outer) => outer.type === 'CallExpression');
    const name = (call && calleeName(call)) ?? '';
    if (!value || !FINDS.test(name) || call?.type !== 'CallExpression') return [];
    const isFirst = call.arguments[0] === node;
    if (name === 'getByRole' ? isFirst : name === 'fill' && !(isFirst && call.arguments.length > 1))
      return [];
    const holder = around.map(nameOf).find(Boolean);
    const asserted =
      holder && new RegExp(`expect(\\.soft)?\\(\\s*[\\w.]*\\b${escapeRegExp(holder)}\\b`).test(suite);
    const claimed = !!asserted || around.some((outer) => /^(expect|soft)$/.test(calleeName(outer) ?? ''));
    if (name.startsWith('getBy') && name !== 'getByTestId') return [{ text: value, claimed }];
    const quoted = /(?:text\(|text-is\(|text=)["']?([^"')]+)/.exec(value)?.[1];
    return [{ text: quoted ?? value, claimed: claimed && (quoted !== undefined || !isFirst) }];
  });
}

function textOf(node: Node): string | undefined {
  if (node.type === 'TemplateElement') return node.value.cooked?.trim();
  if (node.type !== 'Literal') return undefined;
  return 'regex' in node ? node.regex.pattern : typeof node.value === 'string' ? node.value : undefined;
}

function nameOf(node: Node): string | undefined {
  const target =
    node.type === 'VariableDeclarator'
      ? node.id
      : node.type === 'AssignmentExpression'
        ? node.left
        : node.type === 'PropertyDefinition' || node.type === 'MethodDefinition'
          ? node.key
          : undefined;
  const name = target?.type === 'MemberExpression' ? target.property : target;
  return name?.type === 'Identifier' ? name.name : undefined;
}
