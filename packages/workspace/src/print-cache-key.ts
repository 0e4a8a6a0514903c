import { cacheKey } from './cache-key';

// Nx runs this, from the workspace root, as an input of the `fix` target.
console.log(cacheKey(process.cwd(), process.argv[2] ?? ''));
