import { dirname, join } from 'node:path';
import { memoize } from '@stably/contracts';
import { ResolverFactory, type NapiResolveOptions } from 'oxc-resolver';

type Resolve = (specifier: string) => string | undefined;

// Extensions are in Playwright's order.
const OPTIONS: NapiResolveOptions = {
  extensions: ['.js', '.ts', '.jsx', '.tsx', '.cjs', '.mjs', '.cts', '.mts', '.json'],
  extensionAlias: {
    '.js': ['.js', '.ts', '.jsx', '.tsx'],
    '.jsx': ['.jsx', '.tsx'],
    '.cjs': ['.cjs', '.cts'],
    '.mjs': ['.mjs', '.mts'],
  },
  conditionNames: ['node', 'import', 'require'],
  mainFields: ['main', 'module'],
};

/** Gives, for a file, a function from its imports to absolute paths. */
export function createResolver(root: string): (from: string) => Resolve {
  const nearest = new ResolverFactory({ ...OPTIONS, tsconfig: 'auto' });
  const base = new ResolverFactory({
    ...OPTIONS,
    tsconfig: { configFile: join(root, 'tsconfig.base.json') },
  });
  const plain = new ResolverFactory(OPTIONS);

  const withConditions = memoize((conditions: string) => {
    const conditionNames = [...conditions.split('\n'), ...(OPTIONS.conditionNames ?? [])];
    return nearest.cloneWithOptions({ ...OPTIONS, tsconfig: 'auto', conditionNames });
  });

  return memoize((from: string): Resolve => {
    const file = join(root, from);
    const conditions = customConditions(nearest, file) ?? customConditions(base, file);
    const own = conditions ? withConditions(conditions.join('\n')) : nearest;
    // An app's tsconfig may extend one that only its build generates, and then resolves nothing at all.
    return (specifier) =>
      own.resolveFileSync(file, specifier).path ??
      base.sync(dirname(file), specifier).path ??
      plain.sync(dirname(file), specifier).path;
  });
}

function customConditions(resolver: ResolverFactory, file: string): string[] | undefined {
  try {
    return resolver.findTsconfigSync(file)?.tsconfig.compilerOptions.customConditions;
  } catch {
    return undefined;
  }
}
