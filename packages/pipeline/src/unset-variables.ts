import { memoize, unique, type Result, type Site, type Sources } from '@stably/contracts';
import {
  ancestorsOf,
  calleeName,
  descendants,
  isFunction,
  offsetAt,
  parentOf,
  parseModule,
  sourceOf,
  unwrap,
  type Module,
  type Node,
} from '@stably/syntax';
import type { Background } from '@stably/triage';

const ABOUT_NO_VALUE = /\bundefined\b|invalid URL/i;
const ABOUT_A_VARIABLE = /\benv(ironment)?\b|\b(not|be|un) ?set\b/i;
const ABOUT_A_LACK = /missing|required|undefined|not defined|empty|provide/i;
/** Playwright sets these, or they are unset by design. */
const NEVER_MISSING = /^(CI|DEBUG|TEST_\w+_INDEX|PW\w*|NODE_ENV)$/;

export interface TestCode {
  sources: Sources;
  files: string[];
  config: string;
  env: NodeJS.ProcessEnv;
}

/** Finds, by name, the environment variables that a failing test needed and did not have. */
export function unsetVariables(
  { sources, files, config, env }: TestCode,
  result: Result,
): Background['unset'] {
  const code = [...files, config].map((file) => sources.read(file) ?? '').join('\n');
  const isUnset = (name: string): boolean =>
    !env[name] &&
    !NEVER_MISSING.test(name) &&
    // Set-up code gives values to the workers alone.
    !new RegExp(`env\\W+${name}\\W{0,2}\\s*(\\?\\?|\\|\\|)?=[^=]`).test(code);
  const reader = new Reader(sources, files);
  const message = result.errors.map((error) => error.message).join('\n');
  const stack = result.errors.flatMap((error) => error.stack);
  const steps = result.findings.at(-1)?.steps.flatMap((step) => step.stack) ?? [];

  const inStatement = [...stack, ...steps].flatMap((site) => reader.atStatement(site));
  const inAddress = /invalid URL|navigating to ".*undefined/i.test(message) ? reader.inBaseUrl(config) : [];
  const inError = [...message.split('\n'), ...result.signals.map(({ text }) => text)]
    .filter((line) => !/^\W*(Expected|Received|Locator|waiting for)/.test(line))
    .flatMap((line) =>
      (line.match(/\b[A-Z][A-Z\d]*(_[A-Z\d]+)+\b|(?<=variable:? \W?)[A-Z]{3,}\b/g) ?? []).filter(
        (name) => ABOUT_A_VARIABLE.test(line) || (ABOUT_A_LACK.test(line) && code.includes(name)),
      ),
    );
  const unset = (names: string[]): string[] => unique(names).filter(isUnset);
  const blamed = [unset(inError), ABOUT_NO_VALUE.test(message) ? unset(inStatement) : [], unset(inAddress)];
  return {
    blamed: blamed.find((names) => names.length > 0) ?? [],
    read: unset([...inStatement, ...stack.flatMap((site) => reader.onTheWay(site))]),
  };
}

/** Follows names to what they are declared as, through imports of test code, and collects the reads of `process.env`. */
class Reader {
  constructor(
    private readonly sources: Sources,
    private readonly files: string[],
  ) {}

  atStatement(site: Site): string[] {
    return this.feeding(this.moduleOf(site.file), this.statementAt(site));
  }

  /** In the statements of the same block that ran before this one. */
  onTheWay(site: Site): string[] {
    const statement = this.statementAt(site);
    const block = statement && parentOf(statement);
    const earlier =
      block?.type === 'BlockStatement' ? block.body.filter(({ end }) => end <= (statement?.start ?? 0)) : [];
    return earlier.flatMap((node) => this.feeding(this.moduleOf(site.file), node));
  }

  inBaseUrl(config: string): string[] {
    const module = this.moduleOf(config);
    return module.nodes
      .filter((node) => node.type === 'Property' && sourceOf(module, node.key) === 'baseURL')
      .flatMap((node) => this.feeding(module, node));
  }

  private readonly moduleOf = memoize((file: string) => parseModule(file, this.sources.read(file) ?? ''));

  private statementAt(site: Site): Node | undefined {
    const module = this.moduleOf(site.file);
    const offset = offsetAt(module.text, site);
    const inner = module.nodes.findLast(({ start, end }) => start <= offset && offset < end);
    const isWhole = (node: Node): boolean => {
      const parent = parentOf(node);
      return /Statement|Declaration/.test(node.type) || (!!parent && isFunction(parent));
    };
    const statement = inner && [inner, ...ancestorsOf(inner)].find(isWhole);
    // A frame at a whole test says nothing of which statement failed.
    const declaresTest =
      statement?.type === 'ExpressionStatement' && calleeName(statement.expression) === 'test';
    return declaresTest ? undefined : statement;
  }

  private feeding(module: Module, root: Node | undefined, seen = new Set<Node>()): string[] {
    if (!root || seen.has(root)) return [];
    seen.add(root);
    return descendants(root).flatMap((node) => {
      const parent = parentOf(node);
      if (node.type === 'MemberExpression' && isEnv(module, node.object))
        return isOptional(module, node) ? [] : [sourceOf(module, node.property).replace(/['"`]/g, '')];
      if (node.type !== 'Identifier') return [];
      if (parent?.type === 'MemberExpression' && parent.property === node && !parent.computed) return [];
      if (parent?.type === 'Property' && parent.key === node && !parent.shorthand) return [];
      const member = parent?.type === 'MemberExpression' ? sourceOf(module, parent.property) : undefined;
      return this.declared(module, node.name, member, node, seen);
    });
  }

  private declared(
    module: Module,
    name: string,
    member: string | undefined,
    use: Node | undefined,
    seen: Set<Node>,
  ): string[] {
    const scopes = use ? ancestorsOf(use) : [module.program];
    const inScope = (node: Node): boolean =>
      scopes.includes(ancestorsOf(node).find(isBlock) ?? module.program);
    return module.nodes.flatMap((node) => {
      if (node.type === 'FunctionDeclaration' && node.id?.name === name)
        return this.feeding(module, node.body ?? undefined, seen);
      if (node.type === 'ImportDeclaration') {
        const specifier = node.specifiers.find(({ local }) => local.name === name);
        const file = specifier && this.sources.resolve(module.file, node.source.value);
        if (!file || !this.files.includes(file) || specifier.type !== 'ImportSpecifier') return [];
        return this.declared(
          this.moduleOf(file),
          sourceOf(module, specifier.imported),
          member,
          undefined,
          seen,
        );
      }
      if (node.type !== 'VariableDeclarator' || !node.init || !inScope(node)) return [];
      const init = unwrap(node.init);
      if (node.id.type === 'ObjectPattern' && isEnv(module, init)) {
        return node.id.properties.flatMap((entry) =>
          entry.type === 'Property' && sourceOf(module, entry.value) === name
            ? [sourceOf(module, entry.key)]
            : [],
        );
      }
      if (node.id.type !== 'Identifier' || node.id.name !== name) return [];
      const entry =
        init.type === 'ObjectExpression' &&
        init.properties.find((entry) => entry.type === 'Property' && sourceOf(module, entry.key) === member);
      return this.feeding(module, entry || init, seen);
    });
  }
}

function isBlock(node: Node): boolean {
  return node.type === 'BlockStatement';
}

function isEnv(module: Module, node: Node): boolean {
  return sourceOf(module, unwrap(node)) === 'process.env';
}

/** The code has a default for the variable, or only asks whether it is set. */
function isOptional(module: Module, read: Node): boolean {
  const user = ancestorsOf(read).find((node) => unwrap(node) !== read);
  if (user?.type === 'LogicalExpression') return !/^(''|""|``)$/.test(sourceOf(module, user.right));
  if (user?.type === 'BinaryExpression') return user.operator !== '+';
  return /^(Unary|Conditional)Expression|IfStatement/.test(user?.type ?? '');
}
